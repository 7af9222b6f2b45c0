"""Puts the schemas, the manual page and the completions before the tools that read them."""
import json
import os
import re
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path
from typing import Dict, List

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["STICKSLIP_BUILD_DIR"])
SHARE = BUILD / "share"


def output(*words: object, folder: Path = ROOT) -> str:
    reply = subprocess.run([str(w) for w in words], capture_output=True, text=True, cwd=folder)
    assert reply.returncode == 0 and not reply.stderr, reply.stderr
    return reply.stdout


def options_by_command() -> Dict[str, List[str]]:
    """As the program's own help gives them."""
    program = BUILD / "bin/stickslip"
    listing = output(program, "--help").split("Subcommands:")[1].split("\n\n")[0]
    options = {}
    for command in re.findall(r"^  (\w+)", listing, re.M):
        rows = re.findall(r"^  (-\S+)", output(program, command, "--help"), re.M)
        options[command] = [name for row in rows for name in row.split(",")]
    return options


class Schemas(unittest.TestCase):
    schemas = {kind: json.loads((SHARE / f"stickslip/{kind}.schema.json").read_text())
               for kind in ("case", "hold")}

    def errors(self, text: str, kind: str = "case") -> List[str]:
        validator = jsonschema.Draft4Validator(self.schemas[kind])
        return [error.message for error in validator.iter_errors(tomllib.loads(text))]

    def test_they_are_valid_and_accept_every_example(self) -> None:
        for kind, mark, least in (("case", "mesh", 40), ("hold", "body", 5)):
            jsonschema.Draft4Validator.check_schema(self.schemas[kind])
            files = [file for file in ROOT.glob("examples/*/*.toml")
                     if mark in tomllib.loads(file.read_text())]
            self.assertGreater(len(files), least)
            for file in files:
                self.assertEqual(self.errors(file.read_text(), kind), [], file)

    def test_mistakes_in_a_hold_file_are_found(self) -> None:
        text = """edges = 8
            body = [{ name = "a", mass = 1, moment = 2 }, { name = "b", moment = [0, 0, "m"] }]
            contact = [{ between = ["a", "b"], points = [[0, 0]], normal = [0, 1] }]
            pose = [{ name = "first", m = 3 }]"""
        self.assertEqual(self.errors(text, "hold"), [])
        for right, wrong in (("edges = 8", "edges = 2"), ("mass = 1", "mass = -1"),
                             ("mass", "weight"), ('["a", "b"]', '["a"]'), ("[[0, 0]]", "[0]"),
                             (", normal = [0, 1]", ""), ("m = 3", "m = [3]"), ('"first"', "1")):
            self.assertEqual(len(self.errors(text.replace(right, wrong), "hold")), 1, wrong)

    def test_mistakes_in_a_case_are_found(self) -> None:
        mesh = 'mesh.file = "a.msh"\n'
        self.assertEqual(self.errors(mesh), [])
        for right in ('model.kind = "Plane_Strain"', 'not_imported = ["*MPC"]',
                      'table = [{ name = "f", points = [[0, 1], [2, "a"]] }]'):
            self.assertEqual(self.errors(mesh + right), [], right)
        self.assertEqual(self.errors(""), ["'mesh' is a required property"])
        for mistake in ('model.kind = "2d"', "mesh.refine = 1.5", "contact = [{ fricton = 0.3 }]",
                        "contact = [{ friction = { statik = 1 } }]", "step = [{ duration = 0 }]",
                        "material = [{ young = 1 }]", "step = [{ set.grip.radius = 1 }]",
                        'contact = [{ between = ["a"] }]', 'contact = [{ tied = "yes" }]'):
            self.assertEqual(len(self.errors(mesh + mistake)), 1, mistake)


class CommandLine(unittest.TestCase):
    options = options_by_command()

    def completed(self, *words: str, folder: Path = ROOT) -> List[str]:
        script = ('source "$1"; COMP_WORDS=(stickslip "${@:2}"); COMP_CWORD=$(($# - 1)); '
                  '_stickslip; for reply in "${COMPREPLY[@]}"; do cat <<<"$reply"; done')
        return output("bash", "-c", script, "bash", SHARE / "bash-completion/completions/stickslip",
                      *words, folder=folder).splitlines()

    def test_bash_completes_commands_and_options(self) -> None:
        self.assertEqual(self.completed("i"), ["init", "import"])
        self.assertEqual(self.completed(""), [*self.options, "--help", "--version"])
        for command, options in self.options.items():
            self.assertEqual(self.completed(command, "-"), options)

    def test_bash_completes_files_and_folders(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "a case.toml").touch()
            (folder / "all").mkdir()
            self.assertCountEqual(self.completed("run", "a", folder=folder), ["a case.toml", "all"])
            self.assertEqual(self.completed("run", "-o", "a", folder=folder), ["all"])
            self.assertEqual(self.completed("run", "--set", "a", folder=folder), [])

    def test_zsh_is_offered_every_option(self) -> None:
        script = '_arguments() { print -rl -- "$@" }; words=(stickslip $2 -); CURRENT=3; source $1'
        for command, options in self.options.items():
            offered = output("zsh", "-fc", script, "zsh", SHARE / "zsh/site-functions/_stickslip",
                             command)
            self.assertEqual(re.findall(r"^\*?(-[-\w]+)\[", offered, re.M), options)

    def test_the_manual_page_has_every_option_and_no_warning(self) -> None:
        page = output("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0",
                      SHARE / "man/man1/stickslip.1")
        sections = dict(re.findall(r"^   (\w+)\n(.*?)(?=^ {0,3}\w)", page, re.M | re.S))
        for command, options in self.options.items():
            self.assertLessEqual(set(options[2:]), set(re.findall(r"-[-\w]+", sections[command])))

    def test_the_page_on_commands_has_every_command(self) -> None:
        page = (ROOT / "docs/commands.md").read_text()
        self.assertEqual(re.findall(r"^\| `stickslip (\w+) ", page, re.M), list(self.options))


if __name__ == "__main__":
    unittest.main()
