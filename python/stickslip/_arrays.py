"""The program's tables and grids, as NumPy arrays."""

from __future__ import annotations

import csv
import io
import os
from pathlib import Path
from typing import Any, Dict, Iterable, Sequence, Union

import numpy as np
from numpy.typing import NDArray

from . import _core

Array = NDArray[Any]
PathLike = Union[str, "os.PathLike[str]"]

# Users name steps and contacts, and may do so by numbers.
TEXT_COLUMNS = {"step", "contact", "message", "status"}


class Table(Dict[str, Array]):
    """An array for each column, by its name."""

    @property
    def records(self) -> Array:
        """The same as one structured array, whose rows can be picked and sorted."""
        kinds = [(name, column.dtype, column.shape[1:]) for name, column in self.items()]
        return np.asarray(np.rec.fromarrays(list(self.values()), dtype=kinds))

    def __missing__(self, name: str) -> Array:
        raise KeyError(f"there is no {name!r}. There are: {', '.join(self)}")


class Fields(Table):
    """An array for each field, with a row for each of the `points`.

    `cells` has the points of each cell in VTK's order, `cell_types` VTK's numbers of their types,
    and `cell_data` their arrays. A node has a point for each rank and material zone around it.
    """

    def __init__(self, grids: Sequence[dict[str, Any]]) -> None:
        def joined(part: str) -> dict[str, Array]:
            return {name: np.concatenate([grid[part][name] for grid in grids])
                    for name in grids[0][part]}

        super().__init__(joined("point_data"))
        self.cell_data = Table(joined("cell_data"))
        self.points: Array = np.concatenate([grid["points"] for grid in grids])
        self.cell_types: Array = np.concatenate([grid["types"] for grid in grids])
        self._grids = [(len(grid["points"]), grid["connectivity"], grid["offsets"])
                       for grid in grids]

    @property
    def cells(self) -> list[Array]:
        cells: list[Array] = []
        first = 0
        for points, connectivity, offsets in self._grids:
            cells += np.split(connectivity + first, offsets[1:])[:-1]
            first += points
        return cells


def _column(name: str, words: Sequence[str]) -> Array:
    if name not in TEXT_COLUMNS:
        try:
            kind = int if name in ("cycle", "increment", "iterations", "node") else float
            return np.array([kind(word or "nan") for word in words], dtype=kind)
        except ValueError:
            pass
    return np.array(words, dtype=str)


def rows_of(text: str) -> list[list[str]]:
    """Without a last line that a running or killed program has not finished."""
    return list(csv.reader(io.StringIO(text[:text.rfind("\n") + 1], newline="")))


def table_of(rows: Iterable[Sequence[str]]) -> Table:
    """The first row has the names."""
    return Table((column[0], _column(column[0], column[1:])) for column in zip(*rows))


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        raise _core.InputError(f"{file}: cannot open it: {error.strerror}.") from None


def read_table(file: PathLike) -> Table:
    """A CSV file that the program has written. An empty number is NaN."""
    return table_of(rows_of(read_text(Path(file))))


def read_fields(file: PathLike) -> Fields:
    """A .vtu or .pvtu file that the program has written."""
    return Fields([_core.grid(os.fspath(file))])
