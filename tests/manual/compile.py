"""Compiles the C++ blocks that extract.py wrote, and fails for any that no compiler has read.

A named .cu or .cpp block is compiled alone. Fragments are compiled as one unit, through the files
in scaffolds/, which include them. A block after `<!-- must not compile: WORDS; WORDS -->` is
compiled alone, and must draw errors with each of those words.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from extract import block_files, own_name
from pages import Block, verdict


class Compilers:
    def __init__(self, nvcc: list[str], host: list[str], folder: Path) -> None:
        self.nvcc, self.host, self.folder = nvcc, host, folder
        self.read: set[Path] = set()  # The files that the successful compilations included.

    def run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*command, f"-I{self.folder}", "-o", self.folder / "unit.out"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "LC_ALL": "C"},
            text=True,
            check=False,
        )

    def accept(self, file: Path) -> list[str]:
        rule = self.folder / "unit.d"
        compiler = self.nvcc if file.suffix == ".cu" else self.host
        result = self.run(*compiler, "-MD", "-MF", rule, file)
        if result.returncode != 0:
            return [result.stdout]
        self.read |= {Path(name).resolve() for name in shlex.split(rule.read_text())}
        return []

    def refuse(self, file: Path, block: Block, expected: list[str]) -> list[str]:
        errors = self.run(*self.nvcc, "-x", "cu", file).stdout
        self.read.add(file)
        return [
            f"{block}: this must draw the error '{words}', but drew:\n{errors}"
            for words in expected
            if not re.search(f"error.*{re.escape(words)}", errors)
        ]


def join_scaffolds(folder: Path) -> Path:
    unit = folder / "fragments.cu"
    scaffolds = sorted(Path(__file__).resolve().with_name("scaffolds").glob("*.cuh"))
    unit.write_text("".join(f'#include "{file}"\n' for file in scaffolds))
    return unit


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nvcc", required=True, help="a command, as a CMake list")
    parser.add_argument("--host", required=True, help="the same for .cpp files")
    parser.add_argument("--elsewhere", nargs="*", default=[], help="files that other tests build")
    arguments = parser.parse_args()
    folder: Path = arguments.folder.resolve()
    compilers = Compilers(arguments.nvcc.split(";"), arguments.host.split(";"), folder)
    blocks = [
        (file, block)
        for file, block in block_files(arguments.root.resolve(), folder)
        if block.language == "cpp" and str(file.relative_to(folder)) not in arguments.elsewhere
    ]

    faults = compilers.accept(join_scaffolds(folder))
    for file, block in blocks:
        if marker := re.fullmatch(r"<!-- must not compile: (.+) -->\s*", block.comment):
            faults += compilers.refuse(file, block, marker[1].split("; "))
        elif own_name(block) and file.suffix in (".cu", ".cpp"):
            faults += compilers.accept(file)
    faults = faults or [
        f'{block}: nothing compiles this; include "{file.relative_to(folder)}" in a scaffold'
        for file, block in blocks
        if file not in compilers.read
    ]
    return verdict(faults, f"{len(blocks)} blocks of C++")


if __name__ == "__main__":
    sys.exit(main())
