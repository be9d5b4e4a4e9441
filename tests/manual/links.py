"""Checks that every relative link, anchor and image of the manual resolves: links.py ROOT"""

import os
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pages import read_manual, verdict


def main(root: Path) -> int:
    pages = {page.path: page for page in read_manual(root)}
    faults = []
    count = 0
    for page in pages.values():
        for link in page.links:
            url = urlsplit(link.target)
            if url.scheme:
                continue
            count += 1
            # As in a browser, ".." is removed from the text without following symbolic links.
            path = os.path.normpath(page.path.parent / unquote(url.path))
            file = Path(path) if url.path else page.path
            place = f"{page.path}:{link.line}: {link.target}"
            if not file.exists() or not file.is_relative_to(root):
                faults.append(f"{place}: there is no such file in {root}")
            elif url.fragment and file not in pages:
                faults.append(f"{place}: only the manual's pages have anchors")
            elif url.fragment and unquote(url.fragment) not in pages[file].anchors:
                faults.append(f"{place}: the page has no such heading")
    return verdict(faults, f"{count} links in {len(pages)} pages")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
