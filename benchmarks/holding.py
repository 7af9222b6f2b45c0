"""The hold call against SciPy, and a sweep against a single run. All times are CPU times."""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csc_matrix
from stickslip import Sweep

import runs

ROUNDS = 7


def ten_points() -> str:
    """A body on ten points of an oval, pushed and twisted within its friction."""
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False) + 0.1
    points = [[0.1 * np.cos(angle), 0.06 * np.sin(angle), 0.0] for angle in angles]
    return f"""gravity = [2.5, 1, -9.81]
body = [
  {{ name = "part", mass = 1, centre = [0.01, 0, 0.05], moment = [0, 0, 0.05] }},
  {{ name = "table", fixed = true, friction = 0.5 }},
]
contact = [{{ between = ["part", "table"], points = {json.dumps(points)}, normal = [0, 0, 1] }}]
"""


def hold(programs: Path, _folder: Path) -> None:
    """The two take turns, so that both meet the same load on the machine."""
    times = []
    for _ in range(ROUNDS):
        ours = json.loads(subprocess.run([programs / "hold_unit"], input=ten_points(), text=True,
                                         stdout=subprocess.PIPE, check=True).stdout)
        matrix = csc_matrix((ours["values"], ours["rows"], ours["starts"])).toarray()
        costs, loads = np.array(ours["costs"]), np.array(ours["loads"])
        start = time.thread_time()
        for _ in range(200):
            theirs = linprog(costs, A_eq=matrix, b_eq=loads)
        times.append([ours["call"], ours["report"], (time.thread_time() - start) / 200])
        if not np.isclose(theirs.fun, ours["objective"]):
            sys.exit("The least normal forces differ.")
    call, report, peer = 1e6 * np.median(times, axis=0)
    print(f"hold, {matrix.shape[0]} equations and {matrix.shape[1]} unknowns: {call:.0f} µs, "
          f"linprog {peer:.0f} µs; ratio {peer / call:.1f}\n"
          f"  the whole report takes {report:.0f} µs", flush=True)


def cpu_seconds(command: list[str], folder: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    runs.timed(command, folder)
    return spent() - before


def sweep(programs: Path, folder: Path) -> None:
    """On one rank. A single run goes before the sweep, and another after it."""
    program = str(programs / "stickslip")
    case = [str(runs.ROOT / "examples/cattaneo_mindlin/case.toml"), "-o", str(folder / "out")]
    single = cpu_seconds([program, "run", *case], folder)
    many = cpu_seconds([program, "sweep", *case, "--vary", "friction=0.1:0.6:100"], folder)
    single = (single + cpu_seconds([program, "run", *case], folder)) / 2
    summary = Sweep(folder / "out").summary
    if summary["slipped"] + summary["undecided"] > 0:
        sys.exit("Some members of the sweep did not converge.")
    print(f"sweep, {summary['members']} friction values on the demo: {many:.0f} s, one run "
          f"{single:.1f} s; ratio {many / single:.1f}", flush=True)
