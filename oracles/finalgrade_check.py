"""Checks `ventanilla grades` against finalgrade on random courses, then times the two side by side.

Usage: python oracles/finalgrade_check.py target/release/ventanilla
"""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

COURSES = 20
TIMED_STUDENTS = 5000
TIMED_RUNS = 5

# finalgrade works in floats, so grades are compared to six decimals, give or take the last.
SIX_DECIMALS = "[grade]\ndecimals = 6\ntolerance = 0.000001\n"


@dataclass
class Category:
    name: str
    weight: int
    drop: int
    maxima: list[int]

    def items(self) -> list[tuple[str, int]]:
        return [(f"{self.name}{number:02}", top) for number, top in enumerate(self.maxima, 1)]


def email(student: int) -> str:
    return f"s{student}@example.edu"


def write_gradescope(path: Path, course: list[Category], students: int, rng: random.Random) -> None:
    items = [item for category in course for item in category.items()]
    endings = ["", " - Max Points", " - Submission Time", " - Lateness (H:M:S)"]
    with path.open("w", newline="") as file:
        out = csv.writer(file)
        titles = [name + ending for name, _ in items for ending in endings]
        out.writerow(["First Name", "Last Name", "SID", "Email", "section_name", *titles])
        for student in range(students):
            row = ["Made", f"Up{student}", f"C{student:06}", email(student), str(student // 500 + 1)]
            for _, top in items:
                points = "" if rng.random() < 0.03 else str(rng.randint(0, top * 2) / 2)
                row += [points, str(top), "2026-03-01 17:20:33 -0600", "00:00:00"]
            out.writerow(row)


def to_canvas(path: Path, reported: dict[str, float]) -> None:
    """Rewrites a Gradescope export as Canvas would give it: a column an item, and the final grade in the same file."""
    with path.open() as file:
        header, *rows = csv.reader(file)
    with path.open("w", newline="") as file:
        out = csv.writer(file)
        titles = [f"{name} ({10000 + number})" for number, name in enumerate(header[5::4])]
        out.writerow(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Final Score"])
        out.writerow(["    Points Possible", "", "", "", "", *rows[0][6::4], "(read only)"])
        for number, (first, last, sid, address, section, *cells) in enumerate(rows):
            marks = [points or "0" for points in cells[::4]]
            out.writerow([f"{last}, {first}", number, sid, address, section, *marks, f"{reported[address]:.9f}"])


def their_policy(course: list[Category], excused: dict[str, str]) -> str:
    """JSON is also YAML."""
    weights = {category.name: category.weight for category in course}
    drops = {category.name: category.drop for category in course if category.drop}
    return json.dumps({"category": {"weight": weights, "drop_low": drops or None}, "waive": excused or None})


def our_policy(course: list[Category], excused: dict[str, str]) -> str:
    categories = [
        f'[[category]]\nname = "{it.name}"\nweight = {it.weight}\naverage = "points"\ndrop = {it.drop}\n'
        for it in course
    ]
    items = [f'[[item]]\ncolumn = "{item}"\nexcused = ["{student}"]\n' for student, item in excused.items()]
    return "".join(categories + items)


class Desk:
    """A folder with one course's files, and the two commands that grade it."""

    def __init__(self, folder: Path, binary: str) -> None:
        self.folder = folder
        self.theirs = [sys.executable, "-m", "finalgrade", "grade", "marks.csv", "--policy", "policy.yaml", "-q"]
        self.ours = [binary, "grades", "marks.csv", "--policy", "policy.toml", "--reported", "reported.csv"]
        self.ours += ["--format", "json"]

    def run(self, command: list[str]) -> bytes:
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout

    def their_grades(self, course: list[Category], excused: dict[str, str]) -> dict[str, float]:
        (self.folder / "policy.yaml").write_text(their_policy(course, excused))
        self.run(self.theirs)
        with (self.folder / "grade_full.csv").open() as file:
            return {row["email"]: 100 * float(row["mean"]) for row in csv.DictReader(file)}

    def our_findings(self, policy: str, reported: dict[str, float]) -> list[dict[str, str]]:
        (self.folder / "policy.toml").write_text(policy)
        rows = [f"{student},{grade:.9f}\n" for student, grade in reported.items()]
        (self.folder / "reported.csv").write_text("Email,Final grade\n" + "".join(rows))
        groups = json.loads(self.run(self.ours))["groups"]
        assert sum(group["students"] - len(group.get("unreported", [])) for group in groups) == len(reported)
        return [finding for group in groups for finding in group["findings"]]

    def seconds(self, command: list[str]) -> float:
        start = time.perf_counter()
        self.run(command)
        return time.perf_counter() - start

    def time_both(self, label: str, command: list[str]) -> None:
        times = [(self.seconds(command), self.seconds(self.theirs)) for _ in range(TIMED_RUNS)]
        ours, theirs = (1000 * statistics.median(column) for column in zip(*times, strict=True))
        print(f"{TIMED_STUDENTS} students in {label}: {ours:.1f} ms, finalgrade {theirs:.0f} ms, {theirs / ours:.0f}×")


def random_course(rng: random.Random) -> list[Category]:
    cuts = sorted(rng.sample(range(1, 100), rng.randint(0, 3)))
    weights = [high - low for low, high in zip([0, *cuts], [*cuts, 100], strict=True)]
    course = []
    for name, weight in zip(["hw", "quiz", "lab", "exam"], weights, strict=False):
        maxima = [rng.choice([5, 10, 17, 20, 64, 100]) for _ in range(rng.randint(2, 10))]
        course.append(Category(name, weight, rng.randint(0, min(3, len(maxima) - 2)), maxima))
    return course


def check(desk: Desk, rng: random.Random) -> None:
    """With finalgrade's grades as the reported ones, the only finding is the one that is planted."""
    for _ in range(COURSES):
        course = random_course(rng)
        write_gradescope(desk.folder / "marks.csv", course, 100, rng)
        excused = {email(student): rng.choice(rng.choice(course).items())[0] for student in range(10)}
        reported = desk.their_grades(course, excused)
        reported[email(42)] += 0.001
        findings = desk.our_findings(our_policy(course, excused) + SIX_DECIMALS, reported)
        assert [finding["student"] for finding in findings] == ["C000042"], (course, findings)
    print(f"finalgrade and ventanilla agree on {COURSES} random courses of 100 students")


def race(desk: Desk, rng: random.Random) -> None:
    """One student in four has no mark dropped, so there are causes to find."""
    shape = [("lab", 30, 1, 10), ("quiz", 20, 1, 10), ("exam", 50, 0, 3)]
    course = [Category(name, weight, drop, [100] * count) for name, weight, drop, count in shape]
    write_gradescope(desk.folder / "marks.csv", course, TIMED_STUDENTS, rng)
    undropped = desk.their_grades([Category(it.name, it.weight, 0, it.maxima) for it in course], {})
    reported = desk.their_grades(course, {})
    reported.update({email(student): undropped[email(student)] for student in range(0, TIMED_STUDENTS, 4)})
    causes = [finding["cause"] for finding in desk.our_findings(our_policy(course, {}), reported)]
    assert causes == ["no-drop"] * (TIMED_STUDENTS // 4)

    desk.time_both("a Gradescope export and a table of grades", desk.ours)

    to_canvas(desk.folder / "marks.csv", reported)
    alone = [word for word in desk.ours if word not in ("--reported", "reported.csv")]
    assert desk.run(alone).count(b'"no-drop"') == len(causes)
    desk.time_both("a Canvas export", alone)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder), str(Path(sys.argv[1]).resolve()))
        check(desk, random.Random(1))
        race(desk, random.Random(2))


if __name__ == "__main__":
    main()
