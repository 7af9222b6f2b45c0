#!/usr/bin/python3
"""Solve the examples that wear, and draw the pictures on their pages."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from plot_benchmarks import SLIP, STICK
from results import Runner, draw_pictures, stickslip


def fretting_life(figure: Figure, run: Runner) -> None:
    result = run("fretting_life")
    figure.set_size_inches(11, 3.3)
    pressure, scar, life = figure.subplots(1, 3, sharex=True)
    for cycle in 1, 10000, 200000:
        points = result.points("pad", "back" if cycle == 1 else f"back.{cycle}")
        pressure.plot(points["x"], points["contact_pressure"], label=f"cycle {cycle:,}")
        scar.plot(points["x"], -1e3 * points["wear_depth_b"])
    pressure.set(xlim=(-0.7, 0.7), xlabel="x (mm)", ylabel="pressure (MPa)")
    pressure.legend(fontsize=8)
    scar.set(xlabel="x (mm)", ylabel="the strip's surface (µm)")

    fatigue = stickslip.read_fields(result.folder / "fatigue.vtu")
    places, cycles = fatigue.points, fatigue["crack.cycles"]
    judged = np.flatnonzero((np.abs(places[:, 1]) < 1e-9) & (cycles < 1e30))
    judged = judged[np.argsort(places[judged, 0])]
    life.semilogy(places[judged, 0], cycles[judged], color=SLIP)
    life.set(ylim=(1e4, 1e8), xlabel="x (mm)", ylabel="cycles to a crack, 25 µm deep")


def worn_joint(figure: Figure, run: Runner) -> None:
    result = run("worn_joint")
    figure.set_size_inches(9, 3.3)
    preload, scar = figure.subplots(1, 2)
    rows = result.history[(result.history["step"] == "forward")
                          & (result.history["increment"] == 2)]
    preload.plot(rows["cycle"], 2e-3 * rows["screw.force"], ".-", color=STICK)
    preload.set(xlabel="cycle (dots are computed)", ylabel="the bolt's force (kN)")
    frame = result.frame("contact")
    plates = frame.fields.cell_data["contact"] == 0
    frame.corners = [corners for corners, is_shown in zip(frame.corners, plates) if is_shown]
    frame.draw(scar, 1e3 * frame["wear_depth"], "wear of both plates (µm)", cmap="magma_r")
    scar.set(xlabel="x (mm)", ylabel="y (mm)")


PICTURES = {draw.__name__: draw for draw in (fretting_life, worn_joint)}

if __name__ == "__main__":
    draw_pictures(__doc__, PICTURES)
