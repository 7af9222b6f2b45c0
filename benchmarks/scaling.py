"""Measures how the multigrid path scales with the model and the ranks, and the choice of path."""

from __future__ import annotations

import contextlib
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from stickslip import Result

import runs
import sphere_case as sphere

NO_EQUILIBRIUM = 3
# Times that differ by more are taken again.
NOISE = 1.2


def cycles_for_one_system(programs: Path, folder: Path, size: str) -> int:
    sphere.write(sphere.build_mesh(size), [1, 1], folder)
    result = one_system(programs, folder, runs.CORES)
    print(f"{result['unknowns']} unknowns: {result['cycles']} V-cycles for 1e-8 in "
          f"{result['krylov_seconds']} s, after {result['hierarchy_seconds']} s for the hierarchy"
          f"\n  {result['sites']} contact points; {traffic(result)}", flush=True)
    return int(result["cycles"])


def one_system(programs: Path, folder: Path, count: int) -> Any:
    runs.timed([*runs.mpirun(count), str(programs / "multigrid_unit"), "case.toml"], folder)
    return json.loads((folder / "log.txt").read_text())


def traffic(result: Any) -> str:
    messages, kilobytes = np.array(result["messages"]), np.array(result["bytes"]) / 1e3
    return (f"in a GMRES iteration {result['reductions']:.1f} reductions, and a rank sends "
            f"{messages.mean():.0f} messages and {kilobytes.mean():.0f} kB, at most "
            f"{messages.max():.0f} and {kilobytes.max():.0f} kB")


def whole_run(programs: Path, folder: Path, size: str, ranks: int = runs.CORES) -> dict[str, Any]:
    """The summary, with the whole process's time as its `wall_seconds`."""
    sphere.write(sphere.build_mesh(size), [1, 1], folder)
    seconds, summary = runs.stickslip(programs, folder / "case.toml", folder,
                                      "solver.linear=multigrid", ranks=ranks)
    if summary["linear_solver"] != "multigrid":
        sys.exit("The multigrid path gave up.")
    megabytes = summary["peak_memory_mb"]
    print(f"{summary['unknowns']} unknowns, {ranks} ranks: {seconds:.1f} s, {megabytes:.0f} MB, "
          f"largest rank {summary['largest_rank_memory_mb'] * ranks / megabytes:.2f} of the mean, "
          f"{summary['newton_iterations']} Newton iterations, {summary['linear_iterations']} "
          f"V-cycles\n  {runs.profile(summary)}", flush=True)
    return summary | {"wall_seconds": seconds}


def multigrid(programs: Path, folder: Path) -> None:
    for size in "medium", "large":
        cycles_for_one_system(programs, folder, size)
    one, two = (whole_run(programs, folder, "large", count)["wall_seconds"] for count in (1, 2))
    print(f"two ranks are {one / two:.2f} times as fast as one")


def huge(programs: Path, folder: Path) -> None:
    few, many = (cycles_for_one_system(programs, folder, size) for size in ("modest", "huge"))
    print(f"the V-cycles grow {many / few:.2f} times")
    summaries = [whole_run(programs, folder, size) for size in ("large", "huge")]
    times = [s["wall_seconds"] / s["unknowns"] / s["newton_iterations"] for s in summaries]
    memory = [s["peak_memory_mb"] / s["unknowns"] for s in summaries]
    print(f"time for an unknown and Newton iteration grows {times[1] / times[0]:.2f} times, and "
          f"memory for an unknown {memory[1] / memory[0]:.2f} times")


def vast(programs: Path, folder: Path) -> None:
    whole_run(programs, folder, "vast")


def injection(programs: Path, folder: Path) -> None:
    iterations = []
    for cells in 16, 32:
        seconds, summary = runs.stickslip(programs, runs.ROOT / "examples/injection/case.toml",
                                          folder, f"cells={cells}", "solver.linear=multigrid")
        iterations.append(summary["linear_iterations"])
        print(f"injection: {summary['unknowns']} unknowns, {summary['newton_iterations']} Newton "
              f"and {iterations[-1]} linear iterations, {seconds:.0f} s, "
              f"{summary['peak_memory_mb']:.0f} MB\n  {runs.profile(summary)}", flush=True)
    print(f"the linear iterations grow {iterations[1] / iterations[0]:.2f} times")


def ranks(programs: Path, folder: Path) -> None:
    summaries: list[dict[str, Any]] = []
    for count in 2, 4, 8, 16:
        summaries.append(whole_run(programs, folder, "medium", count))
        first, last = summaries[0], summaries[-1]
        miss = max(abs(last["final"][name] / first["final"][name] - 1)
                   for name in ("top.fx", "top.fz", "tip.dissipation"))
        print(f"  V-cycles {last['linear_iterations'] / first['linear_iterations']:.2f} of those "
              f"on 2 ranks, and the answers differ by {miss:.0e}\n"
              f"  {traffic(one_system(programs, folder, count))}", flush=True)
        if miss > 1e-7:
            sys.exit("The answers differ.")


def compare_paths(title: str, programs: Path, case: Path, folder: Path, *settings: str) -> None:
    """A path is stopped when it has taken as long as the best before it. A run of under a second
    is passed over, and so is a path that refuses the case or fails on it."""
    def run(path: str, limit: float | None = None) -> float:
        start = time.perf_counter()
        try:
            runs.stickslip(programs, case, folder, "output.fields=none", *settings,
                           f"solver.linear={path}", limit=limit)
        except runs.Failure as failure:
            if failure.exit_code != NO_EQUILIBRIUM:
                raise
        return time.perf_counter() - start

    chosen = run("auto")
    summary = Result(folder / "out").summary
    if summary["wall_seconds"] < 1:
        return
    times = {"auto": chosen}
    for path in "condensed", "direct", "multigrid":
        with contextlib.suppress(TimeoutError, runs.Failure):
            times[path] = run(path, min(times.values()))
    best = min(times, key=lambda path: times[path])
    if chosen > NOISE * times[best]:
        for path in (runs.REPEATS - 1) * ["auto", best]:
            times[path] = min(times[path], run(path))
    print(f"{title}, {summary['unknowns']} unknowns: {summary['linear_solver']} is chosen and "
          f"takes {times['auto']:.1f} s, {times['auto'] / min(times.values()):.2f} times as long "
          f"as the best, {min(times, key=lambda path: times[path])}", flush=True)


def paths(programs: Path, folder: Path) -> None:
    for size, steps in ("small", [5, 12]), ("medium", [5, 12]), ("medium", [1, 1]), \
            ("large", [1, 1]):
        sphere.write(sphere.build_mesh(size), steps, folder)
        compare_paths(f"{size}, {sum(steps)} increments", programs, folder / "case.toml", folder)


def example_paths(programs: Path, folder: Path) -> None:
    for case in sorted(runs.ROOT.glob("examples/*/case.toml")):
        if case.parent.name != "rigid_statics":  # a hold file
            compare_paths(case.parent.name, programs, case, folder)
