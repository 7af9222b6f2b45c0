"""Opens the stickslip results in this folder: the bodies warped and coloured by stress, and the
contacts coloured by their status. A sector is drawn as the whole ring. It needs ParaView 5.10 or
later.

    paraview --state=view.py
    pvbatch view.py PICTURE.png [--scale FACTOR]
"""
import argparse
import json
import math
from pathlib import Path
from typing import Any, List, Optional, Sequence, Tuple

from paraview import simple
from vtkmodules.vtkCommonTransforms import vtkTransform

STATUSES = {"open": (0.87, 0.87, 0.87), "stick": (0.13, 0.40, 0.67), "slip": (0.90, 0.47, 0.12)}
BLACK = [0.0, 0.0, 0.0]


def open_results(folder: Path) -> Tuple[Any, Any, float]:
    """The bodies and the contacts, either of which may be None, and the last time."""
    readers = [
        simple.PVDReader(registrationName=name, FileName=str(folder / name))
        if (folder / name).exists() else None
        for name in ("solution.pvd", "contact.pvd")]
    if readers == [None, None]:
        raise FileNotFoundError(
            f"{folder} has neither solution.pvd nor contact.pvd. Open view.py as a state, as in "
            "paraview --state=case.out/view.py, and see that [output] in the case writes fields.")
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.GoToLast()
    time = scene.TimeKeeper.Time
    for reader in readers:
        if reader:
            reader.UpdatePipeline(time)
    return readers[0], readers[1], time


def diagonal(bounds: Sequence[float]) -> float:
    return math.sqrt(sum((bounds[2 * d + 1] - bounds[2 * d]) ** 2 for d in range(3)))


def warp_scale(folder: Path, source: Any) -> float:
    """A round factor that shows the largest displacement as up to 5 % of the model's size."""
    largest = source.PointData["displacement"].GetRange(-1)[1]
    summary = folder / "summary.json"
    contacts = json.loads(summary.read_bytes())["contacts"] if summary.exists() else []
    gap = max((abs(c[key]) for c in contacts for key in ("least_gap", "greatest_gap")), default=0)
    # A gap is not magnified with the motion that closes it, so the bodies would overlap.
    if largest == 0 or gap > 0.1 * largest:
        return 1.0
    wanted = max(1.0, 0.05 * diagonal(source.GetDataInformation().GetBounds()) / largest)
    decade = 10.0 ** math.floor(math.log10(wanted))
    return max(step * decade for step in (1, 2, 5) if step * decade <= wanted * (1 + 1e-9))


def warped(source: Any, name: str, scale: float, time: float) -> Any:
    warp = simple.WarpByVector(registrationName=name, Input=source)
    warp.Vectors = ["POINTS", "displacement"]
    warp.ScaleFactor = scale
    warp.UpdatePipeline(time)
    return warp


def whole_ring(folder: Path, source: Any, time: float) -> Any:
    """A sector with its copies round the axis, or else the source itself."""
    summary = folder / "summary.json"
    sector = json.loads(summary.read_bytes()).get("sector") if summary.exists() else None
    if not sector:
        return source
    parts = [source]
    for k in range(1, round(360 / sector["angle"])):
        copy = simple.Transform(Input=source)
        copy.Transform.Rotate, copy.Transform.Translate = turned(sector, k)
        parts.append(copy)
    ring = simple.GroupDatasets(registrationName="ring", Input=parts)
    ring.UpdatePipeline(time)
    return ring


def turned(sector: Any, times: int) -> Tuple[Sequence[float], Sequence[float]]:
    """The angles and the translation of that many turns, as ParaView's Transform takes them."""
    move = vtkTransform()
    move.Translate(sector["at"])
    move.RotateWXYZ(times * sector["angle"], sector["axis"])
    move.Translate([-part for part in sector["at"]])
    return move.GetOrientation(), move.GetPosition()


def show(source: Any, view: Any, field: str) -> Any:
    display = simple.Show(source, view)
    simple.ColorBy(display, ("POINTS", field))
    display.RescaleTransferFunctionToDataRange(False, True)
    display.SetScalarBarVisibility(view, True)
    bar = simple.GetScalarBar(simple.GetColorTransferFunction(field), view)
    bar.TitleColor = bar.LabelColor = BLACK
    return display


