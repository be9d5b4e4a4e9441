"""The README and the pages under docs/, as headings, code blocks and links."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt


@dataclass(frozen=True)
class Block:
    page: Path
    line: int  # The number of its first line of code.
    section: str  # The anchor of the heading above it.
    language: str
    code: str
    comment: str  # The HTML comment just before it, if any.

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


@dataclass(frozen=True)
class Link:
    line: int  # Where its paragraph or row starts.
    target: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.anchors: list[str] = []
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        self.headings: Counter[str] = Counter()

        tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text(encoding="utf-8"))
        line = 0
        for before, token in zip([tokens[-1], *tokens], tokens):
            line = token.map[0] + 1 if token.map else line
            children = token.children or []
            if before.type == "heading_open":
                words = [part.content for part in children if part.type in ("text", "code_inline")]
                self.add_anchor("".join(words))
            if token.type in ("fence", "code_block"):
                section = self.anchors[-1] if self.anchors else ""
                comment = before.content if before.type == "html_block" else ""
                language = token.info or "text"
                self.blocks.append(Block(path, line + 1, section, language, token.content, comment))
            for part in [token, *children]:
                targets = [part.attrs[name] for name in ("href", "src") if name in part.attrs]
                if part.type.startswith("html_"):
                    targets += re.findall(r"""\b(?:href|src)=["']?([^"'\s>]+)""", part.content)
                self.links += [Link(line, target) for target in targets]

    def add_anchor(self, heading: str) -> None:
        """Follows GitHub's rule: punctuation is dropped, and repeated headings get a number."""
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        earlier = self.headings[anchor]
        self.headings[anchor] += 1
        self.anchors.append(f"{anchor}-{earlier}" if earlier else anchor)


def read_manual(root: Path) -> Iterator[Page]:
    return map(Page, [root / "README.md", *sorted(root.glob("docs/**/*.md"))])


def verdict(faults: list[str], summary: str) -> int:
    """Prints the outcome of a check, and returns its exit code."""
    print(*faults, f"{summary}; {len(faults)} faults", sep="\n")
    return 1 if faults else 0
