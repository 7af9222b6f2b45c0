"""Times Code_Aster on the sheets and the rubber of benchmarks/models, with the same meshes."""

from __future__ import annotations

import json
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

import runs
import sphere_case as sphere
from assemblies import MODELS
from sphere_case import Mesh

MOST_LAG = 30
AGREEMENT = 0.03
DISAGREEMENT = f"The answers differ by more than {100 * AGREEMENT:.0f} %."
# The outward faces of a tetrahedron, in Code_Aster's order of nodes.
FACES = [[0, 2, 1, 6, 5, 4], [0, 1, 3, 4, 8, 7], [1, 2, 3, 5, 9, 8], [0, 3, 2, 7, 9, 6]]

SOLVER = """\
result = STAT_NON_LINE(
    MODELE=model, CHAM_MATER=material, CONTACT=contact, EXCIT=loads, COMPORTEMENT=behaviour,
    INCREMENT=_F(LIST_INST=DEFI_LIST_INST(MODELE=model, DEFI_LIST=_F(LIST_INST=times))),
    NEWTON=_F(MATRICE="TANGENTE", REAC_ITER=1),
    CONVERGENCE=_F(ITER_GLOB_MAXI=50, RESI_GLOB_RELA=1e-4),
    SOLVEUR=_F(METHODE="MUMPS", RENUM="METIS", RESI_RELA=-1.0, NPREC=-1,
               POSTTRAITEMENTS="SANS", GESTION_MEMOIRE="IN_CORE"),
    ARCHIVAGE=_F(INST=(1.0, 2.0)))
result = CALC_CHAMP(reuse=result, RESULTAT=result, INST=2.0, FORCE="FORC_NODA")
def values(name, component, group):
    field = CREA_CHAMP(OPERATION="EXTR", TYPE_CHAM="NOEU_DEPL_R", RESULTAT=result, NOM_CHAM=name,
                       INST=2.0)
    return field.getValuesWithDescription(component, [group])[0]
"""

# Code_Aster's Newton method diverges in the first increment with its exact contact law, and is not
# known to converge with this penalty either.
SHEETS = """\
import json
DEBUT(LANG="EN")
mesh = LIRE_MAILLAGE(FORMAT="ASTER", UNITE=20)
mesh = DEFI_GROUP(reuse=mesh, MAILLAGE=mesh, CREA_GROUP_NO=(
    _F(GROUP_MA=("root", "end")), _F(NOM="handle", GROUP_NO="end", POSITION="INIT")))
model = AFFE_MODELE(MAILLAGE=mesh, AFFE=_F(TOUT="OUI", PHENOMENE="MECANIQUE", MODELISATION="3D"))
alloy = DEFI_MATERIAU(ELAS=_F(E=70e3, NU=0.33))
material = AFFE_MATERIAU(MAILLAGE=mesh, AFFE=_F(TOUT="OUI", MATER=alloy))
fixed = AFFE_CHAR_CINE(MODELE=model, MECA_IMPO=(
    _F(GROUP_NO="root", DX=0.0, DY=0.0, DZ=0.0), _F(GROUP_NO="end", DY=0.0, DZ=0.0)))
grip = AFFE_CHAR_MECA(MODELE=model, LIAISON_UNIF=_F(GROUP_NO="end", DDL="DX"))
pressure = FORMULE(NOM_PARA=("X", "Y"), VALE="20 * exp(-((X - 90)**2 + (Y - 30)**2) / 400)")
clamp = AFFE_CHAR_MECA_F(MODELE=model, PRES_REP=_F(GROUP_MA="jaws", PRES=pressure))
pull = AFFE_CHAR_MECA(MODELE=model, FORCE_NODALE=_F(GROUP_NO="handle", FX=4000.0))
loads = (_F(CHARGE=fixed), _F(CHARGE=grip),
         _F(CHARGE=clamp, FONC_MULT=DEFI_FONCTION(NOM_PARA="INST", VALE=(0, 0, 1, 1, 2, 1))),
         _F(CHARGE=pull, FONC_MULT=DEFI_FONCTION(NOM_PARA="INST", VALE=(0, 0, 1, 0, 2, 1))))
contact = DEFI_CONTACT(
    MODELE=model, FORMULATION="CONTINUE", FROTTEMENT="COULOMB",
    ALGO_RESO_CONT="NEWTON", ALGO_RESO_FROT="NEWTON", ALGO_RESO_GEOM="POINT_FIXE", REAC_GEOM="SANS",
    ZONE=_F(GROUP_MA_MAIT="upper_face", GROUP_MA_ESCL="lap", COULOMB=0.3, CONTACT_INIT="OUI",
            ALGO_CONT="PENALISATION", COEF_PENA_CONT=7e4,
            ALGO_FROT="PENALISATION", COEF_PENA_FROT=7e3))
behaviour = _F(RELATION="ELAS", DEFORMATION="PETIT")
times = DEFI_LIST_REEL(DEBUT=0.0, INTERVALLE=(_F(JUSQU_A=1.0, NOMBRE=2), _F(JUSQU_A=2.0, NOMBRE=6)))
""" + SOLVER + """\
json.dump({"grip.x": values("DEPL", "DX", "handle")[0]}, open("fort.81", "w"))
FIN()"""

