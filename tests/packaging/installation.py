"""Installs the build, moves it, and uses it as someone would who has no checkout."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["STICKSLIP_BUILD_DIR"])


def run(*words: object) -> str:
    reply = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    assert reply.returncode == 0, reply.stdout + reply.stderr
    return reply.stdout


class Installation(unittest.TestCase):
    scratch: Path
    prefix: Path
    data: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.scratch = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        run("cmake", "--install", BUILD, "--prefix", cls.scratch / "first")
        cls.prefix = (cls.scratch / "first").rename(cls.scratch / "moved")
        cls.data = cls.prefix / "share/stickslip"

    def test_an_outside_project_links_the_library_and_solves_a_case(self) -> None:
        source = shutil.copytree(HERE / "outside", self.scratch / "outside")
        build = source / "build"
        gold = "HAVE_GOLD:INTERNAL=1" in (BUILD / "CMakeCache.txt").read_text()
        run("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}",
            f"-DCMAKE_EXE_LINKER_FLAGS={'-fuse-ld=gold' if gold else ''}")
        run("cmake", "--build", build)
        forces = run(build / "outside", self.data / "examples/hertz_sphere/axisymmetric.toml")
        self.assertAlmostEqual(float(forces.split()[-1]), 730, delta=0.1)  # the case's load

    def test_the_package_files_do_not_point_into_the_checkout(self) -> None:
        files = list(self.prefix.rglob("*.cmake"))
        self.assertGreater(len(files), 3)
        for file in files:
            self.assertNotIn(f"{HERE.parents[1]}/", file.read_text())
            self.assertNotIn(f"{BUILD}/", file.read_text())

    def test_init_points_editors_to_the_installed_schema(self) -> None:
        case = self.scratch / "parts.toml"
        mesh = self.data / "examples/tutorial/parts.msh"
        run(self.prefix / "bin/stickslip", "init", mesh, "-o", case)
        directive, schema = case.read_text().splitlines()[0].split()
        self.assertEqual(directive, "#:schema")
        self.assertTrue(Path(schema).samefile(self.data / "case.schema.json"))

    def test_the_citation_has_the_version_of_the_program(self) -> None:
        cited = re.findall(r"^version: (.*)$", (self.data / "CITATION.cff").read_text(), re.M)
        self.assertEqual(cited, run(self.prefix / "bin/stickslip", "--version").split()[1:])


if __name__ == "__main__":
    unittest.main()
