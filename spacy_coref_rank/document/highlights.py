"""A text cut into pieces at its mentions, properly nested, for any kind of markup."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from .cluster import Cluster


class Mark(NamedTuple):
    end: int
    number: int  # of the cluster, from 1, as in its `doc.spans` key
    confidence: float | None  # of the mention's link, if it has one


class Opening(NamedTuple):
    mark: Mark
    resumed: bool


class Closing(NamedTuple):
    mark: Mark
    interrupted: bool


def highlights(doc: Doc, clusters: Sequence[Cluster]) -> Iterator[str | Opening | Closing]:
    """A mention that crosses the end of another is interrupted there, and then resumed."""
    starting = _marks_by_start(clusters)
    edges = {*starting, *(mark.end for marks in starting.values() for mark in marks)}
    text, position = doc.text, 0
    stack: list[Mark] = []
    for edge in sorted(edges):
        yield text[position:edge]
        position = edge
        interrupted = []
        while any(mark.end == edge for mark in stack):
            mark = stack.pop()
            yield Closing(mark, interrupted=mark.end > edge)
            if mark.end > edge:
                interrupted.append(Opening(mark, resumed=True))
        new = [Opening(mark, resumed=False) for mark in starting.get(edge, ())]
        for opening in sorted(interrupted + new, key=lambda opening: -opening.mark.end):
            stack.append(opening.mark)
            yield opening
    yield text[position:]


def _marks_by_start(clusters: Sequence[Cluster]) -> dict[int, list[Mark]]:
    marks = defaultdict(list)
    for cluster in clusters:
        for mention, confidence in zip(cluster, cluster.confidences, strict=True):
            marks[mention.start_char].append(Mark(mention.end_char, cluster.i + 1, confidence))
    return marks
