#!/usr/bin/env python3
"""Fails if the headers have a public name that no file of this folder spells.

Usage: unused_names.py ROOT CLANG [FLAGS]

The names come from clang's syntax tree of the .hpp headers, so those that only nvcc sees are not
listed. A member counts as used if any member of its name is.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

RECORDS = {"CXXRecordDecl", "ClassTemplatePartialSpecializationDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "TypeAliasTemplateDecl"}
NAMED = {"CXXMethodDecl", "ConceptDecl", "FieldDecl", "FunctionDecl", "TypeAliasDecl", "VarDecl"}


def namespaces(root: Path, compiler: list[str]) -> Iterator[Node]:
    """Each block of namespace glcu."""
    libraries = [root / "interop", root / "viewer"]
    headers = [header for library in libraries for header in sorted(library.glob("glcu/*.hpp"))]
    source = "".join(f"#include <glcu/{header.name}>\n" for header in headers)
    dump = ["-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=glcu"]
    command = [*compiler, *(f"-I{library}" for library in libraries), *dump, "-xc++", "-"]
    text = subprocess.check_output(command, input=source, text=True)
    decoder = json.JSONDecoder()
    for start in re.finditer(r"^\{", text, re.MULTILINE):
        node, _ = decoder.raw_decode(text, start.start())
        if node["kind"] == "NamespaceDecl":
            yield node


def public_children(node: Node) -> Iterator[Node]:
    public = node.get("tagUsed") != "class"
    for child in node.get("inner", []):
        if child["kind"] == "AccessSpecDecl":
            public = child["access"] == "public"
        # A class that is defined outside its own namespace has a parent of its own.
        elif public and not child.get("isImplicit") and "parentDeclContextId" not in child:
            yield child


def spellings(node: Node, prefix: str) -> Iterator[str]:
    """How a user writes each public name in `node`: glcu::Name, Enum::name or .member."""
    kind, name = node["kind"], node.get("name", "")
    if not name.isidentifier() or (kind, name) == ("NamespaceDecl", "viewer"):  # It is internal.
        return
    if name == "detail":
        # The classes behind the public aliases have public members.
        for child in public_children(node):
            if child.get("name") == "no_adl":
                yield from (member for member in spellings(child, "") if member[0] == ".")
    elif kind in TEMPLATES:
        pattern = next(child for child in node["inner"] if not child["kind"].endswith("ParmDecl"))
        yield from spellings(pattern, prefix)
    elif kind == "NamespaceDecl":
        for child in public_children(node):
            yield from spellings(child, f"{prefix}{name}::")
    elif kind == "EnumDecl":
        yield prefix + name
        values = [child for child in node["inner"] if child["kind"] == "EnumConstantDecl"]
        yield from (f"{name}::{value['name']}" for value in values)
    elif kind in RECORDS:
        yield prefix + name
        for child in public_children(node):
            yield from spellings(child, ".")
    elif kind in NAMED:
        yield prefix + name


def main() -> int:
    files = [file for file in Path(__file__).parent.iterdir() if file.suffix in (".cpp", ".cu")]
    text = re.sub(r"//.*", "", "".join(file.read_text() for file in files))
    found = namespaces(Path(sys.argv[1]), sys.argv[2:])
    names = {name for namespace in found for name in spellings(namespace, "")}
    unused = [name for name in names if not re.search(name.replace(".", r"(\.|->|::)") + r"\b", text)]
    print(f"{len(names)} public names, of which these are unused: {sorted(unused)}")
    return 1 if unused or not names else 0


if __name__ == "__main__":
    sys.exit(main())
