"""The bracket notation for mentions that CoNLL-2012 and CorefUD share: `(1`, `(2)`, `1)`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..document.terms import TokenRange
from .lines import Line
from .report import Report

BRACKET = re.compile(r"(\(?)([^()|\s]+)(\)?)\|?")


class Bracket(NamedTuple):
    label: str
    opens: bool
    closes: bool
    mention: range

    def __str__(self) -> str:
        return "(" * self.opens + self.label + ")" * self.closes


def parse_brackets(cell: str, line: Line) -> Iterator[tuple[str, bool, bool]]:
    """Each bracket's label, and whether it opens and closes. A `|` between them is optional."""
    position = 0
    while position < len(cell):
        match = BRACKET.match(cell, position)
        if not match or not (match[1] or match[3]):
            raise line.error(f"expected coreference brackets such as (1, (2) or 1), not {cell!r}")
        yield match[2], bool(match[1]), bool(match[3])
        position = match.end()


class Opening(NamedTuple):
    start: int
    label: str
    line: Line


class OpenMentions:
    """Pairs each closing bracket with the latest open one of its entity."""

    def __init__(self) -> None:
        self._stacks: dict[str, list[Opening]] = defaultdict(list)

    def open(self, entity: str, opening: Opening) -> None:
        self._stacks[entity].append(opening)

    def close(self, entity: str, line: Line) -> Opening:
        if not self._stacks[entity]:
            raise line.error(f"the bracket '{entity})' closes a mention that was never opened")
        return self._stacks[entity].pop()

    def check_all_closed(self) -> None:
        unclosed = [opening for stack in self._stacks.values() for opening in stack]
        if unclosed:
            first = min(unclosed)
            raise first.line.error(f"the bracket '({first.label}' is never closed")


def place_brackets(clusters: list[list[TokenRange]], report: Report) -> dict[int, list[Bracket]]:
    """The brackets on each word that has any, labelled with cluster numbers from 1."""
    mentions = [
        (start, end, str(number))
        for number, cluster in enumerate(clusters, start=1)
        for start, end in _without_crossings(cluster, report)
    ]
    mentions.sort(key=lambda mention: (mention[0], -mention[1]))
    closing, opening, single = defaultdict(list), defaultdict(list), defaultdict(list)
    for start, end, label in mentions:
        if end - start == 1:
            single[start].append(Bracket(label, True, True, range(start, end)))
        else:
            opening[start].append(Bracket(label, True, False, range(start, end)))
            closing[end - 1].append(Bracket(label, False, True, range(start, end)))
    # CorefUD has no separator, so a closing bracket must not follow an opening one: `(1` `2)`.
    return {
        i: closing[i][::-1] + opening[i] + single[i] if opening[i] else single[i] + closing[i][::-1]
        for i in {*closing, *opening, *single}
    }


def _without_crossings(cluster: list[TokenRange], report: Report) -> Iterator[TokenRange]:
    """Two mentions of one cluster that cross would be read back as two others, nested."""
    open_ends: list[int] = []
    for start, end in sorted(cluster, key=lambda mention: (mention[0], -mention[1])):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            report.lose("mentions that cross another of their cluster, dropped")
        else:
            open_ends.append(end)
            yield start, end
