"""Writes each code block of the manual to a file: extract.py ROOT FOLDER

A block whose first line is a comment with a file's name becomes FOLDER/PAGE/NAME. Any other is a
fragment, FOLDER/PAGE/SECTION.N.LANGUAGE, where N counts the section's blocks of that language.
"""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from pages import Block, read_manual, verdict

LANGUAGES = ("cpp", "cmake", "glsl", "json", "python", "sh", "text")


def is_mislabelled(block: Block) -> bool:
    """Whether the block may be C++ with another language's label, and so escape compilation."""
    if block.language == "text":
        return re.search(r"^#include|;\s*(//.*)?$", block.code, re.MULTILINE) is not None
    return block.language not in LANGUAGES


def own_name(block: Block) -> str | None:
    match = re.match(r"(?://|#) (\w+\.\w+)\n", block.code)
    return match[1] if match else None


def block_files(root: Path, folder: Path) -> list[tuple[Path, Block]]:
    files = []
    counts: Counter[tuple[Path, str, str]] = Counter()
    for page in read_manual(root):
        for block in page.blocks:
            kind = (block.page, block.section, block.language)
            counts[kind] += 1
            name = own_name(block) or f"{block.section}.{counts[kind]}.{block.language}"
            files.append((folder / page.path.stem / name, block))
    return files


def main(root: Path, folder: Path) -> int:
    shutil.rmtree(folder, ignore_errors=True)
    files = block_files(root, folder)
    faults = []
    for file, block in files:
        if is_mislabelled(block):
            faults.append(f"{block}: label this with its language, of {', '.join(LANGUAGES)}")
        elif file.exists():
            faults.append(f"{block}: an earlier block is also called {file.name}")
        else:
            origin = f'#line {block.line} "{block.page}"\n' if block.language == "cpp" else ""
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(origin + block.code, encoding="utf-8")
    return verdict(faults, f"{len(files)} blocks")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
