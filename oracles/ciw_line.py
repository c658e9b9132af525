"""Checks the line's scheduling against Ciw, an independent queueing simulator.

Usage: python oracles/ciw_line.py PATH_TO_VENTANILLA

Ciw simulates days with two classes and priority without pre-emption. `ventanilla line replay` then gets the same
arrivals and durations, and must call each person at the moment at which Ciw started their service. Ciw breaks ties at
random, so times are fractional, and a day on which two things still happen at once is left out and counted.
"""

import csv
import io
import itertools
import random
import subprocess
import sys
from dataclasses import dataclass

import ciw

DAYS = 25
OPEN_MINUTES = 480
SERVICE_MINUTES = 6
# Times have four decimals, which whole milliseconds hold exactly.
DECIMALS = 4
TOLERANCE = 1e-6


@dataclass(frozen=True, order=True)
class Person:
    arrival: float
    kind: str
    duration: float
    called: float


def draw(rng: random.Random, mean: float) -> float:
    return round(rng.expovariate(1 / mean) + 10.0**-DECIMALS, DECIMALS)


def gaps_until_closing(rng: random.Random, mean: float) -> list[float]:
    gaps = [draw(rng, mean) for _ in range(int(3 * OPEN_MINUTES / mean))]
    in_time = sum(total < OPEN_MINUTES for total in itertools.accumulate(gaps))
    return [*gaps[:in_time], float("inf")]


def simulate(rng: random.Random, counters: int, load: float, seniors: float) -> list[Person]:
    shares = {"senior": seniors, "ordinary": 1 - seniors}
    mean_gap = SERVICE_MINUTES / counters / load
    gaps = {kind: gaps_until_closing(rng, mean_gap / share) for kind, share in shares.items()}
    durations = {kind: [draw(rng, SERVICE_MINUTES) for _ in gaps[kind]] for kind in shares}
    network = ciw.create_network(
        arrival_distributions={kind: [ciw.dists.Sequential(gaps[kind])] for kind in shares},
        service_distributions={kind: [ciw.dists.Sequential(durations[kind])] for kind in shares},
        number_of_servers=[counters],
        priority_classes={"senior": 0, "ordinary": 1},
    )
    simulation = ciw.Simulation(network)
    simulation.simulate_until_max_time(100 * OPEN_MINUTES)
    records = simulation.get_all_records()
    return sorted(Person(it.arrival_date, it.customer_class, it.service_time, it.service_start_date) for it in records)


def has_tie(day: list[Person]) -> bool:
    moments = [round(moment, DECIMALS) for it in day for moment in (it.arrival, it.called + it.duration)]
    return len(set(moments)) < len(moments)


def replay(binary: str, days: list[list[Person]], counters: int) -> list[float]:
    rows = [f"{n},{it.arrival:.4f},{it.kind},{it.duration:.4f}\n" for n, day in enumerate(days) for it in day]
    flags = f"--counters {counters} --closes {OPEN_MINUTES} --service-minutes {SERVICE_MINUTES} --serve-all -f csv"
    command = [binary, "line", "replay", "-", *flags.split()]
    log = "day,arrival,class,duration\n" + "".join(rows)
    answer = subprocess.run(command, input=log, capture_output=True, text=True, check=True).stdout
    return [float(row["called"]) for row in csv.DictReader(io.StringIO(answer))]


def main(binary: str) -> int:
    rng = random.Random(7)
    compared = differing = tied = 0
    for counters, load, seniors in itertools.product([1, 4, 7], [0.9, 1.25], [0.3, 0.8]):
        days = [day for day in (simulate(rng, counters, load, seniors) for _ in range(DAYS)) if not has_tie(day)]
        people = [person for day in days for person in day]
        calls = replay(binary, days, counters)
        differing += sum(abs(person.called - call) > TOLERANCE for person, call in zip(people, calls, strict=True))
        compared += len(people)
        tied += DAYS - len(days)
    print(f"{compared} calls compared with Ciw, {differing} differ; {tied} days with a tie were left out")
    return int(differing > 0 or compared == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
