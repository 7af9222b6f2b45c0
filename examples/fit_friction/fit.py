"""Finds the friction coefficient that made a hysteresis loop."""

from __future__ import annotations

import time
from pathlib import Path

import numpy as np
import stickslip
from scipy.optimize import minimize_scalar

HERE = Path(__file__).resolve().parent
measured = stickslip.read_table(HERE / "loop.csv")
# The rig adds a compliance and an offset of its own, which are fitted too.
rig = np.c_[measured["force"], np.ones_like(measured["force"])]

start = time.perf_counter()
simulation = stickslip.Simulation(HERE / "case.toml")
seconds: list[float] = []


def misfit(friction: float) -> float:
    history = simulation.reset({"friction": friction}).finish().history
    rest = measured["shift"] - np.interp(measured["time"], history["time"], history["grip.x"])
    seconds.append(time.perf_counter() - start)
    return float(np.linalg.lstsq(rig, rest, rcond=None)[1][0])


# The sphere did not slide, so the coefficient is above 240 N / 670 N.
best = minimize_scalar(misfit, bounds=(0.37, 1), method="bounded", options={"xatol": 1e-4})
later = (seconds[-1] - seconds[0]) / (best.nfev - 1)
print(f"friction = {best.x:.4f}, after {best.nfev} tries")
print(f"The first took {seconds[0]:.1f} s and each other {later:.2f} s, so twenty cost "
      f"{1 + 19 * later / seconds[0]:.1f} runs.")
