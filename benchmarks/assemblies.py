"""Measures the models of benchmarks/models: thin parts, many contact points, bolts and rubber."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from stickslip import Result

import runs
import scaling

MODELS = runs.ROOT / "benchmarks/models"
# The sheets bend enough to go over to finite kinematics, so they are run both ways.
CASES: list[tuple[str, list[str]]] = [
    ("fault", []), ("rough", []), ("flange", []), ("sheets", ["model.kinematics=small"]),
    ("sheets", []), ("rubber", [])]
WORTH_TWO_RANKS = 10


def titled(name: str, settings: list[str]) -> str:
    return ", ".join([name, *settings])


def models(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        runs.against_cholesky(titled(name, settings), programs, MODELS / f"{name}.toml", folder,
                              *settings)


def side_by_side(programs: Path, case: Path, folder: Path, settings: list[str]) -> float:
    """The seconds of two runs at once, on a core each. They share only the machine."""
    def run(core: int) -> float:
        own = folder / f"core{core}"
        own.mkdir(exist_ok=True)
        command = runs.run_command(programs, case, own, *settings)
        return runs.timed(["taskset", "-c", str(core), *command], own).seconds

    with ThreadPoolExecutor() as pool:
        return max(pool.map(run, sorted(os.sched_getaffinity(0))[:2]))


def second_rank(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        case = MODELS / f"{name}.toml"
        one = runs.stickslip(programs, case, folder, *settings, ranks=1)[0]
        if one > WORTH_TWO_RANKS:
            two = runs.stickslip(programs, case, folder, *settings)[0]
            most = 2 * one / side_by_side(programs, case, folder, settings)
            print(f"{titled(name, settings)}: {one:.1f} s on one rank, and {one / two:.2f} times "
                  f"as fast on two; two separate runs get {most:.2f}", flush=True)


def points(programs: Path, folder: Path) -> None:
    for name, cells in ("fault", 32), ("rough", 48):
        (short, few), (long, many) = (
            runs.stickslip(programs, MODELS / f"{name}.toml", folder, f"mesh.parameters.n={n}")
            for n in (cells, 2 * cells))
        print(f"{name}, four times the contact points: {long:.0f} s and "
              f"{many['peak_memory_mb']:.0f} MB on the {many['linear_solver']} path; time grows "
              f"{long / short:.1f}-fold and memory "
              f"{many['peak_memory_mb'] / few['peak_memory_mb']:.1f}-fold\n"
              f"  {runs.profile(many)}", flush=True)


def model_paths(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        scaling.compare_paths(titled(name, settings), programs, MODELS / f"{name}.toml", folder,
                              *settings)


def large_rubber(programs: Path, folder: Path) -> None:
    seconds, summary = runs.stickslip(programs, MODELS / "rubber.toml", folder,
                                      "mesh.parameters.n=29")
    print(f"rubber, {summary['unknowns']} unknowns: {seconds:.0f} s and "
          f"{summary['peak_memory_mb']:.0f} MB on the {summary['linear_solver']} path, "
          f"{summary['newton_iterations']} Newton and {summary['linear_iterations']} linear "
          f"iterations\n  {runs.profile(summary)}", flush=True)


def contact_memory(programs: Path, folder: Path) -> None:
    shutil.copy(MODELS / "fault.geo", folder)
    (folder / "fault.toml").write_text(
        (MODELS / "fault.toml").read_text().replace("n = 32", "n = 96"))
    for ranks in 1, 4, 16:
        held = json.loads(subprocess.check_output(
            [*runs.mpirun(ranks), str(programs / "contact_unit"), "fault.toml"], cwd=folder))
        print(f"fault, {held['points']} contact points, {ranks} ranks: a rank has at most "
              f"{held['own_mb']:.1f} MB for its own points, and {held['alike_mb']:.1f} MB of faces",
              flush=True)


def memory_of_ranks(launcher: int) -> list[float]:
    """In MB; none if one of them has just ended."""
    try:
        ranks = Path(f"/proc/{launcher}/task/{launcher}/children").read_text().split()
        return [int(Path(f"/proc/{rank}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
                for rank in ranks]
    except (OSError, IndexError):
        return []


def many_ranks(programs: Path, folder: Path) -> None:
    """The large fault in one increment, with each rank's memory read five times a second."""
    ranks = 16
    for name in "fault.toml", "fault.geo":
        shutil.copy(MODELS / name, folder)
    case = ["fault.toml", "--set", "mesh.parameters.n=192", "--set", "inject.increments=1"]
    program = str(programs / "stickslip")
    runs.timed([program, "partition", *case, "-n", str(ranks)], folder)
    worst = 0.0
    with subprocess.Popen([*runs.mpirun(ranks), program, "run", *case], cwd=folder,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            sizes = memory_of_ranks(process.pid)
            # The ranks load and unload their libraries at different times.
            if len(sizes) == ranks and min(sizes) > 150:
                worst = max(worst, max(sizes) * ranks / sum(sizes))
            time.sleep(0.2)
    if process.returncode != 0:
        sys.exit(f"The run failed with exit code {process.returncode}.")
    summary = Result(folder / "fault.out").summary
    mean = summary["peak_memory_mb"] / ranks
    print(f"fault, {summary['unknowns']} unknowns, {ranks} ranks: {mean:.0f} MB a rank; the "
          f"largest peak is {summary['largest_rank_memory_mb'] / mean:.2f} of the mean, and at any "
          f"time the largest rank has at most {worst:.2f} of the mean\n"
          f"  {summary['newton_iterations']} Newton iterations, {summary['linear_iterations']} "
          f"V-cycles; {runs.profile(summary)}", flush=True)
