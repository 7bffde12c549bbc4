"""The `Entity` attribute, in which CorefUD and GUM put coreference into CoNLL-U."""

import re
from collections import defaultdict

from ...document.terms import TokenRange
from ..brackets import Opening, OpenMentions, parse_brackets
from ..lines import Line
from ..record import Record
from ..report import Report

DEFAULT_FIELDS = "eid-etype-head-other"
PIECE = re.compile(r"(.+)\[(\d+)/(\d+)\]")


class Entities:
    """Collects the mentions of one document. `fields` is its `global.Entity` declaration."""

    def __init__(self, fields: str, report: Report) -> None:
        names = fields.lower().split("-")
        self._id_field = next((i for i, name in enumerate(names) if name in ("eid", "grp")), 0)
        self._type_field = next(
            (i for i, name in enumerate(names) if name in ("etype", "entity")), None
        )
        self._report = report
        self._open = OpenMentions()
        self._first_pieces: dict[str, list[Opening]] = defaultdict(list)
        self._clusters: dict[str, list[TokenRange]] = defaultdict(list)
        self._types: dict[TokenRange, str] = {}

    def add(self, cell: str, start: int, end: int, line: Line) -> None:
        """Take the brackets on the words from `start` to `end`: none, for an empty node."""
        for label, opens, closes in parse_brackets(cell, line):
            # A closing bracket has either the id alone or every field.
            entity = _field(label, self._id_field) or label
            if opens:
                self._open.open(entity, Opening(start, label, line))
            if closes:
                self._close(entity, self._open.close(entity, line), end)

    def _close(self, entity: str, opening: Opening, end: int) -> None:
        if piece := PIECE.fullmatch(entity):
            entity, number, total = piece[1], int(piece[2]), int(piece[3])
            waiting = self._first_pieces[entity]
            if number == 1:
                waiting.append(opening)
            if not waiting:
                raise opening.line.error(f"the mention piece {piece[0]} has no first piece")
            if number < total:
                return
            opening = waiting.pop()
            self._report.lose("discontinuous mentions, widened to cover their gaps")
        if opening.start == end:
            self._report.lose("mentions of empty nodes only, dropped")
            return
        self._clusters[entity].append((opening.start, end))
        self._types[opening.start, end] = _field(opening.label, self._type_field)

    def finish(self, record: Record) -> None:
        self._open.check_all_closed()
        for entity, waiting in self._first_pieces.items():
            if waiting:
                raise waiting[0].line.error(f"this mention of {entity} has no last piece")
        record.clusters = list(self._clusters.values())
        record.entity_types = self._types


def _field(label: str, index: int | None) -> str:
    values = label.split("-")
    return values[index] if index is not None and index < len(values) else ""
