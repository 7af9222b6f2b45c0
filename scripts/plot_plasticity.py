#!/usr/bin/python3
"""Solve the examples that yield, and draw the pictures on their pages."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from plot_benchmarks import SLIP, STICK
from results import Runner, draw_pictures


def shakedown(figure: Figure, run: Runner) -> None:
    result = run("shakedown")
    figure.set_size_inches(9, 6)
    axes = figure.subplot_mosaic("AA;BC")
    frame = result.frame()
    frame.draw(axes["A"], frame["stress"][:, 0], "σxx (MPa)", cmap="RdBu_r", clim=(-200, 200))
    axes["A"].set(ylim=(-4, 0), xlabel="x (mm)", ylabel="y (mm)", title="With the roller lifted")
    middle = np.flatnonzero(np.abs(frame.points[:, 0] - 8) < 1e-6)
    middle = middle[np.argsort(frame.points[middle, 1])]
    for column, name, colour in (0, "along the track", STICK), (2, "across it", SLIP):
        axes["B"].plot(frame["stress"][middle, column], frame.points[middle, 1], label=name,
                       color=colour)
    axes["B"].set(ylim=(-3, 0), xlabel="residual stress at x = 8 (MPa)", ylabel="y (mm)")
    axes["B"].legend(fontsize=8)
    rows = result.history[result.history["step"] != "lift"]
    axes["C"].plot(rows["time"] - 1, rows["energy.plastic"], color=STICK)
    axes["C"].set(xlabel="passes", ylabel="plastic work (N mm/mm)")


def dovetail_sector(figure: Figure, run: Runner) -> None:
    result = run("dovetail_sector")
    figure.set_size_inches(11, 3.3)
    ring, working, stopped = figure.subplots(1, 3)
    frame = result.frame(time=result.end_of("work")["time"])
    frame.draw(working, frame["von_mises"], "von Mises stress (MPa)")
    working.set_title("At speed, with the gas force", fontsize=10)
    working.set(xlim=(-18, 18), ylim=(175, 205), xlabel="x (mm)")
    last = result.frame()
    last.draw(stopped, 100 * last["equivalent_plastic_strain"], "plastic strain (%)",
              cmap="magma_r")
    stopped.set(xlim=(-14, -4), ylim=(185, 195), xlabel="x (mm)")
    stopped.set_title("The left flank, stopped and cold", fontsize=10)
    meshed = frame.points[:, 0] + 1j * frame.points[:, 1]
    for k in range(28):
        turned = meshed * np.exp(2j * np.pi * k / 28)
        ring.tripcolor(turned.real, turned.imag, frame.corners, frame["temperature"],
                       cmap="YlOrRd", alpha=1 if k == 0 else 0.4)
    ring.figure.colorbar(ring.collections[0], ax=ring, label="temperature (K)", shrink=0.7)
    ring.set(aspect="equal", xlabel="x (mm)", ylabel="y (mm)")
    ring.set_title("The sector in its ring", fontsize=10)


def soil_slope(figure: Figure, run: Runner) -> None:
    frame = run("soil_slope").frame()
    figure.set_size_inches(8, 6)
    water, band = figure.subplots(2, 1)
    frame.draw(water, frame["pore_pressure"] / 1e3, "pore pressure (kPa)", cmap="YlGnBu")
    frame.draw(band, 100 * frame["equivalent_plastic_strain"], "plastic strain (%)",
               cmap="magma_r", clim=(0, 4))
    for axes in water, band:
        axes.set(xlabel="x (m)", ylabel="y (m)")


PICTURES = {draw.__name__: draw for draw in (shakedown, dovetail_sector, soil_slope)}

if __name__ == "__main__":
    draw_pictures(__doc__, PICTURES)