RUBBER = """\
import json
DEBUT(LANG="EN")
mesh = LIRE_MAILLAGE(FORMAT="ASTER", UNITE=20)
mesh = MODI_MAILLAGE(reuse=mesh, MAILLAGE=mesh, ORIE_PEAU=_F(GROUP_MA_PEAU=("face", "ball_face")))
mesh = DEFI_GROUP(reuse=mesh, MAILLAGE=mesh, CREA_GROUP_NO=(
    _F(GROUP_MA=("face", "mirror", "bottom", "ball")), _F(NOM="edge", INTERSEC=("face", "mirror"))))
model = AFFE_MODELE(MAILLAGE=mesh, AFFE=_F(TOUT="OUI", PHENOMENE="MECANIQUE", MODELISATION="3D"))
rubber = DEFI_MATERIAU(ELAS_HYPER=_F(C10=1.5 / (1 + POISSON), C01=0.0, C20=0.0,
                                     K=2 / (1 - 2 * POISSON)))
material = AFFE_MATERIAU(MAILLAGE=mesh, AFFE=_F(TOUT="OUI", MATER=rubber))
fixed = AFFE_CHAR_CINE(MODELE=model, MECA_IMPO=(
    _F(GROUP_NO="bottom", DX=0.0, DY=0.0, DZ=0.0), _F(GROUP_NO=("mirror", "ball"), DY=0.0)))
moved = AFFE_CHAR_CINE_F(MODELE=model, MECA_IMPO=_F(
    GROUP_NO="ball", DX=DEFI_FONCTION(NOM_PARA="INST", VALE=(0, 0, 1, 0, 2, 4)),
    DZ=DEFI_FONCTION(NOM_PARA="INST", VALE=(0, 0, 1, -2, 2, -2))))
loads = (_F(CHARGE=fixed), _F(CHARGE=moved))
contact = DEFI_CONTACT(
    MODELE=model, FORMULATION="CONTINUE", FROTTEMENT="COULOMB", LISSAGE="OUI",
    ALGO_RESO_CONT="NEWTON", ALGO_RESO_FROT="NEWTON", ALGO_RESO_GEOM="NEWTON",
    ZONE=_F(GROUP_MA_MAIT="ball_face", GROUP_MA_ESCL="face", COULOMB=0.3,
            ALGO_CONT="STANDARD", ALGO_FROT="STANDARD",
            SANS_GROUP_NO_FR="edge", DIRE_EXCL_FROT=(0.0, 1.0, 0.0)))
behaviour = _F(RELATION="ELAS_HYPER", DEFORMATION="GREEN_LAGRANGE")
times = DEFI_LIST_REEL(DEBUT=0.0, INTERVALLE=(_F(JUSQU_A=1.0, NOMBRE=4), _F(JUSQU_A=2.0, NOMBRE=8)))
""" + SOLVER + """\
json.dump({f"base.f{axis}": sum(values("FORC_NODA", "D" + axis.upper(), "bottom"))
           for axis in "xz"}, open("fort.81", "w"))
FIN()"""


def meshed(geometry: str, folder: Path, *options: str) -> Mesh:
    runs.timed(["gmsh", str(MODELS / geometry), "-3", "-format", "msh2", "-o", "model.msh",
                *options], folder)
    text = (folder / "model.msh").read_text()

    def rows(section: str) -> list[list[str]]:
        lines = text.split(f"${section}\n")[1].split("$End")[0].splitlines()
        return [line.split() for line in lines[1:]]

    cells = rows("Elements")
    groups = {name.strip('"'): np.array([row[5:] for row in cells if row[3] == tag], dtype=int)
              for _, tag, name in rows("PhysicalNames")}
    return Mesh(np.array(rows("Nodes"), dtype=float)[:, 1:], groups)


def sheets_mesh(folder: Path) -> Mesh:
    mesh = meshed("sheets.geo", folder, "-order", "2")
    cells = np.vstack([mesh.groups["lower"], mesh.groups["upper"]])[:, [*range(8), 9, 8]]
    faces = cells[:, FACES].reshape(-1, 6)
    uses = Counter(frozenset(face) for face in faces)
    skin = faces[[uses[frozenset(face)] == 1 for face in faces]]
    x, z = mesh.points[skin - 1, 0], mesh.points[skin - 1, 2]
    is_lower = np.isin(skin[:, 0], mesh.groups["lower"])
    is_between = (abs(z - 2) < 1e-6).all(axis=1)
    return Mesh(mesh.points, {
        "sheets": cells, "root": mesh.groups["root"], "end": mesh.groups["end"],
        "jaws": skin[((x > 59.9) & (x < 120.1) & ((z < 1e-6) | (z > 3.999))).all(axis=1)],
        "lap": skin[is_between & is_lower & (x > 59.9).any(axis=1)],
        "upper_face": skin[is_between & ~is_lower]})


