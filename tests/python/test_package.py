"""The Python package, against the command and closed forms."""
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
import unittest
import warnings
from pathlib import Path

import numpy as np
import stickslip

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["STICKSLIP_BUILD_DIR"]) / "bin/stickslip"
CYLINDER = ROOT / "examples/cattaneo_cylinder/case.toml"


def square(**changes):
    """A unit square of 2 by 2 cells."""
    points = np.array([[x / 2, y / 2] for y in range(3) for x in range(3)])
    arguments = {"points": points, "cells": np.array([0, 1, 4, 3]) + np.c_[[0, 1, 3, 4]],
                 "groups": {"sole": [[0, 1], [1, 2]], "block": np.ones(4, bool)},
                 "nodes": {"top": points[:, 1] == 1}}
    return stickslip.Mesh(**{**arguments, **changes})


def sled(mesh=None, **more):
    """That square under a pressure of 2, pushed until it slides."""
    return {"parameters": {"mu": 0.3}, "model.kind": "plane_strain", "mesh": mesh or square(),
            "material": [{"on": "block", "young": 1e5, "poisson": 0}],
            "rigid": [{"name": "floor", "shape": "plane", "at": np.zeros(2), "normal": (0, 1)}],
            "contact": [{"name": "seat", "between": ["sole", "floor"], "friction": "mu"}],
            "support": [{"name": "grip", "on": "top", "x": 0}],
            "load": [{"on": "top", "pressure": 2}],
            "step": [{"name": "press"}, {"name": "2", "increments": 4, "set.grip.x": 1e-3}], **more}


