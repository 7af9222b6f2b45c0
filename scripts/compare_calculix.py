#!/usr/bin/python3
"""Imports and runs CalculiX's test decks, and compares the displacements with its own.

It needs Debian's calculix-ccx and calculix-ccx-test. It takes the static decks of solid elements
that print displacements and that CalculiX solves. The difference is the largest over all nodes and
the ends of all steps, over CalculiX's largest displacement. While it is above 5 %, CalculiX runs
again with elements like ours, and then with a stiff penalty too.
"""

from __future__ import annotations

import argparse
import gzip
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from results import ROOT, Array, stickslip

EXAMPLES = Path("/usr/share/doc/calculix-ccx-test/examples/test")
PROGRAM = ROOT / "build/bin/stickslip"
AGREEMENT = 5  # per cent
Displacements = list[dict[int, Array]]  # at the end of each step, by node


def read_deck(name: str) -> str:
    file = EXAMPLES / f"{name}.inp"
    packed = file.with_suffix(".inp.gz")
    return (gzip.decompress(packed.read_bytes()) if packed.exists() else file.read_bytes()).decode(
        errors="replace")


def is_static_solid(deck: str) -> bool:
    text = deck.upper().replace(" ", "")
    opening = r"(?m)^\*STEP.*\n(?:\*(?:\*|CONTROLS).*\n(?:[^*].*\n)*)*"
    procedures = set(re.findall(opening + r"\*(\w+)", text))
    types = re.findall(r"(?m)^\*ELEMENT.*TYPE=(\w+)", text)
    prints = re.search(r"(?m)^\*NODEPRINT.*\n(?:\*\*.*\n)*(?:.*,)?U\b", text)
    return (procedures == {"STATIC"} and prints is not None and bool(types)
            and all(re.match("C3D|CPE|CPS|CAX", kind) for kind in types))


def with_stiff_penalty(deck: str) -> str:
    return re.sub(r"(?im)(OVERCLOSURE=LINEAR.*\n)([^,\n]+)",
                  lambda found: f"{found[1]}{100 * float(found[2]):.6e}", deck)


def with_like_elements(deck: str) -> str:
    """Fully integrated, and with incompatible modes in first-order hexahedra."""
    # An initial stress is given for each integration point.
    deck = re.sub(r"(?m)^(\d+),8((?:,[^,\n]*\.[^,\n]*){6})$",
                  lambda found: "\n".join(f"{found[1]},{i}{found[2]}" for i in range(8, 28)), deck)
    return re.sub(r"(C3D20|CPS8|CPE8|CAX8)R", r"\1", re.sub(r"C3D8R?\b", "C3D8I", deck))


def run_calculix(deck: str, folder: Path, nodes: list[int]) -> Displacements | None:
    deck = re.sub(r"(?im)^\*(NODE|EL|CONTACT|SECTION) ?(PRINT|FILE).*\n([^*].*\n)*", "", deck)
    listed = "".join(f"{node}\n" for node in nodes)
    deck = re.sub(r"(?im)^\*STEP", f"*NSET,NSET=COMPARED\n{listed}*STEP", deck, count=1)
    deck = re.sub(r"(?im)^\*END ?STEP",
                  "*NODE PRINT,NSET=COMPARED,GLOBAL=YES,FREQUENCY=99999\nU\n*END STEP", deck)
    (folder / "job.inp").write_text(deck)
    run = subprocess.run(["ccx", "job"], cwd=folder, capture_output=True)
    if b"*ERROR" in run.stdout or not (folder / "job.dat").exists():
        return None
    blocks = re.split(r" displacements .*", (folder / "job.dat").read_text())[1:]
    if not blocks or len(blocks[-1].split()) != 4 * len(nodes):  # it may crash once it has written
        return None
    tables = (np.array(block.split(), dtype=float).reshape(-1, 4) for block in blocks)
    return [{int(row[0]): row[1:] for row in table} for table in tables]