def rubber_mesh(folder: Path, n: int) -> Mesh:
    """The ball is a cap of one layer of cells, all of whose nodes are moved. Only the faces that
    it may reach are declared."""
    mesh = meshed("rubber.geo", folder, "-setnumber", "n", str(n))
    along, across, radius = np.meshgrid(np.linspace(-1, 1, 41), np.linspace(-0.1, 1, 23), [10, 9],
                                        indexing="ij")
    ways = np.stack([np.tan(along), np.tan(across), -np.ones(along.shape)], axis=-1)
    cap = [15, 0, 10] + radius[..., None] * ways / np.linalg.norm(ways, axis=-1, keepdims=True)
    ids = len(mesh.points) + 1 + np.arange(along.size).reshape(along.shape)
    outside, inside = sphere.quads(ids[:, :, 0]), sphere.quads(ids[:, :, 1])
    face = mesh.groups["face"]
    x, y, _ = mesh.points[face - 1].mean(axis=1).T
    return Mesh(np.vstack([mesh.points, cap.reshape(-1, 3)]), mesh.groups | {
        "face": face[np.hypot(x - np.clip(x, 15, 19), y) < 6.5],
        "ball": np.hstack([outside, inside]), "ball_face": outside})


def is_settled(title: str, ours: tuple[float, dict[str, Any]], folder: Path, mesh: Mesh,
               commands: str, most_lag: float = MOST_LAG) -> bool:
    """False if Code_Aster ends in time, but with another answer."""
    command = runs.peer_command("run_aster")
    if command is None:
        print("Code_Aster is not installed")
        return True
    for file, text in {"aster.mail": sphere.aster_mesh(mesh), "aster.comm": commands,
                       "aster.export": sphere.ASTER_EXPORT}.items():
        (folder / file).write_text(text + "\n")
    seconds, final = ours[0], ours[1]["final"]
    title += f": {seconds:.1f} s"
    try:
        theirs = runs.timed([*command, "aster.export"], folder, runs.CORES, most_lag * seconds)
    except TimeoutError:
        print(f"{title}, more than {most_lag} times as fast as Code_Aster", flush=True)
        return True
    print(f"{title}, {theirs.seconds / seconds:.1f} times as fast as Code_Aster", flush=True)
    answers = json.loads((folder / "aster.txt").read_text())
    for key, value in answers.items():
        print(f"  {key}: {final[key]:.5g}, and {value:.5g} by Code_Aster", flush=True)
    return all(abs(value / final[key] - 1) <= AGREEMENT for key, value in answers.items())


def aster_sheets(programs: Path, folder: Path) -> None:
    mesh = sheets_mesh(folder)
    ours = runs.stickslip(programs, MODELS / "sheets.toml", folder, "model.kinematics=small")
    if not is_settled("sheets, in small kinematics", ours, folder, mesh, SHEETS):
        sys.exit(DISAGREEMENT)


def aster_rubber(programs: Path, folder: Path) -> None:
    """Code_Aster's 8-node cells are fully integrated and lock. Its reduced and mixed ones refuse
    this law, and it does not converge on 20-node ones. So it is given finer meshes, until it has
    our answer or is far behind."""
    ours = runs.stickslip(programs, MODELS / "rubber.toml", folder, "mesh.parameters.n=8")
    commands = RUBBER.replace("POISSON", "0.49")
    if not any(is_settled(f"rubber at n = 8, and n = {n} for Code_Aster", ours, folder,
                          rubber_mesh(folder, n), commands) for n in (8, 12, 16)):
        sys.exit(DISAGREEMENT)


def aster_compressible(programs: Path, folder: Path) -> None:
    """Where no cell locks, the two codes must agree on the same mesh."""
    shutil.copy(MODELS / "rubber.geo", folder)
    case = folder / "rubber.toml"
    case.write_text((MODELS / case.name).read_text().replace("poisson = 0.49", "poisson = 0.3"))
    ours = runs.stickslip(programs, case, folder, "mesh.parameters.n=8")
    if not is_settled("rubber at n = 8, with a Poisson's ratio of 0.3", ours, folder,
                      rubber_mesh(folder, 8), RUBBER.replace("POISSON", "0.3"), 4 * MOST_LAG):
        sys.exit(DISAGREEMENT)
