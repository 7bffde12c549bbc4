"""The report's plots, as SVG."""

import io
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_LINE_STYLES = ("-", "--", ":")  # told apart without colour too


def regret_density(errors: dict[str, Any]) -> str:
    axes = _axes("Regret", "Density")
    regrets = {kind: found["regrets"] for kind, found in errors.items() if found["regrets"]}
    # A few errors cost a hundred times the usual, and would squeeze the rest into one bin.
    limit = numpy.quantile(numpy.concatenate(list(regrets.values())), 0.95) or 1.0
    edges = numpy.linspace(0, limit, 31)
    for (kind, values), style in zip(regrets.items(), _LINE_STYLES, strict=False):
        density = numpy.histogram(values, edges)[0] / len(values) / edges[1]
        axes.stairs(density, edges, linestyle=style, linewidth=1.5, label=kind.replace("_", " "))
    return _svg(axes)


def threshold_curves(thresholds: list[dict[str, float]]) -> str:
    axes = _axes("Least probability of a link", "Score")
    cuts = [row["threshold"] for row in thresholds]
    names = {"f": "F1", "p": "precision", "r": "recall"}
    for (part, name), style in zip(names.items(), _LINE_STYLES, strict=True):
        axes.plot(cuts, [100 * row[part] for row in thresholds], style, label=name)
    axes.set(xlim=(0, 1), ylim=(0, 101))
    return _svg(axes)


def _axes(x_label: str, y_label: str) -> Axes:
    # Not pyplot, which keeps global state and looks for a display.
    axes = Figure(figsize=(6, 3.2), layout="constrained").add_subplot()
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _svg(axes: Axes) -> str:
    axes.legend(frameon=False)
    svg = io.StringIO()
    axes.figure.figure.savefig(svg, format="svg")
    return svg.getvalue()