def python(script, *launcher):
    text = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n{textwrap.dedent(script)}"
    reply = subprocess.run([*launcher, sys.executable, "-B", "-c", text], capture_output=True,
                           text=True, timeout=200)
    assert reply.returncode == 0, reply.stdout + reply.stderr
    return reply.stdout


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def assert_same(self, ours, theirs):
        self.assertEqual(list(ours), list(theirs))
        for name, values in theirs.items():
            if values.dtype.kind == "U":
                self.assertEqual(list(ours[name]), list(values))
            else:
                np.testing.assert_allclose(ours[name], values, rtol=1e-10, atol=0, err_msg=name)

    def test_whole_stepped_and_twice_it_has_the_figures_of_the_command(self):
        subprocess.run([PROGRAM, "run", CYLINDER, "-o", self.folder], check=True,
                       capture_output=True)
        theirs = stickslip.load(self.folder)
        contact = theirs.summary["contacts"][0]["name"]
        for _ in range(2):
            ours = stickslip.run(CYLINDER)
            self.assert_same(ours.history, theirs.history)
            self.assert_same(ours.fields(), theirs.fields())
        simulation = stickslip.Simulation(CYLINDER)
        for state in simulation:
            pass
        self.assertEqual(simulation.status, "converged")
        self.assert_same(simulation.history, theirs.history)
        self.assert_same(state.contact(contact), theirs.contact(contact))
        self.assert_same(state.fields(), theirs.fields())

    def test_a_dict_with_a_mesh_from_arrays(self):
        result = stickslip.run(sled(), set={"mu": np.float64(0.25)})
        self.assertEqual(result.status, "converged")
        self.assertAlmostEqual(result.history["grip.fx"][-1], 0.5)
        np.testing.assert_allclose(result.contact("seat", "press")["contact_pressure"], 2)
        fields = result.fields("press")
        np.testing.assert_allclose(fields["von_mises"], 2)
        np.testing.assert_allclose(fields["displacement"][:, 1], -2e-5 * fields.points[:, 1],
                                   atol=1e-14)
        self.assertEqual([len(cell) for cell in fields.cells], [4] * 4)
        self.assertEqual(result.history["step"][-1], "2")
        self.assertIn("The run converged", result._repr_html_())
        folder, sent = result.folder, pickle.dumps(result)
        del result
        self.assertEqual(len(pickle.loads(sent).fields().records), 9)
        self.assertFalse(folder.exists())

    def test_a_result_keeps_to_its_own_files(self):
        results = [stickslip.run(sled(), {"mu": mu}, output=self.folder) for mu in (0.1, 0.2)]
        for result, shear in zip(results, (0.2, 0.4)):
            points = result.contact("seat")
            self.assertAlmostEqual(abs(points["area"] @ points["shear_x"]), shear)
        stickslip.run(sled(), {"mu": 0.1}, output=self.folder, overwrite=True)
        self.assertRaisesRegex(stickslip.InputError, "replaced", results[1].fields)

    def test_it_is_called_from_any_thread(self):
        python("""
            import stickslip, test_package, threading
            worker = threading.Thread(target=lambda: stickslip.run(test_package.sled()))
            worker.start()
            worker.join()
            stickslip.run(test_package.sled())
            """)

    def test_a_reset_takes_other_values(self):
        simulation = stickslip.Simulation(sled())
        first = next(simulation)
        kinetic = {"seat.friction": {"static": 0.3, "kinetic": 0.05}}
        for changes, force in [({"mu": 0.1}, 0.2), (kinetic, 0.1),
                               ({"mesh.refine": 1}, 0.6), (None, 0.6)]:
            self.assertAlmostEqual(simulation.reset(changes).finish().history["grip.fx"][-1], force)
        self.assertRaises(RuntimeError, first.fields)
        self.assertRaises(stickslip.InputError, simulation.reset, {"mu": -1})

    def test_a_limit_is_a_status(self):
        case = sled(support=None, step=[{}, {"set.push.force": [1, 0]}],
                    load=[{"on": "top", "pressure": 2},
                          {"name": "push", "on": "sole", "force": [0, 0]}])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            result = stickslip.run(case)
        self.assertEqual(result.status, "no_equilibrium")
        self.assertAlmostEqual(result.summary["limit"]["fraction"], 0.6, delta=1e-3)
        simulation = stickslip.Simulation(case)
        self.assertEqual([state.time for state in simulation], list(result.history["time"]))
        self.assertEqual(simulation.status, "no_equilibrium")

    def test_bad_input_has_the_message_of_the_command(self):
        case = self.folder / "case.toml"
        case.write_text(CYLINDER.read_text().replace("[[contact]]", "[[contact]]\nfricton = 1"))
        theirs = subprocess.run([PROGRAM, "run", case], capture_output=True, text=True).stderr
        with self.assertRaises(stickslip.InputError) as raised:
            stickslip.run(case)
        self.assertEqual(str(raised.exception), theirs.strip())
        holed = square().points * np.c_[[1, 1, 1, 1, np.nan, 1, 1, 1, 1]]
        for phrase, make in [
                ('Did you mean "young"', lambda: sled(material=[{"yuong": 1, "poisson": 0}])),
                ("finite", lambda: sled(parameters={"mu": np.nan})),
                ("<mesh>: .*node 4", lambda: sled(square(points=holed))),
                (r"shape \(9, 4\)", lambda: sled(square(points=np.ones((9, 4))))),
                (r"shape \(1, 5\)", lambda: sled(square(cells=[[0, 1, 2, 3, 4]]))),
                ("names 9", lambda: sled(square(cells=[[0, 1, 9]]))),
                ("whole numbers", lambda: sled(square(cells=[[0, 1, 2.5]]))),
                ("booleans", lambda: sled(square(groups={"block": [1, 1, 0, 1]}))),
                ("twice", lambda: sled(**{"parameters.mu": 1})),
                ("cannot be a set", lambda: sled(parameters={"mu": {1}})),
                ("cannot open", lambda: "absent.toml")]:
            with self.subTest(phrase), self.assertRaisesRegex(stickslip.InputError, phrase):
                stickslip.run(make())

    def test_sweeps_and_hold_tests(self):
        members = stickslip.sweep(sled(), {"mu": np.array([0.1, 0.2])}).members
        np.testing.assert_allclose(members["grip.fx"], [0.2, 0.4])
        box = {"gravity": [2, 0, -10], "body": [{"name": "box", "mass": 1, "centre": [0, 0, 0]},
                                                {"name": "table", "fixed": True, "friction": 0.3}],
               "contact": [{"between": ["box", "table"], "normal": [0, 0, 1],
                            "points": np.array([[1, 0, 0], [-1, 1, 0], [-1, -1, 0]])}]}
        self.assertTrue(stickslip.hold(box)["supported"])
        self.assertFalse(stickslip.hold(box, {"table.friction": 0.1})["supported"])

    def test_the_manuals_program_prints_what_it_says(self):
        blocks = (ROOT / "docs/python.md").read_text().split("```")
        script = next(block for block in blocks if "stickslip.Mesh(" in block)
        self.assertEqual(python(script.removeprefix("python")), script.split("# ")[-1])

    def test_the_example_finds_the_friction_of_its_loop(self):
        script = str(ROOT / "examples/fit_friction/fit.py")
        reply = python(f"import runpy; runpy.run_path({script!r})")
        self.assertAlmostEqual(float(reply.split()[2].rstrip(",")), 0.45, delta=0.0045)

    def test_it_loads_a_folder_of_the_first_release(self):
        folder = ROOT / "tests/cli/format_1/fit"
        result = stickslip.load(folder)
        self.assertEqual(len(result.history["time"]),
                         len((folder / "history.csv").read_text().splitlines()) - 1)

    def test_it_leaves_the_process_as_it_found_it(self):
        python("""
            import ctypes, locale, subprocess
            import numpy, stickslip, test_package
            blas = ctypes.CDLL("libopenblas.so.0")
            blas.openblas_set_num_threads(2)
            def state():
                handlers = [line for line in open("/proc/self/status")
                            if line[:6] in ("SigCgt", "SigIgn")]
                # The two above the ordinary signals are the thread library's.
                return ([int(line.split()[1], 16) % 2**31 for line in handlers],
                        locale.setlocale(locale.LC_ALL), blas.openblas_get_num_threads(),
                        sorted(subprocess.check_output("env").splitlines()))
            before = state()
            stickslip.run(test_package.CYLINDER)
            assert state() == before, (before, state())
            """)

    def test_ctrl_c_stops_a_run(self):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        endless = sled(step=[{}, {"increments": 10**6, "set.grip.x": 1e-3}],
                       output={"fields": "none"})
        simulation = stickslip.Simulation(endless)
        for solve in lambda: stickslip.run(endless), simulation.finish:
            signal.setitimer(signal.ITIMER_REAL, 0.3)
            self.assertRaises(KeyboardInterrupt, solve)
        self.assertEqual(len(simulation.history["time"]) > 0, simulation.status == "unfinished")

    def test_a_hundred_runs_do_not_grow_its_memory(self):
        def megabytes(runs):
            for _ in range(runs):
                stickslip.run(sled(**{"mesh.refine": 2}))
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
        before = megabytes(10)
        self.assertLess(megabytes(100) - before, 3)

    def test_under_mpirun_with_and_without_mpi4py(self):
        subprocess.run(["mpirun", "-n", "2", PROGRAM, "run", CYLINDER, "-o", self.folder],
                       check=True, capture_output=True)
        theirs = stickslip.load(self.folder).history["energy.friction"][-1]
        for first, comm, ranks in ("", "None", 2), ("from mpi4py import MPI", "MPI.COMM_SELF", 1):
            lines = python(f"""
                {first}
                import json, os, stickslip, test_package, unittest
                with unittest.TestCase().assertRaisesRegex(stickslip.InputError, "different input"):
                    stickslip.run(test_package.sled(), {{"mu": os.getpid()}})
                result = stickslip.run(test_package.CYLINDER)
                simulation = stickslip.Simulation(test_package.sled(), comm={comm})
                cells = len([state.fields() for state in simulation][-1].cells)
                found = [result.history["energy.friction"][-1], simulation.summary["ranks"], cells]
                sys.stdout.write(json.dumps(found) + "\\n")
                """, "mpirun", "-n", "2").splitlines()
            self.assertEqual(len(lines), 2)
            for line in lines:
                np.testing.assert_allclose(json.loads(line), [theirs, ranks, 4], rtol=1e-10)


if __name__ == "__main__":
    unittest.main()
