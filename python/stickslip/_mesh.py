"""A mesh from arrays."""

from __future__ import annotations

import base64
import hashlib
from typing import Any, Mapping
from xml.etree import ElementTree

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, PathLike
from ._core import InputError

NAME = "<mesh>"
# VTK's types, by dimension and by the number of nodes.
TYPES = {1: {2: 3, 3: 21},
         2: {3: 5, 4: 9, 6: 22, 8: 23, 9: 28},
         3: {4: 10, 5: 14, 6: 13, 8: 12, 10: 24, 15: 26, 18: 32, 20: 25, 27: 29}}


def _array(values: Any, what: str, kinds: str) -> Array:
    try:
        array = np.array(values)
    except ValueError:
        array = np.array(None)
    if array.dtype.kind not in kinds or array.size == 0:
        wanted = "numbers" if "f" in kinds else "whole numbers"
        raise InputError(f"{NAME}: {what} must be an array of {wanted}, in rows of one length.")
    return array


def _check_range(indices: Array, what: str, items: str, count: int) -> None:
    outside = indices[(indices < 0) | (indices >= count)]
    if outside.size > 0:
        raise InputError(f"{NAME}: {what} names {outside[0]}, but the {items} count from 0 to "
                         f"{count - 1}.")


class Mesh:
    """Give it as a case's `mesh`, or as its `mesh.file`. It is checked as a mesh file is.

    points: a row of two or three coordinates for each node. If all have one z, it is 2D.
    cells: a row of nodes for each cell, counted from 0 and in VTK's order; or a list of such
        arrays, one for each kind of cell.
    groups: by name, the indices or a mask of cells for a body, or rows of nodes for a surface.
    nodes: by name, the indices or a mask of nodes. Such a group has the faces that they span.
    """

    def __init__(self, points: ArrayLike, cells: Any,
                 groups: Mapping[str, ArrayLike] | None = None,
                 nodes: Mapping[str, ArrayLike] | None = None) -> None:
        places = _array(points, "points", "fiu").astype(float)
        if places.ndim != 2 or places.shape[1] not in (2, 3):
            raise InputError(f"{NAME}: points has the shape {places.shape}. Give a row of 2 or 3 "
                             "coordinates for each node.")
        self.points: Array = np.pad(places, ((0, 0), (0, 3 - places.shape[1])))
        extents = np.ptp(np.nan_to_num(self.points), axis=0)
        dimension = 3 if extents[2] > 1e-12 * extents.max() else 2
        if dimension == 2:
            self.points[:, 2] *= 0
        self._blocks: list[tuple[int, Array]] = []
        has_kinds = isinstance(cells, (list, tuple)) and len(cells) > 0 and np.ndim(cells[0]) == 2
        for block in cells if has_kinds else [cells]:
            self._add(block, "cells", dimension)
        bodies = self._cell_count()
        self._cell_sets: dict[str, Array] = {}
        for name, members in (groups or {}).items():
            what = f'group "{name}"'
            if _array(members, what, "iub").ndim == 1:
                self._cell_sets[name] = self._indices(members, what, "cells", bodies)
            else:
                first = self._cell_count()
                self._add(members, what, dimension - 1)
                self._cell_sets[name] = np.arange(first, self._cell_count())
        self._node_sets = {name: self._indices(members, f'group "{name}"', "nodes", len(places))
                           for name, members in (nodes or {}).items()}

    def _cell_count(self) -> int:
        return sum(len(block) for _, block in self._blocks)

    def _digest(self) -> str:
        digest = hashlib.sha256()
        for array in [self.points, *(block for _, block in self._blocks),
                      *self._cell_sets.values(), *self._node_sets.values()]:
            digest.update(array.tobytes())
        return digest.hexdigest()

    def _add(self, rows: Any, what: str, dimension: int) -> None:
        block = _array(rows, what, "iu")
        if block.ndim != 2 or block.shape[1] not in TYPES[dimension]:
            sizes = ", ".join(map(str, TYPES[dimension]))
            raise InputError(f"{NAME}: {what} has the shape {block.shape}. Give a row of nodes for "
                             f"each cell, with one of these lengths: {sizes}.")
        _check_range(block, what, "nodes", len(self.points))
        self._blocks.append((TYPES[dimension][block.shape[1]], block))

    @staticmethod
    def _indices(members: Any, what: str, items: str, count: int) -> Array:
        indices = _array(members, what, "iub")
        if indices.ndim != 1 or (indices.dtype == bool and len(indices) != count):
            raise InputError(f"{NAME}: {what} has the shape {indices.shape}. Give a list of "
                             f"{items}, or a mask of all {count}.")
        if indices.dtype != bool and len(indices) == count > 2 and set(indices) <= {0, 1}:
            raise InputError(f"{NAME}: {what} has a 0 or a 1 for each of the {items}. If it is a "
                             "mask, give it as booleans.")
        indices = np.flatnonzero(indices) if indices.dtype == bool else indices
        _check_range(indices, what, items, count)
        return indices

    def write(self, file: PathLike) -> None:
        """As a .vtu file, which a case file can name."""
        root = ElementTree.Element("VTKFile", type="UnstructuredGrid", version="1.0",
                                   byte_order="LittleEndian", header_type="UInt64")
        piece = ElementTree.SubElement(
            ElementTree.SubElement(root, "UnstructuredGrid"), "Piece",
            NumberOfPoints=str(len(self.points)), NumberOfCells=str(self._cell_count()))

        def add(parent: ElementTree.Element, name: str, kind: str, values: Array) -> None:
            data = values.astype(np.dtype(kind.lower()).newbyteorder("<")).tobytes()
            element = ElementTree.SubElement(
                parent, "DataArray", Name=str(name), type=kind, format="binary",
                NumberOfComponents=str(values.shape[1] if values.ndim == 2 else 1))
            element.text = base64.b64encode(len(data).to_bytes(8, "little") + data).decode()

        add(ElementTree.SubElement(piece, "Points"), "points", "Float64", self.points)
        cells = ElementTree.SubElement(piece, "Cells")
        rows = [len(block) for _, block in self._blocks]
        add(cells, "connectivity", "Int64",
            np.concatenate([block.ravel().astype(np.int64) for _, block in self._blocks]))
        add(cells, "offsets", "Int64",
            np.cumsum(np.repeat([block.shape[1] for _, block in self._blocks], rows)))
        add(cells, "types", "UInt8", np.repeat([kind for kind, _ in self._blocks], rows))
        for tag, sets, count in (("CellData", self._cell_sets, sum(rows)),
                                 ("PointData", self._node_sets, len(self.points))):
            parent = ElementTree.SubElement(piece, tag)
            for name, members in sets.items():
                add(parent, name, "UInt8", np.isin(np.arange(count), members))
        ElementTree.ElementTree(root).write(file, encoding="utf-8")
