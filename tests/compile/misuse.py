#!/usr/bin/env python3
"""Checks that every mistake in some source files causes its own compiler error.

Usage: misuse.py FILE... -- COMMAND...

Each file compiles as it stands. A macro replaces a correct line with a mistake:

    #ifdef MACRO  // error: REGULAR EXPRESSION
        the mistake
    #else

COMMAND compiles the files once, with all the macros defined. For each mistake, the compiler must
report an error that matches the expression and points to the mistake's line.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Mistake:
    macro: str
    error: str
    file: Path
    line: int

    def is_reported(self, output: list[str]) -> bool:
        name = re.escape(self.file.name)
        place = re.compile(rf"{name}[:(]{self.line}\b|line {self.line} of .*{name}")
        errors = [i for i, line in enumerate(output) if re.search(r"\berror\b( #\S+)?:", line)]
        candidates = []
        for i, line in enumerate(output):
            if not place.search(line):
                continue
            if i in errors:
                candidates.append(i)
            else:
                # An error inside a template: g++ names the caller before it, and nvcc after it.
                candidates += [e for e in errors if e < i][-1:] + [e for e in errors if e > i][:1]
        return any(re.search(self.error, output[i]) for i in candidates)


def read_mistakes(file: Path) -> list[Mistake]:
    mistakes = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if match := re.fullmatch(r"#ifdef (\w+) +// error: (.+)", line):
            mistakes.append(Mistake(match[1], match[2], file, number + 1))
        elif line.startswith("#ifdef"):
            sys.exit(f"{file}:{number}: add '// error: ...' with the error that is expected")
    return mistakes


def main() -> int:
    split = sys.argv.index("--")
    mistakes = [each for file in sys.argv[1:split] for each in read_mistakes(Path(file))]
    output = subprocess.run(
        [*sys.argv[split + 1 :], *(f"-D{mistake.macro}" for mistake in mistakes)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "LC_ALL": "C"},
        text=True,
        check=False,
    ).stdout
    missed = [mistake for mistake in mistakes if not mistake.is_reported(output.splitlines())]
    if missed:
        print(output)
    for mistake in missed:
        print(f"{mistake.file}:{mistake.line}: {mistake.macro} caused no error '{mistake.error}'")
    print(f"{len(mistakes) - len(missed)} of {len(mistakes)} mistakes were refused as expected")
    return 1 if missed or not mistakes else 0


if __name__ == "__main__":
    sys.exit(main())
