"""Showing users' text, and its clusters, on a terminal."""

import re
from collections.abc import Iterator

import typer
from spacy.tokens import Doc

from ..document.cluster import clusters
from ..document.highlights import Opening, highlights

_COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")
# Control codes, and the marks that reorder the rest of a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def highlighted(doc: Doc, *, colour: bool) -> Iterator[str]:
    """The text with each mention in brackets, followed by the number of its cluster."""
    numbers: list[int] = []

    def painted(text: str) -> str:
        if not (colour and numbers and text):
            return text
        return typer.style(text, fg=_COLOURS[(numbers[-1] - 1) % len(_COLOURS)], bold=True)

    for piece in highlights(doc, clusters(doc)):
        if isinstance(piece, str):
            yield painted(printable(piece))
        elif isinstance(piece, Opening):
            numbers.append(piece.mark.number)
            yield painted("[")
        else:
            yield painted(f"]{piece.mark.number}")
            numbers.pop()
