"""What a run or a sweep has written into its folder."""

from __future__ import annotations

import html
import json
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from ._arrays import Fields, PathLike, Table, read_fields, read_table, read_text
from ._core import InputError


def _json(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(read_text(file)))
    except json.JSONDecodeError:
        raise InputError(f"{file}: it is cut off or damaged. Run the case again.") from None


def _frame(page: Path) -> str | None:
    """A frame keeps the page's styles from those of the notebook."""
    if not page.exists():
        return None
    return (f'<iframe sandbox srcdoc="{html.escape(read_text(page))}" '
            'style="width:100%;height:45em;border:0;background:white"></iframe>')


def _stamp(folder: Path) -> tuple[int, int] | None:
    """Tells a finished run from any other, also after it has been moved."""
    summary = folder / "summary.json"
    return (summary.stat().st_ino, summary.stat().st_mtime_ns) if summary.exists() else None


class Result:
    """A run's folder. Its parts are read when they are asked for. A notebook shows its report."""

    def __init__(self, folder: PathLike, owner: object = None) -> None:
        self._folder = Path(folder).absolute()
        self._stamp = _stamp(self._folder)
        self._owner = owner  # of a temporary folder
        self.summary: dict[str, Any] = {"status": "unfinished", "message": ""}
        if (self.folder / "summary.json").exists():
            self.summary = _json(self.folder / "summary.json")
        self.history: Table = read_table(self.folder / "history.csv")

    @property
    def folder(self) -> Path:
        """Where it is now. A later run into the same folder moves it to previous/."""
        for folder in self._folder, *self._folder.glob("previous/*"):
            if self._stamp in (None, _stamp(folder)):
                return folder
        raise InputError(f"{self._folder}: these results have been replaced or removed. Give each "
                         "run an output of its own.")

    @property
    def status(self) -> str:
        """"converged", "no_equilibrium" at a limit, "not_converged" or "interrupted".

        A run that is still going, or was killed, is "unfinished".
        """
        return str(self.summary["status"])

    @cached_property
    def events(self) -> Table:
        """The earthquakes, in a model with rate-and-state friction."""
        if not (self.folder / "events.csv").exists():
            raise InputError(f"{self.folder}: only a run with rate-and-state friction has events.")
        return read_table(self.folder / "events.csv")

    def contact(self, name: str, step: str | None = None, cycle: int | None = None) -> Table:
        """A contact's points at the end of a step. By default the last step, and its last cycle."""
        return self._table("contact", name, step, cycle)

    def path(self, name: str, step: str | None = None, cycle: int | None = None) -> Table:
        """The same for a [[path]]."""
        return self._table("paths", name, step, cycle)

    def fields(self, step: str | None = None, cycle: int | None = None) -> Fields:
        """The bodies at the end of a step."""
        time = self.history["time"][self._last_row(step, cycle)]
        frames = self.frames()
        if time not in frames:
            raise InputError(f"{self.folder}: the bodies were not written at time {time:g}. See "
                             "output.fields and output.cycles.")
        return read_fields(frames[time])

    def frames(self, series: str = "solution") -> dict[float, Path]:
        """The files of "solution" or of "contact" by their times, for `read_fields`."""
        if series not in ("solution", "contact"):
            raise InputError(f'there is no series "{series}", but "solution" and "contact".')
        index = self.folder / f"{series}.pvd"
        if not index.exists():
            return {}
        return {float(entry.attrib["timestep"]): index.parent / entry.attrib["file"]
                for entry in ElementTree.parse(index).iter("DataSet")}

    def _last_row(self, step: str | None, cycle: int | None) -> int:
        if not self.history:
            raise InputError(f"{self.folder}: the run has no increment.")
        steps = self.history["step"]
        step = steps[-1] if step is None else step
        rows = np.flatnonzero((steps == step) & (cycle is None or self.history["cycle"] == cycle))
        if len(rows) == 0:
            asked = f'step "{step}"' + ("" if cycle is None else f" with a cycle {cycle}")
            raise InputError(f"{self.folder}: the run has no {asked}. Its steps are "
                             f"{', '.join(dict.fromkeys(steps))}.")
        return int(rows[-1])

    def _table(self, kind: str, name: str, step: str | None, cycle: int | None) -> Table:
        row = self._last_row(step, cycle)
        step, cycle = self.history["step"][row], self.history["cycle"][row]
        stem = f"{name}.{step}" + ("" if cycle == 1 else f".{cycle}")
        file = self.folder / kind / f"{stem.replace('/', '_')}.csv"
        if not file.exists():
            written = ", ".join(sorted(other.stem for other in file.parent.glob("*.csv"))[:12])
            raise InputError(f"{self.folder}: it has no table {kind}/{stem}, but these: "
                             f"{written or 'none'}. Check the name, and [output].")
        return read_table(file)

    def __repr__(self) -> str:
        return f"<stickslip.Result {self.status} in {self._folder}>"

    def _repr_html_(self) -> str | None:
        return _frame(self.folder / "report.html")


class Sweep:
    """A sweep's `members`, with a row for each, and its `summary`. A notebook shows its plots."""

    def __init__(self, folder: PathLike, owner: object = None) -> None:
        self.folder = Path(folder).absolute()
        self._owner = owner
        self.summary: dict[str, Any] = _json(self.folder / "sweep.json")
        self.members: Table = read_table(self.folder / "sweep.csv")

    def _repr_html_(self) -> str | None:
        return _frame(self.folder / "sweep.html")


def load(folder: PathLike) -> Result | Sweep:
    """The results in a folder, of this release or an earlier one. A run goes before a sweep."""
    if (Path(folder) / "history.csv").exists():
        return Result(folder)
    if (Path(folder) / "sweep.json").exists():
        return Sweep(folder)
    raise InputError(f"{folder}: it has no history.csv and no sweep.json. Name a result folder.")
