"""Frictional contact by finite elements. The manual's page for this package is docs/python.md.

    result = stickslip.run("joint.toml", set={"mu": 0.2})
    result.history["grip.fx"]
"""

from . import _core
from ._arrays import Fields, Table, read_fields, read_table
from ._commands import hold, run, sweep
from ._core import InputError as InputError
from ._core import MachineError as MachineError
from ._mesh import Mesh
from ._results import Result, Sweep, load
from ._simulation import Simulation, State

__version__ = _core.version
__all__ = ["Fields", "InputError", "MachineError", "Mesh", "Result", "Simulation", "State",
           "Sweep", "Table", "hold", "load", "read_fields", "read_table", "run", "sweep"]
