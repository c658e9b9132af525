"""Checks the formula evaluator against LibreOffice, on seeded random formulas.

Each sheet has one formula in every row, and LibreOffice stores its values. `ventanilla grades` evaluates the formula
itself, so a finding or a doubt about such a sheet is a disagreement between the two.

Usage: python oracles/libreoffice_formulas.py target/release/ventanilla [FORMULAS] [SEED]
It needs `soffice` on the path, and the packages in requirements-libreoffice.txt.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook

STUDENTS = 12
SHEETS_A_BOOK = 25

# Columns B to D always hold numbers. E to H may be blank or hold a word: a formula takes them only in ranges and tests,
# because LibreOffice and Excel differ on text in arithmetic. The table in L2:M6 is for lookups.
TITLES = ["ID", "P1", "P2", "P3", "T1", "T2", "T3", "T4", "Paso", "Nota final"]
BANDS = [(0, 1), (30, 2.5), (59.5, 3), (70, 4.25), (90, 5)]
BOUNDARIES = [0, 0.5, 2.5, 2.675, 29.95, 30, 59.5, 69.95, 70, 89.5, 90, 100]
WORDS = ["NP", "np", "NSP"]

# Each <name> is replaced by one of its kind, and # by the row.
GRAMMAR = {
    "cell": ["B#", "C#", "D#"],
    "any": ["E#", "F#", "G#", "H#"],
    "range": ["B#:H#", "C#:G#", "D#:H#", "B#:E#"],
    "loose": ["E#:H#", "F#:H#", "B#:H#"],
    "figure": ["0.35", "3", "12.5", "15%", "70", "0.1"],
    "places": ["0", "1", "2", "-1"],
    "step": ["0.5", "0.25", "5", "0.1"],
    "compare": ["<", "<=", ">", ">=", "=", "<>"],
    "criterion": ['">=70"', '"<30"', '"NP"', '"<>NP"', '"<>0"', "70", '">"&<cell>', '"N*"', '"<>"'],
    "test": [
        "B#>=70",
        *"""<n><compare><n> <cell><compare>70 <any><compare>30 <any>="NP" <any>="" AND(<test>,<test>) OR(<test>,<test>)
        NOT(<test>) ISBLANK(<any>) ISNUMBER(<any>) ISTEXT(<any>) ISNONTEXT(<any>) ISLOGICAL(<any>) ISERROR(<risky>)
        ISERR(<risky>) ISNA(<risky>)""".split(),
    ],
    "risky": [
        "1/N(E#)",
        *"""<n>/N(<any>) AVERAGE(<loose>) SMALL(<loose>,4) AVERAGEIF(<loose>,<criterion>) MATCH(<cell>,$L$2:$L$6,0)
        VLOOKUP(<cell>,$L$2:$M$6,2,FALSE) IF(<test>,NA(),<n>) AVERAGEIFS(B#:D#,F#:H#,<criterion>)""".split(),
    ],
    "n": [
        "C#",
        *"""<cell> N(<any>) (<n>+<n>) (<n>-<n>) (<n>*<figure>) (<n>/<figure>) (-<cell>) (<cell>^2) (<n>+<cell>*<figure>)
        ROUND(<n>,<places>) ROUNDUP(<n>,<places>) ROUNDDOWN(<n>,<places>) TRUNC(<n>,<places>) TRUNC(<n>) INT(<n>)
        MROUND(ABS(<n>),<step>) CEILING(ABS(<n>),<step>) FLOOR(ABS(<n>),<step>) _xlfn.CEILING.MATH(<n>,<step>)
        _xlfn.FLOOR.MATH(<n>,<step>) ABS(<n>) SIGN(<n>) MOD(<n>,7) POWER(<cell>,0.5) SQRT(ABS(<n>)) VALUE(<cell>&"")
        SUM(<loose>) SUM(<loose>,<n>) AVERAGE(<range>) AVERAGE(<any>,<n>) AVERAGEA(<range>) PRODUCT(D#:E#)
        SUMPRODUCT(B#:D#,F#:H#) SUMPRODUCT(E#:H#,{0.1,0.2,0.3,0.4}) SUMPRODUCT((B#:D#>=30)*B#:D#) MIN(<loose>)
        MAX(<loose>) MIN(<n>,<n>) MAX(<any>,<n>) MINA(<range>) MAXA(<range>) SMALL(B#:H#,2) LARGE(B#:H#,3)
        SUMPRODUCT(LARGE(B#:H#,{1,2})) MEDIAN(<range>) TRIMMEAN(B#:H#,0.4) STDEV(B#:H#) STDEVP(<range>)
        RANK(<cell>,B#:H#) RANK(<cell>,B#:H#,1) COUNT(<loose>) COUNTA(<loose>) COUNTBLANK(<loose>) COLUMNS(<loose>)
        ROWS($L$2:$L$6) COUNTIF(<loose>,<criterion>) COUNTIFS(B#:D#,">=30",F#:H#,<criterion>) SUMIF(<loose>,<criterion>)
        SUMIF(F#:H#,<criterion>,B#:D#) SUMIFS(B#:D#,F#:H#,<criterion>) _xlfn.MINIFS(B#:D#,F#:H#,<criterion>)
        _xlfn.MAXIFS(B#:D#,F#:H#,<criterion>) IF(<test>,<n>,<n>) IF(<test>,<n>,<figure>) ((<test>)*<n>)
        _xlfn.IFS(<test>,<n>,<test>,<n>,TRUE,<n>) _xlfn.SWITCH(COUNT(E#:H#),4,<n>,3,<n>,<n>) IFERROR(<risky>,<n>)
        IFERROR(_xlfn.IFNA(<risky>,<n>),1) CHOOSE(1+COUNT(E#:F#),<n>,<n>,<n>) LEN(TRIM(UPPER(<any>)))
        LEN(CONCATENATE(LOWER(<any>),<cell>)) VLOOKUP(ABS(<n>),$L$2:$M$6,2) HLOOKUP(<cell>,{0,30,70;1,2,3},2,TRUE)
        LOOKUP(<cell>,$L$2:$L$6,$M$2:$M$6) INDEX($M$2:$M$6,MATCH(<cell>,$L$2:$L$6,1)) INDEX(B#:D#,1,2)
        MATCH(MAX(B#:D#),B#:H#,0) MATCH(<cell>,{100,70,30},-1) SUBTOTAL(1,<range>) SUBTOTAL(109,<loose>)
        SUM(OFFSET(B#,0,1,1,3)) SUM(B#:INDEX(B#:H#,3)) AVERAGE(B#,IF(<test>,E#,F#)) QUOTIENT(<n>,7)
        SUMPRODUCT(IFERROR(LARGE(E#:H#,{1,2,3}),0)) GEOMEAN(B#+1,C#+1) HARMEAN(B#+1,C#+1) RANK(B#,$B$2:$B$13)
        _xlfn.RANK.EQ(<cell>,B#:H#) _xlfn.STDEV.S(B#:H#) _xlfn.STDEV.P(<range>) _xlfn.CEILING.PRECISE(<n>,<step>)
        _xlfn.FLOOR.PRECISE(<n>,<step>) LEN(_xlfn.CONCAT(E#:F#,<cell>))""".split(),
    ],
}


