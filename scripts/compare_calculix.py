#!/usr/bin/python3
"""Imports and runs CalculiX's test decks, and compares the displacements with its own.

It needs Debian's calculix-ccx and calculix-ccx-test. The difference is the largest over all nodes
and the ends of all steps, over CalculiX's largest displacement. While it is above 1 %, CalculiX
runs again with elements like ours.
"""

from __future__ import annotations

import argparse
import gzip
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

from results import ROOT, Array

EXAMPLES = Path("/usr/share/doc/calculix-ccx-test/examples/test")
PROGRAM = ROOT / "build/bin/stickslip"
DECKS = ["achtelc", "achteld", "achtelg", "achtelp", "ax6", "axial", "beam10p", "beam20p", "beam8p",
         "beamnlp", "beamp1rotate", "beamp2rotate", "beamp2stage", "beampfix", "beamptied1",
         "contact4", "contactenergy", "cubespring", "hueeber4", "planestress",
         "beamcontact", "beamnldy", "planestress3"]
Displacements = list[dict[int, Array]]  # at the end of each step, by node


def read_deck(name: str) -> str:
    file = EXAMPLES / f"{name}.inp"
    packed = file.with_suffix(".inp.gz")
    return (gzip.decompress(packed.read_bytes()) if packed.exists() else file.read_bytes()).decode()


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
    steps = []
    for file in re.findall(r'file="(.*?)"', (folder / "deck.out/solution.pvd").read_text()):
        reader = vtkXMLGenericDataObjectReader()
        reader.SetFileName(str(folder / "deck.out" / file))
        reader.Update()
        data = reader.GetOutput().GetPointData()
        steps.append(dict(zip(*(vtk_to_numpy(data.GetArray(n)) for n in ("node", "displacement")))))
    return steps


def difference(ours: Displacements, theirs: Displacements | None, by_step: bool = False) -> float:
    """In per cent of the largest displacement of all steps, or of each. NaN if CalculiX failed."""
    if theirs is None:
        return np.nan
    pairs = np.array([[(u, other[node]) for node, u in step.items()]
                      for step, other in zip(ours, theirs, strict=True)])
    errors = np.linalg.norm(pairs[:, :, 0] - pairs[:, :, 1], axis=2).max(axis=1)
    sizes = np.linalg.norm(pairs[:, :, 1], axis=2).max(axis=1)
    # A step without loads has only what is left of the iteration's error.
    least = max(sizes.max() * (1e-3 if by_step else 1), 1e-12)
    return float(100 * (errors / np.maximum(sizes, least)).max())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", default=DECKS, metavar="DECK",
                        help="default: those of docs/import.md")
    args = parser.parse_args()
    print(f"| deck | as it is | with like elements |\n{'| --- ' * 3}|")
    for name in args.decks:
        deck = read_deck(name)
        with tempfile.TemporaryDirectory() as folder:
            try:
                ours = run_stickslip(deck, Path(folder))
            except Refused as refusal:
                print(f"| `{name}` | not imported: {refusal} | |", flush=True)
                continue
            except subprocess.CalledProcessError as error:
                print(f"| `{name}` | {error.stderr.decode().strip()} | |", flush=True)
                continue
            cells = ["", ""]
            for i, text in enumerate([deck, with_like_elements(deck)]):
                percent = difference(ours, run_calculix(text, Path(folder)))
                cells[i] = f"{percent:.2f} %"
                if percent <= 1:
                    break
            print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
