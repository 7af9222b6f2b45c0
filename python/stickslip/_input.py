"""Takes Python's values to the texts that the program reads. It knows none of their keys."""

from __future__ import annotations

import contextlib
import json
import numbers
import os
import tempfile
from pathlib import Path
from typing import Any, Iterator, Mapping, Union

import numpy as np

from . import _core, _mesh
from ._arrays import PathLike
from ._lease import Lease

Case = Union[PathLike, Mapping[str, Any]]


def _nested(table: Mapping[str, Any]) -> dict[str, Any]:
    """A key with dots is a path, as in a file. A value of None leaves its key out."""
    nested: dict[str, Any] = {}
    for path, value in table.items():
        key, _, rest = str(path).partition(".")
        if value is None:
            continue
        if rest:
            value = {rest: value}
        if key in nested:
            if not all(isinstance(part, Mapping) for part in (nested[key], value)) or set(
                    nested[key]) & set(value):
                raise _core.InputError(f'"{path}" is given twice. Keep one.')
            value = {**nested[key], **value}
        nested[key] = value
    return nested


class Workspace:
    """The ranks of a call, and a temporary folder that they share for as long as this lasts."""

    def __init__(self, comm: Any) -> None:
        self.comm: int = -1 if comm is None else comm.py2f()
        self.is_root = _core.rank(self.comm) == 0
        made = tempfile.mkdtemp(prefix="stickslip-") if self.is_root else ""
        self.folder = Path(_core.from_root(self.comm, made))
        self.lease = Lease(self.folder)
        _core.wait(self.comm)
        self._meshes: list[_mesh.Mesh] = []

    def source(self, case: Case,
               changes: Mapping[str, Any] | None) -> tuple[str, str | None, list[str]]:
        source = self._source(case, changes)
        _core.require_same(self.comm, repr((source, [mesh._digest() for mesh in self._meshes])))
        return source

    def _source(self, case: Case,
                changes: Mapping[str, Any] | None) -> tuple[str, str | None, list[str]]:
        if not isinstance(changes or {}, Mapping):
            raise _core.InputError('"set" is a dict, such as {"mu": 0.2}.')
        overrides = [f"{key}={self._toml(value, key)}" for key, value in (changes or {}).items()]
        if isinstance(case, (str, os.PathLike)):
            return os.fspath(case), None, overrides
        if not isinstance(case, Mapping):
            raise _core.InputError(f"a case is a path or a dict, not a {type(case).__name__}.")
        if isinstance(case.get("mesh"), _mesh.Mesh):
            case = {**case, "mesh": {"file": case["mesh"]}}
        return "<dict>", "\n".join(self._entries(case)) + "\n", overrides

    @contextlib.contextmanager
    def naming_meshes(self) -> Iterator[None]:
        """Keeps the temporary files out of messages."""
        try:
            yield
        except _core.InputError as error:
            message = str(error)
            for mesh in self._meshes:
                message = message.replace(self._file_of(mesh), _mesh.NAME)
            raise _core.InputError(message) from None

    def _file_of(self, mesh: _mesh.Mesh) -> str:
        is_new = mesh not in self._meshes
        if is_new:
            self._meshes.append(mesh)
        file = self.folder / f"mesh{self._meshes.index(mesh)}.vtu"
        if is_new and self.is_root:
            mesh.write(file)
        return str(file)

    def _entries(self, table: Mapping[str, Any]) -> Iterator[str]:
        for key, value in _nested(table).items():
            yield f"{self._toml(key, key)} = {self._toml(value, key)}"

    def _toml(self, value: Any, key: str) -> str:
        if isinstance(value, _mesh.Mesh):
            value = self._file_of(value)
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.tolist()
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, numbers.Integral):
            return str(int(value))
        if isinstance(value, numbers.Real):
            return repr(float(value))
        if isinstance(value, (str, os.PathLike)):
            return json.dumps(os.fspath(value), ensure_ascii=False)
        if isinstance(value, Mapping):
            return "{" + ", ".join(self._entries(value)) + "}"
        if isinstance(value, (list, tuple, range)):
            return "[" + ", ".join(self._toml(item, key) for item in value) + "]"
        raise _core.InputError(f'"{key}" cannot be a {type(value).__name__}. Give a number, text, '
                               "a list or a dict.")