def expand(template: str, depth: int, rng: random.Random) -> str:
    def one(found: re.Match[str]) -> str:
        choices = GRAMMAR[found[1]]
        flat = [choice for choice in choices if not re.search("<(n|test|risky)>", choice)]
        return expand(rng.choice(choices if depth > 0 else flat), depth - 1, rng)

    return re.sub("<([a-z]+)>", one, template)


def random_formula(number: int, rng: random.Random) -> str:
    """Each way to make a number has its turn on top."""
    top = GRAMMAR["n"][number % len(GRAMMAR["n"])]
    return "=" + expand(top, 2, rng)


def mark(rng: random.Random) -> float:
    return rng.choice(BOUNDARIES) if rng.random() < 0.4 else round(rng.uniform(0, 100), rng.choice([0, 1, 2]))


def loose_mark(rng: random.Random) -> float | str | None:
    kind = rng.random()
    return None if kind < 0.2 else rng.choice(WORDS) if kind < 0.35 else mark(rng)


def write_book(path: Path, formulas: dict[str, str], rng: random.Random) -> None:
    book = Workbook()
    book.remove(book.active)
    for name, formula in formulas.items():
        sheet = book.create_sheet(name)
        sheet.append(TITLES)
        for row in range(2, STUDENTS + 2):
            marks = [*(mark(rng) for _ in range(3)), *(loose_mark(rng) for _ in range(4))]
            # The formula is a step, because a rank or a flag would not be taken for the final grade.
            sheet.append([f"{name}S{row:03}", *marks, formula.replace("#", str(row)), f"=B{row}+ABS(I{row})"])
        for row, (start, value) in enumerate(BANDS, 2):
            sheet[f"L{row}"], sheet[f"M{row}"] = start, value
    book.save(path)


def disagreements(binary: str, book: Path, names: list[str]) -> dict[str, str]:
    """What was said of each sheet that was not audited whole, by its formulas and with no doubt."""
    command = [binary, "grades", str(book), "--lang", "en", "--format", "json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    groups = {group["group"]: group for group in json.loads(ran.stdout or '{"groups": []}')["groups"]}
    doubt = re.compile("^error|not checked|may be no mistake|could not be told|has an error")
    said = {}
    for name in names:
        group = groups.get(name)
        remarks = [line for line in ran.stderr.splitlines() if f"“{name}”" in line and doubt.search(line)]
        if not group or group["students"] != STUDENTS or group["method"]["source"] != "formulas":
            remarks.append("the sheet was not read by its formulas")
        elif group["findings"]:
            remarks.append(json.dumps(group["findings"][0], ensure_ascii=False))
        if remarks:
            said[name] = remarks[0]
    return said


def main() -> None:
    binary = sys.argv[1]
    count, seed = (int(sys.argv[at]) if len(sys.argv) > at else usual for at, usual in [(2, 500), (3, 1)])
    rng = random.Random(seed)
    formulas = {f"F{number:04}": random_formula(number, rng) for number in range(count)}
    names = list(formulas)
    books = {f"{at}.xlsx": names[at : at + SHEETS_A_BOOK] for at in range(0, count, SHEETS_A_BOOK)}
    said: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for file, sheets in books.items():
            write_book(folder / file, {name: formulas[name] for name in sheets}, rng)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "computed", *books]
        subprocess.run(convert, cwd=folder, check=True, capture_output=True)
        for file, sheets in books.items():
            said |= disagreements(binary, folder / "computed" / file, sheets)
    for name, remark in said.items():
        print(f"{name} {formulas[name]}\n  {remark}")
    print(f"{count - len(said)} of {count} formulas agree with LibreOffice, each on {STUDENTS} rows")
    sys.exit(1 if said else 0)


if __name__ == "__main__":
    main()
