"""A run that is solved row by row, and writes no files."""

from __future__ import annotations

import json
import os
from typing import Any, Dict, Iterator, Mapping

from . import _core
from ._arrays import Fields, Table, rows_of, table_of
from ._input import Case, Workspace


class State(Dict[str, Any]):
    """One row of the history, by its columns' names."""

    def __init__(self, simulation: Simulation, index: int, row: Table) -> None:
        super().__init__((name, column[0].item()) for name, column in row.items())
        self._simulation = simulation
        self._place = (simulation._resets, index)
        self.time: float = self["time"]
        self.step: str = self["step"]
        self.cycle: int = self["cycle"]

    def contact(self, name: str) -> Table:
        """The points of a contact. Ask before the simulation goes on."""
        tables = self._present().contacts()
        if name not in tables:
            raise _core.InputError(f'there is no contact "{name}", but: {", ".join(tables)}.')
        return table_of(rows_of(tables[name]))

    def fields(self) -> Fields:
        """The bodies. Ask before the simulation goes on."""
        return Fields(self._present().fields())

    def _present(self) -> _core.Stepped:
        if self._place != (self._simulation._resets, len(self._simulation._rows) - 1):
            raise RuntimeError(f"the simulation has gone on since time {self.time:g}.")
        return self._simulation._stepped


class Simulation:
    """Iterate over it to solve one row of the history at a time. The arguments are those of `run`.

    A loop that is left goes on where it was.
    """

    def __init__(self, case: Case, set: Mapping[str, Any] | None = None, *,
                 comm: Any = None) -> None:
        self._space = Workspace(comm)
        with self._space.naming_meshes():
            self._stepped = _core.Stepped(self._space.comm, self._space.source(case, set),
                                          str(self._space.folder))
        self._case: Case = case if isinstance(case, Mapping) else os.path.abspath(case)
        self._changes = dict(set or {})
        self._resets = 0
        self._rows: list[list[str]] = []  # the first has the names
        self._shown = 0

    def reset(self, set: Mapping[str, Any] | None = None) -> Simulation:
        """Goes back to the start, with these values on top of the first ones.

        It keeps the mesh and the factorisation if only friction, loads and motions differ.
        """
        with self._space.naming_meshes():
            self._stepped.reset(self._space.source(self._case, {**self._changes, **(set or {})}))
        self._resets += 1
        self._rows = []
        self._shown = 0
        return self

    def finish(self) -> Simulation:
        """Solves what is left."""
        try:
            while self._advance():
                pass
        finally:
            self._shown = max(0, len(self._rows) - 1)
        return self

    def __iter__(self) -> Iterator[State]:
        return self

    def __next__(self) -> State:
        while self._shown + 1 >= len(self._rows):
            if not self._advance():
                raise StopIteration
        self._shown += 1
        return State(self, self._shown, table_of([self._rows[0], self._rows[self._shown]]))

    @property
    def history(self) -> Table:
        """The rows so far."""
        return table_of(self._rows)

    @property
    def summary(self) -> dict[str, Any]:
        """As summary.json would have it now."""
        return dict(json.loads(self._stepped.summary()))

    @property
    def status(self) -> str:
        """As that of a Result."""
        return str(self.summary["status"]) if self._stepped.has_ended() else "unfinished"

    def _advance(self) -> bool:
        """False if the run had ended. One that stops early gives its last row twice."""
        if self._stepped.has_ended():
            return False
        try:
            self._stepped.advance()
        finally:
            rows = rows_of(self._stepped.take_rows())
            for row in rows[1:] if self._rows else rows:
                if not self._rows or row[:4] != self._rows[-1][:4]:
                    self._rows.append(row)
        return True
