"""Runs stickslip, the peers and the yardstick, and measures each whole process."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from stickslip import Result

from sphere_case import Array, Mesh

ROOT = Path(__file__).resolve().parent.parent
CORES = 2
REPEATS = 3
SHORT_SECONDS = 20


@dataclass(frozen=True)
class Answer:
    """The whole sphere's loads, and the nodal forces on sphere_face where a code gives them."""

    load: float
    shear: float
    forces: dict[int, Array] | None = None


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: Answer | None = None


class Failure(SystemExit):
    """Ends the benchmark with its message, unless the exit code is one that was expected."""

    def __init__(self, exit_code: int, message: str) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def mpirun(ranks: int) -> list[str]:
    sharing = ["--oversubscribe", "--mca", "mpi_yield_when_idle", "1"] if ranks > CORES else []
    return ["mpirun", "-n", str(ranks), *sharing]


def profile(summary: dict[str, Any]) -> str:
    timings: dict[str, float] = summary["timings"]
    phases = sorted(timings.items(), key=lambda phase: -phase[1])
    return ", ".join(f"{name} {spent:.2f}" for name, spent in phases)


def report(title: str, seconds: float, summary: dict[str, Any], unit: float) -> None:
    print(f"{title}: {summary['unknowns']} unknowns, {summary['increments']} increments, "
          f"{summary['newton_iterations']} iterations, {summary['linear_solver']} path\n"
          f"  {seconds:.1f} s and {summary['peak_memory_mb']:.0f} MB; one Cholesky factorisation "
          f"{unit:.2f} s; ratio {seconds / unit:.1f}")
    print(f"  {profile(summary)}", flush=True)


def timed(command: list[str], folder: Path, threads: int = 1, limit: float | None = None) -> Run:
    """The memory is that of the largest process. Past the limit it raises TimeoutError."""
    if limit is not None:
        command = ["timeout", str(limit), *command]
    # CHOLMOD asks for four threads of its own, which only the limit overrules.
    environment = os.environ | dict.fromkeys(
        ["OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS"], str(threads))
    log = folder / "log.txt"
    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                                   stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
    if limit is not None and os.waitstatus_to_exitcode(status) == 124:
        time.sleep(2)  # its ranks outlive mpirun for a moment
        raise TimeoutError
    if status != 0:
        raise Failure(os.waitstatus_to_exitcode(status),
                      f"{' '.join(command)} failed:\n{log.read_text()[-2000:]}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024)


def cholesky_seconds(programs: Path, case: Path, folder: Path) -> float:
    """The numeric factorisation alone, without its ordering."""
    timed([str(programs / "cholesky_unit"), str(case)], folder)
    return float(json.loads((folder / "log.txt").read_text())["factorisation_seconds"])


def run_command(programs: Path, case: Path, folder: Path, *settings: str) -> list[str]:
    """Its results go to `folder`/out."""
    command = [str(programs / "stickslip"), "run", str(case), "-o", str(folder / "out"),
               "--overwrite"]
    for setting in settings:
        command += ["--set", setting]
    return command


def stickslip(programs: Path, case: Path, folder: Path, *settings: str,
              ranks: int = CORES, limit: float | None = None) -> tuple[float, dict[str, Any]]:
    """The seconds and the summary."""
    command = [*mpirun(ranks), *run_command(programs, case, folder, *settings)]
    seconds = timed(command, folder, limit=limit).seconds
    return seconds, Result(folder / "out").summary


def against_cholesky(title: str, programs: Path, case: Path, folder: Path, *settings: str) -> None:
    """Others on the machine can double a short time, so it takes the least of a few of each."""
    units: list[float] = []
    tries: list[tuple[float, dict[str, Any]]] = []
    while not tries or (len(tries) < REPEATS and tries[0][0] < SHORT_SECONDS):
        units.append(cholesky_seconds(programs, case, folder))
        tries.append(stickslip(programs, case, folder, *settings))
    seconds, summary = min(tries, key=lambda one: one[0])
    report(title, seconds, summary, min(units))


def stickslip_on_sphere(programs: Path, folder: Path) -> Run:
    seconds, summary = stickslip(programs, folder / "case.toml", folder)
    points = Result(folder / "out").contact("tip", "shear").records
    forces = {int(point["node"]): point["area"] * np.array(
        [point[f"shear_{axis}"] + point["contact_pressure"] * point[f"normal_{axis}"]
         for axis in "xyz"]) for point in points}
    answer = Answer(-2 * summary["final"]["top.fz"], 2 * summary["final"]["top.fx"], forces)
    return Run(seconds, summary["peak_memory_mb"], answer)


def peer_command(program: str) -> list[str] | None:
    """From the conda prefix STICKSLIP_PEERS, else from the PATH."""
    prefix = os.environ.get("STICKSLIP_PEERS")
    if prefix and Path(prefix, "bin", program).exists():
        return ["micromamba", "run", "-p", prefix, program]
    return [program] if shutil.which(program) else None


def code_aster(command: list[str], mesh: Mesh, folder: Path, limit: float | None) -> Run:
    run = timed([*command, "aster.export"], folder, CORES, limit)
    forces = np.loadtxt(folder / "aster.txt")[:, 6:]
    top = forces[np.unique(mesh.groups["sphere_top"]) - 1].sum(axis=0)
    face = {int(node): forces[node - 1] for node in np.unique(mesh.groups["sphere_face"])}
    return Run(run.seconds, run.megabytes, Answer(-2 * top[2], 2 * top[0], face))


def calculix(command: list[str], _mesh: Mesh, folder: Path, limit: float | None) -> Run:
    run = timed([*command, "penalty"], folder, CORES, limit)
    top = [float(word) for word in (folder / "penalty.dat").read_text().split()[-3:]]
    return Run(run.seconds, run.megabytes, Answer(-2 * top[2], 2 * top[0]))


PEERS = {"aster": ("Code_Aster", "run_aster", code_aster), "ccx": ("CalculiX", "ccx", calculix)}
