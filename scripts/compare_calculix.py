#!/usr/bin/python3
"""Imports and runs CalculiX's contact decks, and compares the displacements with its own.

It needs Debian's calculix-ccx and calculix-ccx-test. The difference is the largest over all nodes
and the ends of all steps, over CalculiX's largest displacement. While it is above 1 %, CalculiX
runs again with a stiffer penalty, and then also with elements like ours.
"""

from __future__ import annotations

import argparse
import gzip
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

from results import ROOT, Array

EXAMPLES = Path("/usr/share/doc/calculix-ccx-test/examples/test")
PROGRAM = ROOT / "build/bin/stickslip"
DECKS = ["changefric", "contact4", "contactenergy", "cubef2f1", "cubef2f2", "cubespring",
         "fricloop", "friction1", "friction2", "hueeber1", "hueeber2", "hueeber3", "hueeber4",
         "plate", "ring2", "beamcontact", "changesurfbeh", "punch1", "punch2"]
STIFFER = 1000
Displacements = list[dict[int, Array]]  # at the end of each step, by node


def read_deck(name: str) -> str:
    file = EXAMPLES / f"{name}.inp"
    packed = file.with_suffix(".inp.gz")
    return (gzip.decompress(packed.read_bytes()) if packed.exists() else file.read_bytes()).decode()


def stiffened(deck: str) -> str:
    """With a steeper pressure-overclosure line, and a steeper stick slope."""
    for before in (r"^\*SURFACE BEHAVIOR.*\n", r"^\*FRICTION.*\n[^,\n]*,"):
        deck = re.sub(f"(?im)({before})([^,\n]+)",
                      lambda found: f"{found[1]}{STIFFER * float(found[2]):e}", deck)
    return deck


def with_like_elements(deck: str) -> str:
    """Fully integrated, and with incompatible modes in first-order hexahedra."""
    return re.sub(r"(C3D20|CPS8|CPE8|CAX8)R", r"\1", re.sub(r"C3D8R?\b", "C3D8I", deck))


def run_calculix(deck: str, folder: Path) -> Displacements | None:
    deck = re.sub(r"(?im)^\*(NODE|EL|CONTACT) (PRINT|FILE).*\n([^*].*\n)*", "", deck)
    deck = re.sub(r"(?im)^\*NODE *(?:,(.*))?$",
                  lambda found: found[0] if found[1] else "*NODE,NSET=Nall", deck)
    deck = re.sub(r"(?im)^\*END STEP", "*NODE PRINT,NSET=Nall,FREQUENCY=99999\nU\n*END STEP", deck)
    (folder / "job.inp").write_text(deck)
    run = subprocess.run(["ccx", "job"], cwd=folder, capture_output=True)
    if run.returncode != 0 or b"*ERROR" in run.stdout:
        return None
    blocks = re.split(r" displacements .*", (folder / "job.dat").read_text())[1:]
    tables = (np.array(block.split(), dtype=float).reshape(-1, 4) for block in blocks)
    return [{int(row[0]): row[1:] for row in table} for table in tables]


def run_stickslip(deck: str, folder: Path) -> Displacements:
    (folder / "deck.inp").write_text(deck)
    subprocess.run([PROGRAM, "import", "deck.inp"], cwd=folder, check=True, capture_output=True)
    with (folder / "deck.toml").open("a") as case:
        case.write('\n[output]\nfields = "step"\n')
    subprocess.run([PROGRAM, "run", "deck.toml"], cwd=folder, check=True, capture_output=True)
    steps = []
    for file in re.findall(r'file="(.*?)"', (folder / "deck.out/solution.pvd").read_text()):
        reader = vtkXMLGenericDataObjectReader()
        reader.SetFileName(str(folder / "deck.out" / file))
        reader.Update()
        data = reader.GetOutput().GetPointData()
        steps.append(dict(zip(*(vtk_to_numpy(data.GetArray(n)) for n in ("node", "displacement")))))
    return steps


def difference(ours: Displacements, theirs: Displacements | None) -> float:
    """In per cent; NaN if CalculiX failed."""
    if theirs is None:
        return np.nan
    pairs = np.array([(u, other[node]) for step, other in zip(ours, theirs, strict=True)
                      for node, u in step.items()])
    error = np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1).max()
    return float(100 * error / np.linalg.norm(pairs[:, 1], axis=1).max())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", default=DECKS, metavar="DECK",
                        help="default: those of docs/import.md")
    args = parser.parse_args()
    print(f"| deck | as it is | penalty times {STIFFER} | and like elements |\n{'| --- ' * 4}|")
    for name in args.decks:
        deck = read_deck(name)
        with tempfile.TemporaryDirectory() as folder:
            try:
                ours = run_stickslip(deck, Path(folder))
            except subprocess.CalledProcessError as error:
                print(f"| `{name}` | {error.stderr.decode().strip()} | | |", flush=True)
                continue
            cells = ["", "", ""]
            for i, text in enumerate([deck, stiffened(deck), with_like_elements(stiffened(deck))]):
                percent = difference(ours, run_calculix(text, Path(folder)))
                cells[i] = f"{percent:.2f} %"
                if percent <= 1:
                    break
            print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
