#!/usr/bin/python3
"""Writes seeded decks of several steps, and holds their import against CalculiX.

A deck agrees if, at the end of each step, no node's displacement differs by more than 1 % of that
step's largest. The script fails unless each deck agrees or is refused by the import, and most are
not refused. It needs `ccx`, and exits with 77 without it.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compare_calculix import PROGRAM, Refused, difference, run_calculix, run_stickslip
from deck_features import FeatureWriter
from deck_writer import DeckWriter

MOST_REFUSED = 0.1


def deck_of(seed: int) -> str:
    return (DeckWriter if seed % 3 == 0 else FeatureWriter)(seed).text()


def judge(deck: str, program: Path) -> tuple[str, float, str]:
    """The verdict, the difference in per cent, and a remark."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            ours = run_stickslip(deck, Path(folder), program)
        except Refused as refusal:
            return "refused", 0, str(refusal)
        except subprocess.CalledProcessError as error:
            return "failed", 0, error.stderr.decode().strip()
        percent = difference(ours, run_calculix(deck, Path(folder), list(ours[0])), by_step=True)
    return "agrees" if percent <= 1 else "differs", percent, f"{percent:.3g} %"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--jobs", type=int, default=1, help="decks at a time")
    parser.add_argument("--show", action="store_true", help="print the first deck, and stop")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    args = parser.parse_args()
    if args.show:
        print(deck_of(args.first), end="")
        return 0
    if shutil.which("ccx") is None:
        print("Nothing was compared: ccx is not on the PATH. Install CalculiX.", file=sys.stderr)
        return 77
    verdicts: Counter[str] = Counter()
    largest = 0.0
    seeds = range(args.first, args.first + args.count)
    pool = ThreadPoolExecutor(args.jobs)
    results = pool.map(lambda seed: judge(deck_of(seed), args.program.resolve()), seeds)
    for seed, (verdict, percent, remark) in zip(seeds, results, strict=True):
        verdicts[verdict] += 1
        largest = max(largest, percent)
        if verdict != "agrees":
            print(f"seed {seed} {verdict}: {remark}", flush=True)
    print(", ".join(f"{verdict}: {number}" for verdict, number in verdicts.most_common())
          + f". The largest difference is {largest:.2g} %.")
    is_sound = verdicts["agrees"] + verdicts["refused"] == args.count
    return 0 if is_sound and verdicts["refused"] <= MOST_REFUSED * args.count else 1


if __name__ == "__main__":
    sys.exit(main())
