#!/usr/bin/python3
"""Draw the pictures of the rigid hold test and the gripper."""

from __future__ import annotations

import subprocess
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

from plot_benchmarks import LINE, SLIP, STICK
from results import ROOT, Runner, draw_pictures, read_table, stickslip


def sweep(run: Runner, file: str, *arguments: str) -> tuple[Any, Any]:
    """The table and the summary."""
    folder = run.folder / "-".join([file, *arguments]).replace("/", "-")
    subprocess.run([str(run.program), "sweep", str(ROOT / "examples" / file), "-o", str(folder),
                    "--resume", *arguments], stdout=subprocess.DEVNULL, check=True)
    result = stickslip.Sweep(folder)
    return result.members.records, result.summary


def rigid_statics(figure: Figure, run: Runner) -> None:
    figure.set_size_inches(9, 3.6)
    slope, surface = figure.subplots(1, 2)
    for edges, colour in (4, SLIP), (8, STICK):
        rows, _ = sweep(run, "rigid_statics/slope.toml", "--vary=heading=0:90:37",
                        f"--set=edges={edges}")
        slope.plot(rows["heading"], 0.5 * rows["min_friction_scale"], ".-", color=colour,
                   label=f"{edges} edges")
    slope.axhline(0.4, label="tan α", **LINE)
    slope.set(xlabel="fall line, from the first edge (degrees)", ylabel="least friction")
    slope.legend(fontsize=8)

    rows = read_table(run("torsion", case="disc").folder / "limit_surface.csv")
    rows = rows[rows["step"] == "press"]
    unit = rows["force"].max()
    surface.plot(rows["force"] / unit, rows["torque"] / unit, ".-", color=STICK,
                 label="from the pressures under a disc")
    surface.plot(rows["force"] / unit, rows["ellipse_torque"] / unit, label="ellipse", **LINE)
    surface.set(xlabel="force / μP", ylabel="torque / μPa")
    surface.legend(fontsize=8)


def gripper(figure: Figure, run: Runner) -> None:
    figure.set_size_inches(11, 3.6)
    risk, sizing, traction = figure.subplots(1, 3)
    needed = 0.75 * (9.81 + 5) / 2
    clamps, frictions = np.linspace(10.7, 15.3), np.linspace(0.28, 0.72)
    risk.plot(clamps, 100 * norm.cdf(needed / clamps, 0.5, 0.05), label="closed form", **LINE)
    sizing.plot(frictions, 1.5 * needed / frictions, label="closed form", **LINE)
    for file, label, colour, marker, shift in (("hold", "rigid", STICK, "o", -0.05),
                                               ("case", "finite elements", SLIP, "x", 0.05)):
        path = f"gripper/{file}.toml"
        groups = sweep(run, path, "--vary=friction=normal(0.5,0.05)", "--vary=clamp=11:15:5",
                       "--samples=200")[1]["groups"]
        slip = 100 * np.array([group["slip_probability"] for group in groups])
        bounds = 100 * np.array([group["slip_interval"] for group in groups])
        risk.errorbar([group["values"]["clamp"] + shift for group in groups], slip,
                      np.abs(bounds.T - slip), fmt=marker, color=colour, label=label)
        groups = sweep(run, path, "--vary=friction=0.3:0.7:9", "--clamp=clamp",
                       "--safety-factor=1.5")[1]["groups"]
        sizing.plot([group["values"]["friction"] for group in groups],
                    [group["clamp_force"] for group in groups], marker, color=colour, label=label)
    bound = norm.ppf(0.05, 0.5, 0.05)
    sizing.axvline(bound, linestyle="--", label="95 % lower bound of μ", **LINE)
    risk.set(xlabel="clamp force (N)", ylabel="probability of slip (%)")
    sizing.set(xlabel="μ", ylabel="clamp force for a safety factor of 1.5 (N)")

    result = run("gripper", f"friction={bound}", f"clamp={1.5 * needed / bound}")
    points = np.sort(result.points("left", "lift"), order="y")
    traction.plot(1e3 * points["y"], bound * points["contact_pressure"] / 1e3, ".-", color=STICK,
                  label="μ × pressure")
    traction.plot(1e3 * points["y"], points["shear_y"] / 1e3, ".-", color=SLIP,
                  label="shear")
    traction.set(xlabel="height on the pad, as sized (mm)", ylabel="traction (kPa)")
    for axes in risk, sizing, traction:
        axes.legend(fontsize=8)


if __name__ == "__main__":
    draw_pictures(__doc__, {draw.__name__: draw for draw in (rigid_statics, gripper)})
