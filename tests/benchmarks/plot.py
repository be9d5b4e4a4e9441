#!/usr/bin/env python3
"""Plots the hand-off, fill and transfer rows of `glcu-bench --json`. Needs matplotlib."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

COLOURS = ("#1f6fd0", "#6fb1f5", "#8a8f98", "#c9ccd1")

Medians = dict[str, dict[str, float]]
"""Seconds, by row and then by contender."""


@dataclass(frozen=True)
class Panel:
    title: str
    groups: list[str]
    series: dict[str, list[float]]
    logarithmic: bool = False


def hand_off(rows: Medians) -> Panel:
    counts = ["8", "32", "128"]

    def microseconds(kind: str, contender: str) -> list[float]:
        return [1e6 * rows[f"hand-off/{kind}/{count}"][contender] for count in counts]

    series = {
        "SharedBuffer": microseconds("shared", "glcu"),
        "Buffer": microseconds("registered", "glcu"),
        "raw, one call": microseconds("registered", "raw batched"),
        "raw, one by one": microseconds("registered", "raw one by one"),
    }
    return Panel("Round trip, µs", [f"{count} buffers" for count in counts], series)


def fill(rows: Medians) -> Panel:
    names = [name for name in rows if name.startswith("fill/") and name.count("x") == 2]
    names = [name for name in names if "1001" not in name]
    labels = {"glcu::fill": "glcu", "linear write": "linear", "one texel a thread": "texel a thread"}
    series = {label: [1e6 * rows[name][key] for name in names] for label, key in labels.items()}
    return Panel("Writing a 1 GiB volume, µs, by texel size", [n.split("/")[1] for n in names], series)


def transfer(rows: Medians) -> Panel:
    frames = ["1080p", "4K", "512^3"]
    labels = {"direct route": "glcu direct", "copy route": "glcu copy", "pageable memory": "pageable"}
    series = {
        label: [1e3 * rows[f"transfer/{frame} and back"][key] for frame in frames]
        for label, key in labels.items()
    }
    return Panel("A frame to GL and back, ms", frames, series, logarithmic=True)


def draw(axes: Axes, panel: Panel) -> None:
    width = 0.8 / len(panel.series)
    for index, (label, values) in enumerate(panel.series.items()):
        places = [group - 0.4 + width * (index + 0.5) for group in range(len(values))]
        axes.bar(places, values, width, label=label, color=COLOURS[index], log=panel.logarithmic)
    axes.set_xticks(range(len(panel.groups)), panel.groups)
    axes.set_title(panel.title, loc="left", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the JSON of a whole run")
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    results = json.loads(arguments.results.read_text())
    rows: Medians = {
        row["name"]: {timing["name"]: timing["median_seconds"] for timing in row["timings"]}
        for row in results["rows"]
    }
    try:
        panels = [hand_off(rows), fill(rows), transfer(rows)]
    except KeyError as missing:
        parser.error(f"{arguments.results} lacks {missing}; run glcu-bench without --filter")
    figure = Figure(figsize=(13, 3.8), layout="constrained")
    figure.suptitle(f"{results['card']}; lower is better", fontsize=11)
    for index, panel in enumerate(panels):
        draw(figure.add_subplot(1, len(panels), index + 1), panel)
    figure.savefig(arguments.picture, dpi=110)


if __name__ == "__main__":
    main()
