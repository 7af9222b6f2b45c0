#!/usr/bin/python3
"""Solve the benchmark examples and draw the pictures on their pages."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from scipy.special import ellipe, ellipk

from results import Array, Result, Runner, draw_pictures

STICK, SLIP, OPEN = "#2166ac", "#e6781e", "#c8c8c8"
LINE = {"color": "black", "linewidth": 0.9}
EDGES: dict[str, Any] = {"edgecolor": "#303030", "linewidth": 0.3}


def panels(figure: Figure, *labels: tuple[str, str]) -> Any:
    figure.set_size_inches(9 if len(labels) > 1 else 6, 3.6)
    axes = figure.subplots(1, len(labels), squeeze=False)[0]
    for panel, (across, up) in zip(axes, labels):
        panel.set(xlabel=across, ylabel=up)
    return axes if len(labels) > 1 else axes[0]


def ellipse(x: Array, radius: float = 1) -> Array:
    return np.asarray(np.sqrt(np.maximum(radius**2 - x**2, 0)))


def hertz(result: Result, strip: bool = False) -> tuple[float, float]:
    """The contact radius and peak pressure of two bodies of the case's material."""
    given = result.parameters
    load, modulus = given["load"], given["young"] / (2 * (1 - given["poisson"] ** 2))
    if strip:
        a = (4 * load * given["radius"] / (np.pi * modulus)) ** 0.5
        return a, 2 * load / (np.pi * a)
    a = (3 * load * given["radius"] / (4 * modulus)) ** (1 / 3)
    return a, 3 * load / (2 * np.pi * a**2)


def by_status(axes: Any, points: Any, x: Array, y: Array, size: float = 12) -> None:
    for status, (name, colour) in enumerate([("open", OPEN), ("stick", STICK), ("slip", SLIP)]):
        chosen = points["contact_status"] == status
        if chosen.any():
            axes.scatter(x[chosen], y[chosen], s=size, color=colour, label=name, linewidths=0)


def pressure_profile(axes: Any, points: Array, a: float, peak: float, label: str) -> None:
    r = np.linspace(0, 1.2, 400)
    axes.plot(r, ellipse(r), label="Hertz", **LINE)
    distance = np.hypot(points["x"], points["y"] if label == "hexahedra" else 0) / a
    axes.plot(distance, points["contact_pressure"] / peak, ".", color=STICK, ms=4, label=label)
    axes.set_xlim(0, 1.2)
    axes.legend()


def shear_profiles(axes: Any, result: Result, strip: bool) -> None:
    a, peak = hertz(result, strip)
    x = np.linspace(-1.15, 1.15, 1200)
    axes.plot(x, ellipse(x), ":", label=r"$\mu p$", **LINE)
    for percent in 30, 60, 90:
        c = (1 - percent / 100) ** (1 / 2 if strip else 1 / 3)
        points = result.points("tip", f"shear_{percent}")
        points = points if strip else points[np.abs(points["y"]) < 1e-9]
        axes.plot(x, ellipse(x) - ellipse(x, c), label="closed form", **LINE)
        shear = -points["shear_x"] / (result.parameters["friction"] * peak)
        by_status(axes, points, points["x"] / a, shear, 18)
        axes.text(0, 1.04 - c, f"{percent} %", ha="center", fontsize=9)
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(handles[:5], labels[:5], fontsize=8, ncols=5, loc="upper center",
                columnspacing=0.8, handletextpad=0.4, frameon=False)
    axes.set(xlim=(-1.15, 1.15), ylim=(-0.03, 1.17))


def status_map(axes: Any, points: Array, a: float, c: float, size: float) -> None:
    by_status(axes, points, points["x"] / a, points["y"] / a, size)
    for radius in 1, c:
        axes.add_patch(Circle((0, 0), radius, fill=False, **LINE))
    axes.set(aspect="equal", xlim=(-1.15, 1.15), ylim=(-1.15, 1.15))


def stress_map(figure: Figure, result: Result, unit: str = "mm", **style: Any) -> Any:
    axes = panels(figure, (f"x ({unit})", f"y ({unit})"))
    frame = result.frame()
    frame.draw(axes, frame["von_mises"], f"von Mises stress ({'Pa' if unit == 'm' else 'MPa'})",
               **style)
    return axes


