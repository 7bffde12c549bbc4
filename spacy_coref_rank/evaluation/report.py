"""Scores and error analysis as one HTML page that needs no other file."""

from base64 import b64encode
from importlib.resources import files
from typing import Any

import jinja2

from . import plots, tables


def render_report(results: dict[str, Any]) -> str:
    """`results` is `score_corpus`'s, with `settings`, `analysis` and `confidence` added."""
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["data_url"] = _data_url
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(results=results, tables=tables, plots=plots)


def _data_url(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
