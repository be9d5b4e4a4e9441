#!/usr/bin/env python3
"""Writes a header that declares a global function with the name of each of glcu's functions.

Usage: decoys.py LIBRARY HEADER

CUDA's types are in the global namespace, so argument-dependent lookup lets an unqualified call in
glcu find the user's own functions: their `check(cudaError_t, const char*)` would replace glcu's.
A file that includes this header first fails to compile if any call in the library even considers
one of these decoys.
"""

import re
import sys
from pathlib import Path

# A declaration at namespace scope starts in the first column.
FUNCTION = re.compile(r"^[\w\[][^(=/\n]*[ *&>]([a-z][a-z\d_]+)\(", re.MULTILINE)
# The conversion shaders have a main(), which C++ would not let be a template.
OTHERS = re.compile(r"alignas|requires|glcu_operator_\w+|main")

TRAP = """template <class... Arguments> struct Considered {
    static_assert(sizeof...(Arguments) == 0, "qualify this call: it can reach a user's function");
};"""


def decoy(name: str) -> str:
    """A function that takes up to eight arguments. The defaults let them be braced lists."""
    types = ", ".join(f"class T{i} = int" for i in range(8))
    values = ", ".join(f"const T{i}& = {{}}" for i in range(8))
    return f"template <{types}> typename Considered<T0, struct {name}_tag>::Type {name}({values});"


def main() -> int:
    headers = Path(sys.argv[1]).glob("glcu/**/*.*")
    found = {name for file in headers for name in FUNCTION.findall(file.read_text())}
    names = sorted(name for name in found if not OTHERS.fullmatch(name))
    Path(sys.argv[2]).write_text("\n".join([TRAP, *map(decoy, names), ""]))
    return 0 if names else 1


if __name__ == "__main__":
    sys.exit(main())