def cattaneo_mindlin(figure: Figure, run: Runner) -> None:
    result = run("cattaneo_mindlin")
    plan, profile = panels(figure, ("x / a", "y / a"), ("x / a", r"shear / $\mu p_0$"))
    figure.set_size_inches(9, 4.2)
    half = result.points("tip", "shear_60")
    mirrored = half.copy()
    mirrored["y"] *= -1
    status_map(plan, np.concatenate([half, mirrored]), hertz(result)[0], 0.4 ** (1 / 3), 16)
    plan.set_title(r"Contact points at $Q = 0.6\,\mu P$; circles: closed form", fontsize=10)
    shear_profiles(profile, result, False)
    profile.set_title(r"Shear along y = 0 as $Q / \mu P$ grows", fontsize=10)


def cattaneo_cylinder(figure: Figure, run: Runner) -> None:
    axes = panels(figure, ("x / a", r"shear / $\mu p_0$"))
    shear_profiles(axes, run("cattaneo_cylinder"), True)


def hertz_sphere(figure: Figure, run: Runner) -> None:
    label = ("r / a", "pressure / $p_0$")
    models = [("case", "hexahedra"), ("axisymmetric", "axisymmetric")]
    for axes, (case, name) in zip(panels(figure, label, label), models):
        result = run("hertz_sphere", case=case)
        pressure_profile(axes, result.points("tip", "press"), *hertz(result), name)


def hertz_cylinder(figure: Figure, run: Runner) -> None:
    result = run("hertz_cylinder")
    profile, section = panels(figure, ("x / a", "pressure / $p_0$"), ("x (mm)", "y (mm)"))
    pressure_profile(profile, result.points("tip", "press"), *hertz(result, True), "computed")
    frame = result.frame()
    frame.draw(section, frame["von_mises"], "von Mises stress (MPa)")
    section.set(xlim=(0, 3), ylim=(-2, 2))


def mindlin_cycle(figure: Figure, run: Runner) -> None:
    history = run("mindlin_cycle").history
    loop, loss = panels(figure, ("shift of the grip (µm)", "Q (N)"), ("Q (N)", "dissipated (µJ)"))
    loop.plot(1e3 * history["grip.x"], 2 * history["grip.fx"], ".-", color=STICK, lw=0.8)
    loss.plot(2 * history["grip.fx"], 2e3 * history["tip.dissipation"], ".-", color=SLIP, lw=0.8)


def fretting(figure: Figure, run: Runner) -> None:
    result = run("fretting")
    a, peak = hertz(result, True)
    bound = result.parameters["friction"] * peak
    c, e = (1 - result.parameters["push"]) ** 0.5, -result.parameters["tension"] / (4 * bound)
    axes = panels(figure, ("x / a", r"shear / $\mu p_0$"))
    x, points = np.linspace(-1.2, 1.2, 1200), result.points("tip", "fret")
    axes.plot(x, ellipse(x) - ellipse(x - e, c), label="Nowell and Hills", **LINE)
    by_status(axes, points, points["x"] / a, points["shear_x"] / bound)
    axes.legend(fontsize=8)


def torsion(figure: Figure, run: Runner) -> None:
    result = run("torsion")
    given, history = result.parameters, result.history
    a = hertz(result)[0] / 2 ** (1 / 3)  # the plane is rigid
    limit, shear_modulus = given["friction"] * given["load"], given["young"] / 2
    shear_modulus /= 1 + given["poisson"]
    plan, curve = panels(figure, ("x / a", "y / a"), (r"twist $\beta a^2 G / \mu P$", "M / μPa"))
    status_map(plan, result.points("tip", "stick_50"), a, 0.5, 60)
    c = np.linspace(1, 1e-4, 4000)
    moment = 4 / np.pi * np.cumsum(c**2 * ellipe(1 - c**2)) / len(c)
    curve.plot(0.75 / np.pi * (ellipk(1 - c**2) - ellipe(1 - c**2)), moment, label="Lubkin", **LINE)
    curve.plot(history["grip.rz"] * a**2 * shear_modulus / limit, history["grip.mz"] / (limit * a),
               "o", color=STICK, ms=4, label="computed")
    curve.set_xlim(0, 0.6)
    curve.legend()


def patch(figure: Figure, run: Runner) -> None:
    frame = run("patch", case="plane").frame()
    axes = panels(figure, ("x (mm)", "y (mm)"))
    frame.draw(axes, frame["stress"][:, 1], "stress yy (MPa)", 2000, **EDGES).set_clim(-11, -9)


def patch_shear(figure: Figure, run: Runner) -> None:
    frame = run("patch_shear").frame("contact")
    axes = panels(figure, ("x (mm)", "y (mm)"))
    shear = -frame["shear_traction"][:, 0]
    frame.draw(axes, shear, "shear traction (MPa)", **EDGES).set_clim(1.9, 2.1)


