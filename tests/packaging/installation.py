"""Installs the build, moves it, and uses it as someone would who has no checkout."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from manual_programs import blocks, write_project

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["STICKSLIP_BUILD_DIR"])


def run(*words: object, cwd: Path = HERE) -> str:
    reply = subprocess.run([str(word) for word in words], capture_output=True, text=True, cwd=cwd)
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

    def test_the_programs_of_the_manual_compile_and_run_as_written(self) -> None:
        source = self.scratch / "outside"
        write_project(self.data / "docs", BUILD, source)
        build = source / "build"
        gold = "HAVE_GOLD:INTERNAL=1" in (BUILD / "CMakeCache.txt").read_text()
        run("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}",
            f"-DCMAKE_EXE_LINKER_FLAGS={'-fuse-ld=gold' if gold else ''}")
        run("cmake", "--build", build)

        example = self.data / "examples/hertz_sphere"
        shutil.copy(example / "axisymmetric.toml", example / "case.toml")
        forces = run(build / "outside", cwd=example)
        self.assertAlmostEqual(float(forces.split()[-1]), 730, delta=0.1)  # the case's load

        run(build / "law_tests", "--run_test=manual")

        run(build / "meshes", cwd=source)
        self.assertIn('"slab_zmax"', (source / "slab.msh").read_text())

        # An acceleration of 2 needs a coefficient of 0.204.
        box = blocks(self.data / "docs/hold.md", "toml")[0]
        for friction, verdict in [("0.25", "held\n"), ("0.2", "slips\n")]:
            text = box.replace("friction = 0.2", f"friction = {friction}")
            (source / "box.toml").write_text(text)
            self.assertEqual(run(build / "hold", cwd=source), verdict)

    @unittest.skipUnless((BUILD / "python").exists(), "the Python package is not built")
    def test_the_python_package_solves_the_tutorial(self) -> None:
        script = ("import stickslip, sys; print(stickslip.run(sys.argv[1]).status, "
                  "stickslip.__file__)")
        reply = run("env", f"PYTHONPATH={self.prefix}/lib/python3/dist-packages", sys.executable,
                    "-B", "-c", script, self.data / "examples/tutorial/case.toml")
        self.assertTrue(reply.startswith(f"converged {self.prefix}"), reply)

    def test_only_the_headers_of_the_manual_are_installed(self) -> None:
        headers = self.prefix / "include"
        manual = "".join(page.read_text() for page in (self.data / "docs").glob("*.md"))
        for name in re.findall(r"`(stickslip/[a-z_/]+\.h)`", manual):
            self.assertTrue((headers / name).exists(), name)
        self.assertLess(len(list(headers.rglob("*.h"))), 35)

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