def show_status(contacts: Any, view: Any) -> None:
    display = show(contacts, view, "contact_status")
    colours = simple.GetColorTransferFunction("contact_status")
    colours.InterpretValuesAsCategories = 1
    colours.Annotations = [text for k, name in enumerate(STATUSES) for text in (str(k), name)]
    colours.IndexedColors = [part for colour in STATUSES.values() for part in colour]
    # Blending the numbers would put a line of stick between open and slip.
    display.InterpolateScalarsBeforeMapping = 0
    display.LineWidth = 8
    display.Ambient, display.Diffuse = 0.6, 0.4


def closed_bounds(contacts: Any, time: float) -> List[float]:
    """Of the faces that touch, or else of all."""
    closed = simple.Threshold(Input=contacts, Scalars=["POINTS", "contact_status"], AllScalars=0)
    closed.LowerThreshold, closed.UpperThreshold = 1, 2
    closed.UpdatePipeline(time)
    chosen = closed if closed.GetDataInformation().GetNumberOfCells() > 0 else contacts
    bounds = list(chosen.GetDataInformation().GetBounds())
    simple.Delete(closed)
    return bounds


def aim(view: Any, bounds: Sequence[float], is_plane: bool, caption: str) -> None:
    view.UseColorPaletteForBackground = 0
    view.Background = [1, 1, 1]
    view.OrientationAxesLabelColor = BLACK
    view.CameraParallelProjection = 1
    view.InteractionMode = "2D" if is_plane else "3D"
    label = simple.Show(simple.Text(registrationName="caption", Text=caption), view)
    label.Color = BLACK
    simple.Render(view)
    centre = [(bounds[2 * d] + bounds[2 * d + 1]) / 2 for d in range(3)]
    towards = (0, 0, 1) if is_plane else (0.4, -0.7, 0.6)
    view.CameraFocalPoint = view.CenterOfRotation = centre
    view.CameraPosition = [c + 3 * diagonal(bounds) * t for c, t in zip(centre, towards)]
    view.CameraViewUp = [0, 1, 0] if is_plane else [0, 0, 1]
    width, height = view.ViewSize
    view.CameraParallelScale = 0.55 * diagonal(bounds) * max(1, height / width)


def draw(folder: Path, scale: Optional[float]) -> Tuple[Any, int]:
    """Returns the layout and the number of its views."""
    bodies, contacts, time = open_results(folder)
    bounds = (bodies or contacts).GetDataInformation().GetBounds()
    is_plane = bounds[4] == bounds[5] == 0 and (bodies is not None or is_curve(contacts))
    if scale is None:
        scale = warp_scale(folder, bodies or contacts)
    caption = f"displacements times {scale:g}"

    layout = simple.CreateLayout("stickslip")
    views = [simple.CreateView("RenderView") for source in (bodies, contacts) if source]
    if len(views) == 2:
        layout.SplitHorizontal(0, 0.5)
    for k, view in enumerate(views):
        simple.AssignViewToLayout(view, layout, k + len(views) - 1)
        view.ViewTime = time
    if bodies:
        bodies = whole_ring(folder, warped(bodies, "bodies", scale, time), time)
        show(bodies, views[0], "von_mises")
        aim(views[0], bodies.GetDataInformation().GetBounds(), is_plane, caption)
    if contacts:
        contacts = whole_ring(folder, warped(contacts, "contacts", scale, time), time)
        show_status(contacts, views[-1])
        if bodies and is_plane:
            ghost = simple.Show(bodies, views[-1])
            ghost.ColorArrayName = ["POINTS", ""]
            ghost.Opacity = 0.2
        aim(views[-1], closed_bounds(contacts, time), is_plane, caption)
    simple.SetActiveSource(contacts or bodies)
    simple.RenderAllViews()
    return layout, len(views)


def is_curve(contacts: Any) -> bool:
    """Whether its cells are VTK's lines or quadratic edges."""
    return simple.servermanager.Fetch(contacts).GetCellType(0) in (3, 21)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws the stickslip results in this folder.")
    parser.add_argument("picture", nargs="?", help="the PNG file to save")
    parser.add_argument("--scale", type=float, help="the factor on the displacements")
    arguments = parser.parse_args()
    # ParaView tells a script where it lies under --state and Load State, but not under --script.
    folder = Path(globals().get("__file__", "view.py")).resolve().parent
    layout, views = draw(folder, arguments.scale)
    if arguments.picture:
        layout.SetSize(700 * views, 560)
        simple.SaveScreenshot(arguments.picture, layout)


main()
