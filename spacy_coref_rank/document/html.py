"""A self-contained HTML view of clusters."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from spacy.tokens import Doc

from ..errors import CorefError
from .annotations import get_info
from .cluster import Cluster, clusters
from .highlights import Opening, highlights
from .phrases import core_phrase, strip_possessive

if TYPE_CHECKING:
    from jinja2 import Template


class Html(str):
    """A page of HTML, which Jupyter shows inline."""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="Coreference clusters" srcdoc="{escape(self)}" '
            'style="width: 100%; height: 24em; border: 0; resize: vertical"></iframe>'
        )


class _Section(NamedTuple):
    title: str
    legend: list[tuple[str, Cluster]]
    pieces: Iterator


def render(docs: Doc | Iterable[Doc]) -> Html:
    """One page that shows the clusters of these Docs, and loads nothing from anywhere."""
    return Html("".join(stream_page([docs] if isinstance(docs, Doc) else docs)))


def stream_page(docs: Iterable[Doc]) -> Iterator[str]:
    """The page in pieces, reading one Doc at a time."""
    return _template().generate(sections=map(_section, docs))


def _section(doc: Doc) -> _Section:
    if not isinstance(doc, Doc):
        raise CorefError(f"render takes a Doc or several, not {type(doc).__name__}.")
    found = clusters(doc)
    by_size = sorted(found, key=len, reverse=True)
    legend = [(_name(cluster), cluster) for cluster in by_size]
    return _Section(get_info(doc).get("id", ""), legend, highlights(doc, found))


def _name(cluster: Cluster) -> str:
    return strip_possessive(core_phrase(cluster.main.text, plural=True))


@cache
def _template() -> "Template":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, keep_trailing_newline=True
    )
    environment.tests["opening"] = lambda piece: isinstance(piece, Opening)
    return environment.get_template("view.html")
