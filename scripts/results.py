"""Runs examples and reads their results, for the scripts that draw them."""

from __future__ import annotations

import argparse
import io
import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any, Callable, Mapping

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("STICKSLIP_BUILD_DIR", ROOT / "build"))
sys.path.append(str(BUILD / "python"))
import stickslip as stickslip  # noqa: E402

Array = NDArray[Any]
# By VTK's type: the corners of the faces of a solid cell, and of a plane cell itself.
FACES = {
    kind: [[int(corner) for corner in face] for face in faces.split()]
    for kinds, faces in [
        ((3, 21), "01"), ((5, 22), "012"), ((9, 23, 28), "0123"), ((10, 24), "013 123 203 021"),
        ((12, 25, 29), "0473 1265 0154 3762 0321 4567"), ((14,), "0321 014 124 234 304"),
        ((13, 26, 32, 73), "012 354 0341 1452 2530")]
    for kind in kinds}


def read_table(file: Path) -> Array:
    return stickslip.read_table(file).records


class Frame:
    """The state nearest to `time` in a series. Of solid cells it keeps the outer faces."""

    def __init__(self, frames: Mapping[float, Path], time: float = np.inf) -> None:
        time = min(time, max(frames))
        self.time = min(frames, key=lambda written: abs(written - time))
        self.fields = stickslip.read_fields(frames[self.time])
        self.points = self.fields.points
        faces = [cell[face] for cell, kind in zip(self.fields.cells, self.fields.cell_types)
                 for face in FACES[kind]]
        uses = Counter(frozenset(face) for face in faces)
        self.corners = [face for face in faces if uses[frozenset(face)] == 1]

    def __getitem__(self, name: str) -> Array:
        return self.fields[name]

    def draw(self, axes: Any, values: Array, label: str, magnify: float = 0, **style: Any) -> Any:
        """Colours each cell by the mean of `values` at its corners."""
        places = (self.points + magnify * self["displacement"])[:, :2]
        style = {"edgecolor": "face", "linewidth": 0.3, **style}
        cells = PolyCollection([places[corners] for corners in self.corners], **style)
        cells.set_array([values[corners].mean() for corners in self.corners])
        axes.add_collection(cells)
        axes.autoscale()
        axes.set_aspect("equal")
        axes.figure.colorbar(cells, ax=axes, label=label, shrink=0.7)
        return cells


class Result:
    """What `stickslip run` wrote for one case."""

    def __init__(self, case: Path, folder: Path) -> None:
        self.folder = folder
        self.parameters = tomllib.loads(case.read_text()).get("parameters", {})
        self.loaded = stickslip.Result(folder)
        self.history = self.loaded.history.records

    def end_of(self, step: str) -> Any:
        return self.history[self.history["step"] == step][-1]

    def points(self, contact: str, step: str) -> Array:
        return np.sort(read_table(self.folder / "contact" / f"{contact}.{step}.csv"), order="x")

    def frame(self, series: str = "solution", time: float = np.inf) -> Frame:
        return Frame(self.loaded.frames(series), time)


class Runner:
    """Solves examples into `folder`. Results that are there already are used again."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder

    def __call__(self, example: str, *overrides: str, case: str = "case") -> Result:
        file = ROOT / "examples" / example / f"{case}.toml"
        folder = self.folder / "-".join([example, case, *overrides])
        if not (folder / "summary.json").exists():
            settings = [f"--set={assignment}" for assignment in overrides]
            command = [str(self.program), "run", str(file), "-o", str(folder), *settings]
            code = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
            if code not in (0, 3):  # some examples end at their friction limit
                raise SystemExit(code)
        return Result(file, folder)


def picture_of(figure: Figure, dpi: int = 100) -> Any:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi)
    return Image.open(buffer).convert("RGB")


def save(figure: Figure, file: Path) -> None:
    """Writes a PNG with a palette, which keeps the repository small."""
    file.parent.mkdir(parents=True, exist_ok=True)
    picture_of(figure).quantize(
        128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, optimize=True)


def draw_pictures(purpose: str, pictures: Mapping[str, Callable[[Figure, Runner], None]]) -> None:
    """The command line of a script that draws the pictures of these examples."""
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/stickslip")
    parser.add_argument("--results", type=Path, help="a folder to keep and reuse the runs in")
    args = parser.parse_args()
    if unknown := set(args.names) - set(pictures):
        parser.error(f"no picture for {', '.join(unknown)}; choose from {', '.join(pictures)}")
    with tempfile.TemporaryDirectory() as scratch:
        run = Runner(args.program, args.results or Path(scratch))
        for name in args.names or pictures:
            figure = Figure(layout="constrained")
            pictures[name](figure, run)
            on_front_page = name == "cattaneo_mindlin"
            save(figure, ROOT / ("docs/images/stick-zone.png" if on_front_page
                                 else f"examples/{name}/result.png"))
