#!/usr/bin/python3
"""Solve the examples of faults and seals under pressure, and draw the pictures on their pages."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from plot_benchmarks import SLIP, STICK
from results import Result, Runner, draw_pictures, read_table

DAY = 86400


def draw_fault(figure: Figure, result: Result, axis: str, unit: str, seconds: float) -> None:
    figure.set_size_inches(9, 3.3)
    slip, rate = figure.subplots(1, 2)
    quake = read_table(result.folder / "events.csv")
    spacing = result.history["fault.max_slip"][-1] / 60
    drawn = 0.0
    for row in result.history:
        is_seismic = np.any((quake["start"] <= row["time"]) & (row["time"] <= quake["end"]))
        if row["fault.max_slip"] < drawn + spacing * (2 if is_seismic else 0.5):
            continue
        drawn = row["fault.max_slip"]
        points = result.points("fault", f"{row['step']}.i{int(row['increment']):04}")
        points = points[np.argsort(points[axis])]
        slip.plot(points[axis], 1e3 * points["accumulated_slip"], linewidth=0.7,
                  color=SLIP if is_seismic else STICK)
    slip.set(xlabel=f"{axis} (m)", ylabel="slip (mm); blue is creep")
    rate.semilogy(result.history["time"] / seconds, result.history["fault.max_slip_rate"],
                  color=STICK)
    rate.set(xlabel=unit, ylabel="greatest slip rate (m/s)")


def induced_rupture(figure: Figure, run: Runner) -> None:
    draw_fault(figure, run("induced_rupture", "output.contact=increment"), "x", "days", DAY)


def depleted_reservoir(figure: Figure, run: Runner) -> None:
    result = run("depleted_reservoir", "output.contact=increment")
    draw_fault(figure, result, "y", "years", 365 * DAY)


def leaking_o_ring(figure: Figure, run: Runner) -> None:
    result = run("leaking_o_ring")
    figure.set_size_inches(9, 3.3)
    ring, force = figure.subplots(1, 2)
    rows = result.history[result.history["step"] == "pressurise"]
    sealed = rows[rows["seal.leaks"] == 0]
    frame = result.frame("solution", sealed["time"][-1])
    frame.draw(ring, frame["von_mises"], "von Mises stress (MPa)", magnify=1, clim=(0, 1))
    ring.set(xlabel="r (mm)", ylabel="y (mm)")
    force.plot(rows["seal.penetration"], rows["seal.normal_force"], color=STICK)
    force.set(xlabel="the fluid's pressure (MPa)", ylabel="force on the lid (N)")
    force.axvline(sealed["seal.penetration"][-1], color=SLIP, label="it leaks")
    force.legend()


PICTURES = {draw.__name__: draw for draw in (induced_rupture, depleted_reservoir, leaking_o_ring)}

if __name__ == "__main__":
    draw_pictures(__doc__, PICTURES)
