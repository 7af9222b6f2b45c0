#!/usr/bin/python3
"""Run clang-tidy on C++ sources, skipping those that have passed with the same inputs.

A pass is remembered by a hash of the tool's version, its configuration, the compile command and
every file that the source includes. The checkout's own path is left out, so clones share passes.
With --passed-at, a source also passes if it and the files of ours that it includes are as in that
commit.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stickslip" / "tidy"


@dataclass(frozen=True)
class Command:
    """How one source is compiled, without the options that do not affect clang-tidy."""

    folder: Path
    words: list[str]


def read_commands(build: Path) -> dict[Path, Command]:
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = [word for word in shlex.split(entry["command"]) if word != "-Werror"]
        output = words.index("-o")
        del words[output:output + 2]
        commands[Path(entry["file"]).resolve()] = Command(Path(entry["directory"]), words)
    return commands


def output_of(words: list[str], folder: Path = ROOT) -> str:
    return subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def inputs_of(source: Path, command: Command) -> list[Path]:
    """The source, all that it includes, and clang-tidy's configuration."""
    rule = output_of([*command.words, "-M"], command.folder)
    names = shlex.split(rule.replace("\\\n", " "))[1:]
    configs = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    return [*filter(Path.exists, configs),
            *(Path(os.path.normpath(command.folder / name)) for name in names)]


def unchanged_since(commit: str) -> set[Path]:
    """Empty in a clone that lacks the commit."""
    try:
        files = output_of(["git", "ls-tree", "-rz", "--name-only", commit])
        changed = output_of(["git", "diff", "-z", "--name-only", "--no-renames", commit, "--"])
    except subprocess.CalledProcessError:
        return set()
    return {ROOT / name for name in set(files.split("\0")) - set(changed.split("\0"))}


def fingerprint(inputs: list[Path], command: Command, build: Path) -> str:
    version = [line for line in output_of(["clang-tidy", "--version"]).splitlines()
               if "version" in line]
    text = "\n".join([*version, *command.words, *(f"{file} {digest_of(file)}" for file in inputs)])
    portable = text.replace(str(build), "BUILD").replace(str(ROOT), "ROOT")
    return hashlib.sha256(portable.encode()).hexdigest()


def passes(source: Path, commands: dict[Path, Command], build: Path, unchanged: set[Path]) -> bool:
    name = os.path.relpath(source, ROOT)
    if source not in commands:
        print(f"{name}: no CMake target compiles it, so clang-tidy cannot check it", flush=True)
        return False
    try:
        inputs = inputs_of(source, commands[source])
    except subprocess.CalledProcessError as error:
        print(f"{name}: cannot list its inputs\n{error.stderr}", flush=True)
        return False
    if unchanged.issuperset(file for file in inputs if file.is_relative_to(ROOT)):
        return True
    stamp = CACHE / fingerprint(inputs, commands[source], build)
    if stamp.exists():
        return True

    words = ["clang-tidy", "--quiet", "-p", str(build), "--extra-arg=-Wno-error", str(source)]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode != 0:
        print(f"clang-tidy {name}: failed\n{result.stdout}{result.stderr}", flush=True)
        return False
    print(f"clang-tidy {name}: passed", flush=True)
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--passed-at", metavar="COMMIT", help="a commit that had no findings")
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()

    build = args.build.resolve()
    unchanged = unchanged_since(args.passed_at) if args.passed_at else set()
    check = functools.partial(passes, commands=read_commands(build), build=build,
                              unchanged=unchanged)
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(check, [source.resolve() for source in args.sources]))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
