"""The program's commands. Under mpirun all ranks make the same calls."""

from __future__ import annotations

import json
import os
import warnings
from typing import Any, Callable, Mapping, TypeVar

import numpy as np

from . import _core
from ._arrays import PathLike
from ._input import Case, Workspace
from ._results import Result, Sweep

Loaded = TypeVar("Loaded", Result, Sweep)


def _solve(command: Callable[..., None], kind: type[Loaded], space: Workspace, case: Case,
           changes: Mapping[str, Any] | None, output: PathLike | None, option: Any) -> Loaded:
    """No rank reads the folder before it is whole, or goes on before all have read it."""
    folder = os.fspath(space.folder / "results" if output is None else output)
    with space.naming_meshes():
        command(space.comm, space.source(case, changes), folder, option)
    _core.wait(space.comm)
    result = kind(folder, space.lease)
    _core.wait(space.comm)
    return result


def run(case: Case, set: Mapping[str, Any] | None = None, *, output: PathLike | None = None,
        overwrite: bool = False, comm: Any = None) -> Result:
    """Solves a case file, a deck, or a dict with the shape of a case file.

    set: values as --set takes them, such as {"mu": 0.2, "seat.friction": 0.3}.
    output: the result folder. Left out: a temporary one, which goes when the result does.
    overwrite: removes the results that are there, and does not move them to previous/.
    comm: an mpi4py communicator. Left out: all ranks.

    Bad input raises InputError. A friction limit is the result's `status`.
    """
    space = Workspace(comm)
    result = _solve(_core.run, Result, space, case, set, output, overwrite)
    for message in result.summary["warnings"] if space.is_root else []:
        warnings.warn(message, stacklevel=2)
    return result


def sweep(case: Case, vary: Mapping[str, Any], set: Mapping[str, Any] | None = None, *,
          output: PathLike | None = None, comm: Any = None, **options: Any) -> Sweep:
    """Runs a case or a hold file for many values.

    vary: by name, a list of values, or a text as --vary takes it.
    options: the command's samples, seed, confidence, clamp, safety_factor, resume and overwrite.
    """
    settings = _core.SweepOptions()
    for name, value in options.items():
        try:
            setattr(settings, name, value)
        except (AttributeError, TypeError):
            raise _core.InputError(f"a sweep takes no {name} = {value!r}.") from None
    settings.variations = [
        f"{name}={values if isinstance(values, str) else ','.join(map(str, np.ravel(values)))}"
        for name, values in vary.items()]
    return _solve(_core.sweep, Sweep, Workspace(comm), case, set, output, settings)


def _with_arrays(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_arrays(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    items = [_with_arrays(item) for item in value]
    is_numeric = all(type(item) in (int, float, np.ndarray) for item in items)
    return np.array(items) if is_numeric and len({np.shape(item) for item in items}) == 1 else items


def hold(case: Case, set: Mapping[str, Any] | None = None, *, comm: Any = None) -> dict[str, Any]:
    """The rigid hold test of a hold file or a case: what `hold --json` prints, with arrays."""
    space = Workspace(comm)
    with space.naming_meshes():
        return dict(_with_arrays(json.loads(_core.hold(space.comm, space.source(case, set)))))