def sled(figure: Figure, run: Runner) -> None:
    axes = panels(figure, ("fx on the block (N)", "fy (N)"))
    for heading in range(0, 360, 40):
        result = run("sled", f"heading={heading}", "output.fields='none'")
        last = result.history[-1]
        axes.plot([0, last["track.fx"]], [0, last["track.fy"]], "o-", color=SLIP, markevery=[1])
    limit = result.parameters["friction"] * result.parameters["load"]
    axes.add_patch(Circle((0, 0), limit, fill=False, **LINE))
    axes.set(aspect="equal", title="Nine headings, and the circle of radius μP")


def path(figure: Figure, run: Runner) -> None:
    history = run("path").history
    loop, loss = panels(figure, ("x (mm)", "pull (N)"), ("x (mm)", "dissipated (N mm)"))
    loop.plot(history["grip.x"], history["grip.fx"], ".-", color=STICK)
    loss.plot(history["grip.x"], history["track.dissipation"], ".-", color=SLIP)


def incline(figure: Figure, run: Runner) -> None:
    result = run("incline")
    rows = result.history[result.history["step"] == "tilt"]
    axes = panels(figure, ("tilt (degrees)", "share of the contact that slips"))
    axes.plot((rows["time"] - 1) * result.parameters["tilt"],
              rows["seat.slip_area"] / rows["seat.area"], ".-", color=SLIP, label="computed")
    axes.axvline(np.degrees(np.arctan(result.parameters["friction"])), label="atan μ", **LINE)
    axes.legend()


def wedge(figure: Figure, run: Runner) -> None:
    stress_map(figure, run("wedge"), **EDGES)


def arch(figure: Figure, run: Runner) -> None:
    frame = run("arch", "slenderness=0.109").frame()
    axes = panels(figure, ("x (m)", "y (m)"))
    figure.set_size_inches(8, 3.8)
    frame.draw(axes, frame["von_mises"] / 1e6, "von Mises stress (MPa)", 50, cmap="YlOrBr",
               **EDGES)


def traction_limit(figure: Figure, run: Runner) -> None:
    history = run("traction_limit").history
    rows = history[history["time"] >= 1]
    axes = panels(figure, ("push (N)", "normal force (N)"))
    for foot, colour in ("rear", SLIP), ("front", STICK):
        axes.plot(rows["rear.fx"] + rows["front.fx"], rows[f"{foot}.fy"], ".-", color=colour,
                  label=foot)
    axes.axvline(1.2 * 0.5 * 9.81, label="μmg", **LINE)
    axes.legend()


def greco_plate(figure: Figure, run: Runner) -> None:
    result = run("greco_plate")
    points, frame = result.points("base", "load"), result.frame()
    slip, pressure = panels(figure, ("x (mm)", "ux (µm)"), ("x (mm)", "pressure (MPa)"))
    base = frame.points[:, 1] == 0
    shift = 1e3 * frame["displacement"][base, 0][np.argsort(frame.points[base, 0])]
    slip.plot([0, 1.25, 5, 7.5, 11.25], [28.6, 27.2, 22.8, 19.8, 15.0], "o", color="black",
              mfc="none", ms=8, label="SSNV128")
    by_status(slip, points, points["x"], shift, 18)
    by_status(pressure, points, points["x"], points["contact_pressure"], 18)
    slip.legend()


def roller(figure: Figure, run: Runner) -> None:
    smooth, rough = panels(figure, ("x / 6.21 mm", "pressure / 3585 MPa"),
                           ("x (mm)", "shear at μ = 0.1 (MPa)"))
    pressure_profile(smooth, run("roller").points("tip", "load"), 6.21, 3585, "μ = 0")
    points = run("roller", "friction=0.1").points("tip", "load")
    by_status(rough, points, points["x"], points["shear_x"], 18)
    rough.legend()


def rounded_punch(figure: Figure, run: Runner) -> None:
    result = run("rounded_punch")
    section, profile = panels(figure, ("r (mm)", "y (mm)"), ("r (mm)", "pressure (MPa)"))
    frame, points = result.frame(), result.points("seat", "load")
    frame.draw(section, frame["von_mises"], "von Mises stress (MPa)").set_clim(0, 300)
    section.set(xlim=(0, 70), ylim=(-40, 30))
    by_status(profile, points, points["x"], points["contact_pressure"])
    profile.legend()


PICTURES = {draw.__name__: draw for draw in (
    patch, patch_shear, sled, path, hertz_sphere, hertz_cylinder, cattaneo_mindlin,
    cattaneo_cylinder, mindlin_cycle, fretting, torsion, incline, wedge, arch, traction_limit,
    greco_plate, roller, rounded_punch)}


if __name__ == "__main__":
    draw_pictures(__doc__, PICTURES)
