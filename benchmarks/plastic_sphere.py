"""The medium sphere with a metal that yields: against Code_Aster, and against the elastic run."""

from __future__ import annotations

import statistics
import sys
from pathlib import Path

import numpy as np
from stickslip import Result

import runs
import sphere_case as sphere

STEPS = [5, 12]
PEAK_PRESSURE = sphere.closed_form(sphere.P_TARGET, 0)[1]
HARDENING = sphere.E / 20
REPEATS = 5


def replace_in(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def write(mesh: sphere.Mesh, strength: float, folder: Path) -> None:
    sphere.write(mesh, STEPS, folder, peers=True)
    replace_in(folder / "case.toml", f"poisson = {sphere.NU}",
               f"poisson = {sphere.NU}, yield = [[{strength}, 0], [{strength + HARDENING}, 1]]")
    slope = sphere.E * HARDENING / (sphere.E + HARDENING)
    hardening = f"ECRO_LINE=_F(SY={strength}, D_SIGM_EPSI={slope})"
    for old, new in (
            (f"NU={sphere.NU})", f"NU={sphere.NU}), {hardening}"),
            ('RELATION="ELAS"', 'RELATION="VMIS_ISOT_LINE"'),
            ('MATRICE="ELASTIQUE"', 'MATRICE="TANGENTE", REAC_ITER=1')):
        replace_in(folder / "aster.comm", old, new)


def never_yields(programs: Path, folder: Path) -> None:
    """The two runs take turns, as the difference is less than that between two of a kind."""
    mesh = sphere.build_mesh("medium")
    sphere.write(mesh, STEPS, folder / "elastic")
    write(mesh, 2 * PEAK_PRESSURE, folder / "plastic")
    ratios = [runs.stickslip_on_sphere(programs, folder / "plastic").seconds
              / runs.stickslip_on_sphere(programs, folder / "elastic").seconds
              for _ in range(REPEATS)]
    print(f"medium, with a yield stress that is never reached: {statistics.median(ratios):.2f} "
          "times the elastic run", flush=True)


def aster_plastic(programs: Path, folder: Path) -> None:
    mesh = sphere.build_mesh("medium")
    write(mesh, PEAK_PRESSURE / 3, folder)
    ours = runs.stickslip_on_sphere(programs, folder)
    summary = Result(folder / "out").summary
    print(f"medium, plastic: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB, "
          f"{summary['newton_iterations'] / sum(STEPS):.1f} iterations an increment", flush=True)
    command = runs.peer_command("run_aster")
    if command is None:
        print("Code_Aster is not installed")
        return
    theirs = runs.code_aster(command, mesh, folder, None)
    assert ours.answer and theirs.answer
    forces = [[run.load, run.shear] for run in (ours.answer, theirs.answer)]
    print(f"  {theirs.seconds / ours.seconds:.1f} times as fast as Code_Aster; P and Q are "
          f"{np.round(forces[0], 1)}, and {np.round(forces[1], 1)} by Code_Aster", flush=True)
    if not np.allclose(forces[0], forces[1], rtol=0.02):
        sys.exit("The forces differ by more than 2 %.")
