"""Runs scripts/install against stand-ins for apt and dpkg-query, which change nothing."""
import os
import platform
import subprocess
import tempfile
import unittest
from pathlib import Path

INSTALL = Path(__file__).resolve().parents[2] / "scripts/install"
STAND_INS = {
    "sudo": 'exec "$@"',
    "dpkg-query": 'case " $ABSENT " in *" $3 "*) exit 1 ;; *) echo installed ;; esac',
    "apt-get": """echo "$*" >>"$FOLDER/calls"
    case " $* " in
        *" download "*) dpkg-deb --build "$FOLDER/headers" libvtk9-dev_1.deb ;;
        *" install "*) exit "$STATUS" ;;
    esac""",
}


@unittest.skipUnless(
    platform.freedesktop_os_release().get("VERSION_CODENAME") in ("bookworm", "trixie"),
    "elsewhere the script installs nothing")
class InstallScript(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, text in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{text}\n").chmod(0o755)
        self.write("headers/usr/include/vtk-9.1/vtkNew.h", "")
        self.write("headers/DEBIAN/control", "Package: libvtk9-dev\nVersion: 1\nArchitecture: all\n"
                   "Maintainer: none\nDescription: none\n").parent.chmod(0o755)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def install(self, absent, status=0):
        """The script's reply, and the words of its last call of apt-get."""
        calls = self.write("calls", "\n")
        reply = subprocess.run([INSTALL, "test"], capture_output=True, text=True, env={
            "PATH": f"{self.folder}/bin:{os.environ['PATH']}", "FOLDER": str(self.folder),
            "STICKSLIP_BUILD_DIR": str(self.folder / "the build"), "ABSENT": absent,
            "STATUS": str(status)})
        self.assertEqual(reply.returncode, min(status, 1), reply.stderr)
        return reply, calls.read_text().splitlines()[-1].split()

    def test_without_paraview_vtk_is_installed(self):
        _, words = self.install("python3-paraview libvtk9-dev python3-vtk9")
        self.assertLessEqual({"install", "--no-remove", "libvtk9-dev", "python3-vtk9"}, set(words))

    def test_beside_paraview_the_headers_are_unpacked_once(self):
        absent = "libvtk9-dev python3-vtk9"
        self.install(absent + " cmake")
        installs = [line for line in (self.folder / "calls").read_text().splitlines()
                    if " install " in line]
        self.assertEqual([line.split()[-3:] for line in installs],
                         [["--no-remove", "--no-install-recommends", "cmake"]])
        self.assertTrue((self.folder / "the build/vtk/include/vtk-9.1/vtkNew.h").exists())
        self.assertEqual(self.install(absent)[1], [])

    def test_another_conflict_stops_it(self):
        reply, _ = self.install("python3-paraview cmake", status=100)
        self.assertIn("no package was removed", reply.stderr)


if __name__ == "__main__":
    unittest.main()
