#!/usr/bin/python3
"""Shows how the time and the memory of reading a mesh grow, up to 5 million cells.

It needs 3 GB of memory and 1 GB of temporary files.
"""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Callable, TextIO

import numpy as np
from numpy.typing import NDArray
from scipy.io import netcdf_file

Table = NDArray[np.int32]
SIDE = 100
LAYERS = (32, 125, 500)


def block(layers: int) -> tuple[Table, Table]:
    """The points and hexahedra of a block of SIDE x SIDE x layers. Nodes count from 1."""
    z, y, x = np.indices((layers + 1, SIDE + 1, SIDE + 1), dtype=np.int32)
    row, layer = SIDE + 1, (SIDE + 1) ** 2
    first = (1 + x + row * y + layer * z)[:-1, :-1, :-1].reshape(-1, 1)
    base = np.array([0, 1, row + 1, row], dtype=np.int32)
    return np.stack([x, y, z], -1).reshape(-1, 3), first + np.concatenate([base, base + layer])


def write_rows(out: TextIO, pattern: str, rows: Table) -> None:
    """Each line has the row's number, from 1, and the row."""
    for start in range(0, len(rows), 100_000):
        part = rows[start:start + 100_000]
        numbered = np.column_stack([np.arange(start + 1, start + len(part) + 1), part])
        out.write((pattern + "\n") * len(part) % tuple(numbered.ravel().tolist()))


def save_msh(path: Path, points: Table, cells: Table) -> None:
    with path.open("w") as out:
        out.write(f"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n{len(points)}\n")
        write_rows(out, "%d" + " %d.125" * 3, points)
        out.write(f"$EndNodes\n$Elements\n{len(cells)}\n")
        write_rows(out, "%d 5 2 1 1" + " %d" * 8, cells)
        out.write("$EndElements\n")


def save_inp(path: Path, points: Table, cells: Table) -> None:
    with path.open("w") as out:
        out.write("*NODE, NSET=nodes\n")
        write_rows(out, "%d" + ", %d.125" * 3, points)
        out.write("*ELEMENT, TYPE=C3D8, ELSET=cells\n")
        write_rows(out, "%d" + ", %d" * 8, cells)
        for start in range(1, len(points), 10 * (SIDE + 1) ** 2):
            out.write(f"*NSET, NSET=from{start}, GENERATE\n{start}, {start + (SIDE + 1)**2 - 1}\n")


def save_vtu(path: Path, points: Table, cells: Table) -> None:
    arrays = {
        "Points": points, "connectivity": cells - 1,
        "offsets": 8 * np.arange(1, len(cells) + 1), "types": np.full(len(cells), 12),
    }
    tags, offset = [], 0
    for name, values in arrays.items():
        tags.append(f"<DataArray type='Int32' Name='{name}' format='appended' offset='{offset}' "
                    f"NumberOfComponents='{3 if name == 'Points' else 1}'/>")
        offset += 4 + 4 * values.size
    with path.open("wb") as out:
        out.write(f"<VTKFile type='UnstructuredGrid' byte_order='LittleEndian'><UnstructuredGrid>"
                  f"<Piece NumberOfPoints='{len(points)}' NumberOfCells='{len(cells)}'>"
                  f"<Points>{tags[0]}</Points><Cells>{''.join(tags[1:])}</Cells></Piece>"
                  f"</UnstructuredGrid><AppendedData encoding='raw'>_".encode())
        for values in arrays.values():
            out.write((4 * values.size).to_bytes(4, "little") + values.astype("<i4").tobytes())
        out.write(b"</AppendedData></VTKFile>")


def save_exodus(path: Path, points: Table, cells: Table) -> None:
    with netcdf_file(path, "w", version=2) as out:
        out.version = out.api_version = np.float32(5.1)
        out.floating_point_word_size, out.file_size, out.title = 8, 0, "block"
        sizes = {"num_dim": 3, "num_nodes": len(points), "num_elem": len(cells), "num_el_blk": 1,
                 "num_el_in_blk1": len(cells), "num_nod_per_el1": 8}
        for name, size in sizes.items():
            out.createDimension(name, size)
        for name in ("eb_prop1", "eb_status"):
            out.createVariable(name, "i", ["num_el_blk"])[:] = 1
        out.createVariable("coord", "d", ["num_dim", "num_nodes"])[:] = points.T
        connect = out.createVariable("connect1", "i", ["num_el_in_blk1", "num_nod_per_el1"])
        connect[:], connect.elem_type = cells, "HEX8"


SAVERS: dict[str, Callable[[Path, Table, Table], None]] = {
    ".msh": save_msh, ".inp": save_inp, ".vtu": save_vtu, ".exo": save_exodus,
}


def measure(program: str, suffix: str, layers: int) -> NDArray[np.float64]:
    """The cells, and the CPU seconds and the peak bytes of `stickslip check`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"block{suffix}"
        # A process of its own, because a child's peak memory starts at its parent's.
        if (saver := os.fork()) == 0:
            SAVERS[suffix](path, *block(layers))
            os._exit(0)
        os.waitpid(saver, 0)
        run = subprocess.Popen([program, "check", str(path), "--json"], stdout=subprocess.PIPE)
        assert run.stdout is not None
        cells = json.load(run.stdout)["cells"]
        usage = os.wait4(run.pid, 0)[2]
    return np.array([cells, usage.ru_utime + usage.ru_stime, 1024.0 * usage.ru_maxrss])


def main() -> None:
    default = Path(__file__).resolve().parent.parent / "build/bin/stickslip"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(default),
                        help="default: build/bin/stickslip")
    program = parser.parse_args().program
    print("What a further cell costs from 1.25 to 5 million, over what it costs from 0.32 to 1.25.")
    print("format  CPU seconds         peak MB               time  memory")
    for suffix in SAVERS:
        cells, seconds, peak = np.array([measure(program, suffix, n) for n in LAYERS]).T
        time, memory = (np.diff(cost) / np.diff(cells) for cost in (seconds, peak))
        print(f"{suffix:6}", *(f"{s:5.1f}" for s in seconds), *(f"{p / 1e6:6.0f}" for p in peak),
              f"{time[1] / time[0]:7.2f} {memory[1] / memory[0]:7.2f}", flush=True)


if __name__ == "__main__":
    main()
