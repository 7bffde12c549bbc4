"""Short texts with mentions in brackets, as in assets/everyday: `[[her|1] boat] sank`."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..document.annotations import DocumentInfo
from ..document.store import CharRange
from .lines import Line, read_lines
from .raw_text import blank_english, tokenize
from .report import Report

_BRACKET = re.compile(r"(\[|(?:\|\d+)?\])")


class MarkedText(NamedTuple):
    kind: str  # from the last `# kind` line
    text: str
    clusters: list[list[CharRange]]  # a mention with no number is alone in its own


def read_texts(path: Path) -> Iterator[MarkedText]:
    kind = ""
    for has_text, group in groupby(read_lines(path), key=lambda line: bool(line.text)):
        lines = list(group)
        if lines[0].text.startswith("# "):
            kind = lines.pop(0).text.removeprefix("# ")
        if has_text and lines:
            yield _parse(kind, lines)


def _parse(kind: str, lines: list[Line]) -> MarkedText:
    text, starts = "", []
    clusters: dict[str | CharRange, list[CharRange]] = {}
    for piece in _BRACKET.split("\n".join(line.text for line in lines)):
        if piece == "[":
            starts.append(len(text))
        elif not _BRACKET.fullmatch(piece):
            text += piece
        elif starts:
            mention = starts.pop(), len(text)
            clusters.setdefault(piece[1:-1] or mention, []).append(mention)
        else:
            raise lines[text.count("\n")].error("a bracket closes that was never opened")
    if starts:
        raise lines[text.count("\n", 0, starts[-1])].error("a bracket is never closed")
    return MarkedText(kind, text, [sorted(cluster) for cluster in clusters.values()])


def read_split(source: Path, split: str, report: Report) -> Iterator[Doc]:
    """A split is the file `<split>.txt`, or the files of the folder `<split>`."""
    nlp = blank_english()
    for path in sorted((source / split).glob("*.txt")) or [source / f"{split}.txt"]:
        for number, (kind, text, clusters) in enumerate(read_texts(path), start=1):
            info = DocumentInfo(id=f"{path.stem}_{number}", part=0, genre=kind or path.stem)
            yield tokenize(nlp, text, clusters, info, report, alignment="strict")
