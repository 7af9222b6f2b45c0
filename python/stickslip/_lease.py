"""A temporary folder that lasts as long as any rank or process holds on to it."""

from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any


def _new_mark(folder: Path) -> Path:
    handle, name = tempfile.mkstemp(prefix="lease-", dir=folder)
    os.close(handle)
    return Path(name)


def _release(mark: Path) -> None:
    mark.unlink(missing_ok=True)
    if not any(mark.parent.glob("lease-*")):
        shutil.rmtree(mark.parent, ignore_errors=True)


class Lease:
    """A file marks each holder. A pickled copy is one too."""

    def __init__(self, folder: Path, mark: Path | None = None) -> None:
        self.folder = folder
        weakref.finalize(self, _release, mark or _new_mark(folder))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lease, (self.folder, _new_mark(self.folder))
