#!/usr/bin/python3
"""Kills a run with SIGKILL at random moments, resumes it on another number of ranks each time, and
compares its history with that of an unbroken run. Exits with 1 if they differ by more than 1e-7.

Usage: scripts/kill_and_resume.py [--kills N] [--seed S] CASE [OPTIONS OF stickslip run]
"""
import argparse
import csv
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TOLERANCE = 1e-7
ROUNDED_ZERO = 1e-10  # a family of columns that stays below this has no scale
PLACE = ("step", "cycle", "increment")
Row = dict[str, str]


def start(command: list[str], folder: Path, ranks: int) -> subprocess.Popen[bytes]:
    launcher = ["mpirun", "--quiet", "-n", str(ranks)] if ranks > 1 else []
    with open(folder.with_suffix(".log"), "ab") as log:
        return subprocess.Popen([*launcher, *command, "-o", str(folder)], stdout=log, stderr=log)


def finish(process: subprocess.Popen[bytes], folder: Path) -> None:
    if process.wait() != 0:
        sys.exit(folder.with_suffix(".log").read_text()[-2000:])


def kill(process: subprocess.Popen[bytes]) -> None:
    """Ends the ranks at once, as a failing machine would, and then their launcher."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    for child in children:
        os.kill(int(child), signal.SIGKILL)
    process.kill()
    process.wait()


def lines_in(file: Path) -> int:
    return file.read_bytes().count(b"\n") if file.exists() else 0


def history(folder: Path) -> list[Row]:
    with open(folder / "history.csv", newline="") as file:
        return list(csv.DictReader(file))


def family(column: str) -> str:
    """Columns of one family share a scale: all energies, all forces, and so on."""
    return "energy" if column.startswith("energy.") else "." + column.split(".")[-1].rstrip("xyz")


def greatest_difference(rows: list[Row], expected: list[Row]) -> tuple[float, str]:
    columns = [column for column in expected[0] if column not in (*PLACE, "iterations")]
    scales: dict[str, float] = {}
    for column in columns:
        peak = max(abs(float(row[column])) for row in expected)
        scales[family(column)] = max(scales.get(family(column), 0), peak)
    return max((abs(float(row[column]) - float(other[column])) / scales[family(column)], column)
               for row, other in zip(rows, expected) for column in columns
               if scales[family(column)] > ROUNDED_ZERO)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", default=shutil.which("stickslip") or "build/bin/stickslip")
    parser.add_argument("case", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    command = [arguments.program, "run", *arguments.case]
    draw = random.Random(arguments.seed)

    with tempfile.TemporaryDirectory() as scratch:
        whole, pieced = Path(scratch, "whole"), Path(scratch, "pieced")
        began = time.monotonic()
        finish(start(command, whole, 1), whole)
        expected = history(whole)
        row_time = (time.monotonic() - began) / len(expected)

        # A moment is a random time after a random row, so that the kills cover the whole run.
        ranks, kills = 1, 0
        for row in sorted(draw.randrange(len(expected) * 9 // 10) for _ in range(arguments.kills)):
            ranks = draw.choice([other for other in (1, 2, 3) if other != ranks])
            least = max(row + 1, lines_in(pieced / "history.csv") + 1)
            process = start([*command, "--resume"], pieced, ranks)
            while process.poll() is None and lines_in(pieced / "history.csv") < least:
                time.sleep(row_time / 4)
            time.sleep(draw.uniform(0, 2 * row_time))
            if process.poll() is not None:
                finish(process, pieced)
                break
            kill(process)
            kills += 1
        finish(start([*command, "--resume"], pieced, ranks % 3 + 1), pieced)
        rows = history(pieced)
        resumed = pieced.with_suffix(".log").read_text().count("Resuming after")

    print(f"{kills} kills, {resumed} starts from a checkpoint, {len(rows)} of {len(expected)} rows")
    if [[row[key] for key in PLACE] for row in rows] != [[row[key] for key in PLACE]
                                                         for row in expected]:
        print("The rows are not the same. Give each step its increments.")
        return 1
    difference, column = greatest_difference(rows, expected)
    print(f"The greatest difference is {difference:.1e}, in {column}.")
    return 0 if difference <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
