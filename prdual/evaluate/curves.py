"""Draws precision-recall curves."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prdual.model.evaluation import Point
from prdual.ranking.registry import METHODS

COLOURS = ("#000000", "#0072B2", "#56B4E9", "#009E73", "#D55E00", "#E69F00", "#CC79A7")
"""Okabe and Ito's, which the colour-blind can tell apart. A method has the same one in every figure."""
PANELS_PER_ROW = 3

Curves = Mapping[str, tuple[Sequence[Point], Point]]
"""Each method's curve, and a point to mark."""


def draw(panels: Mapping[str, Curves], path: Path, dots: str = "the cut") -> None:
    """One panel for each title. The file's extension decides the format."""
    columns, rows = min(len(panels), PANELS_PER_ROW), ceil(len(panels) / PANELS_PER_ROW)
    with rc_context({"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "prdual"}):
        figure = Figure(figsize=(3 + 3.2 * columns, 0.8 + 3.2 * rows), layout="constrained")
        lines: dict[object, Artist] = {}
        for place, (title, curves) in enumerate(panels.items(), start=1):
            axes = figure.add_subplot(rows, columns, place, title=title, xlabel="Recall", ylabel="Precision")
            _panel(axes, curves)
            lines |= {line.get_label(): line for line in axes.get_legend_handles_labels()[0]}
        figure.legend(handles=list(lines.values()), loc="outside right center", frameon=False, title=f"Dots: {dots}")
        figure.savefig(path, dpi=120, metadata={"Date": None} if path.suffix.lower() == ".svg" else None)


def _panel(axes: Axes, curves: Curves) -> None:
    colours = dict(zip(METHODS, COLOURS, strict=False))
    for method, (curve, cut) in curves.items():
        colour = colours.get(method, COLOURS[-1])
        points = [*(point._replace(recall=0.0) for point in curve[:1]), *curve]
        axes.plot([p.recall for p in points], [p.precision for p in points], color=colour, label=method, linewidth=1.3)
        axes.plot(cut.recall, cut.precision, "o", color=colour, markersize=5, clip_on=False)
    axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