class Refused(Exception):
    """Has what the import left out."""


def run_stickslip(deck: str, folder: Path, program: Path = PROGRAM) -> Displacements:
    (folder / "deck.inp").write_text(deck)
    case = folder / "deck.toml"
    run = subprocess.run([program, "import", "deck.inp"], cwd=folder, capture_output=True)
    if run.returncode == 2 and case.exists():
        raise Refused("; ".join(tomllib.loads(case.read_text())["not_imported"]))
    run.check_returncode()
    case.write_text(case.read_text() + '\n[output]\nfields = "step"\n')
    subprocess.run([program, "run", case.name], cwd=folder, check=True, capture_output=True)
    frames = map(stickslip.read_fields, stickslip.Result(folder / "deck.out").frames().values())
    return [dict(zip(fields["node"], fields["displacement"])) for fields in frames]


def difference(ours: Displacements, theirs: Displacements | None, by_step: bool = False) -> float:
    """In per cent of the largest displacement of all steps, or of each. NaN if CalculiX failed."""
    if theirs is None or len(theirs) != len(ours):
        return np.nan
    pairs = np.array([[(u, other[node]) for node, u in step.items()]
                      for step, other in zip(ours, theirs, strict=True)])
    errors = np.linalg.norm(pairs[:, :, 0] - pairs[:, :, 1], axis=2).max(axis=1)
    sizes = np.linalg.norm(pairs[:, :, 1], axis=2).max(axis=1)
    # A step without loads has only what is left of the iteration's error.
    least = max(sizes.max() * (1e-3 if by_step else 1), 1e-12)
    return float(100 * (errors / np.maximum(sizes, least)).max())


def judge(name: str) -> tuple[str, str]:
    """The verdict, and the deck's entry beside it."""
    deck = read_deck(name)
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        try:
            ours = run_stickslip(deck, folder)
        except Refused as refusal:
            if run_calculix(deck, folder, [1]) is None:
                return "CalculiX does not solve it", f"`{name}`"
            subject = re.sub(r"^\S+ |(:|;| \().*", "", str(refusal))
            return "is refused by name", f"`{name}` ({subject.replace('*', '')})"
        except subprocess.CalledProcessError as error:
            return "fails", f"`{name}` ({error.stderr.decode().strip()})"
        like = with_like_elements(deck)
        least = np.inf
        for verdict, text in {"agrees as it is": deck, "agrees with like elements": like,
                              "agrees with a stiff penalty too": with_stiff_penalty(like)}.items():
            percent = difference(ours, run_calculix(text, folder, list(ours[0])))
            if percent <= AGREEMENT:
                return verdict, f"`{name}`" + (f" ({percent:.1f} %)" if percent > 1 else "")
            least = np.fmin(least, percent)
    if least == np.inf:
        return "CalculiX does not solve it", f"`{name}`"
    return "differs", f"`{name}` ({least:.0f} %)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", metavar="DECK", help="default: all")
    parser.add_argument("--jobs", type=int, default=2, help="decks at a time")
    args = parser.parse_args()
    names = sorted({file.name.split(".")[0] for file in EXAMPLES.glob("*.inp*")})
    if not names:
        parser.error(f"{EXAMPLES} has no decks. Install calculix-ccx-test.")
    names = args.decks or [name for name in names if is_static_solid(read_deck(name))]
    entries = defaultdict(list)
    with ThreadPoolExecutor(args.jobs) as pool:
        for verdict, entry in pool.map(judge, names):
            print(entry, verdict, file=sys.stderr, flush=True)
            entries[verdict].append(entry)
    print(f"| the deck | decks | which |\n{'| --- ' * 3}|")
    for verdict in sorted(entries, key=str.lower):
        print(f"| {verdict} | {len(entries[verdict])} | {', '.join(entries[verdict])} |")


if __name__ == "__main__":
    main()
