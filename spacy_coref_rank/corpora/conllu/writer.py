"""Writing Docs as CorefUD."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...document.terms import DEFAULT_PREFIX
from ..brackets import Bracket, place_brackets
from ..flatten import flatten_all
from ..record import Record
from ..report import Report
from .entities import DEFAULT_FIELDS

if TYPE_CHECKING:
    from spacy.tokens import Doc


def write(
    docs: Iterable[Doc], *, prefix: str = DEFAULT_PREFIX, report: Report | None = None
) -> Iterator[str]:
    """Yield the text of each document."""
    report = report or Report()
    earlier_entities = 0  # CorefUD wants entity ids to be unique in a file.
    for record in flatten_all(docs, prefix, report):
        name, part = record.info["id"], record.info["part"]
        name = f"{name}_{part}" if part else name
        lines = [f"# newdoc id = {name}", f"# global.Entity = {DEFAULT_FIELDS}"]
        if part:
            lines.append(f"# meta::part = {part}")
        if "genre" in record.info:
            lines.append(f"# meta::genre = {record.info['genre']}")
        entities = {
            i: "".join(_entity(record, bracket, earlier_entities) for bracket in brackets)
            for i, brackets in place_brackets(record.clusters, report).items()
        }
        for number, sentence in enumerate(record.sentences(), start=1):
            lines.append(f"# sent_id = {name.replace(' ', '_')}-{number}")
            lines += _sentence(record, sentence, entities)
        earlier_entities += len(record.clusters)
        yield "\n".join(lines) + "\n"


def _entity(record: Record, bracket: Bracket, earlier_entities: int) -> str:
    label = f"e{earlier_entities + int(bracket.label)}"
    if bracket.opens:
        label += f"--{_head_number(record, bracket.mention)}"
    return str(bracket._replace(label=label))


def _head_number(record: Record, mention: range) -> int:
    """Which word of a mention is its head, from 1: the first, if there is no parse."""
    heads = record.syntax.get("heads")
    outward = (i for i in mention if not heads or heads[i] == i or heads[i] not in mention)
    return next(outward, mention.start) - mention.start + 1


def _sentence(record: Record, sentence: range, entities: dict[int, str]) -> Iterator[str]:
    speaker = record.speakers[sentence.start]
    if speaker:
        yield f"# speaker = {speaker}"
    text = "".join(record.words[i] + " " * record.spaces[i] for i in sentence)
    yield f"# text = {text.rstrip()}"
    for i in sentence:
        misc = []
        if i in entities:
            misc.append(f"Entity={entities[i]}")
        if not record.spaces[i]:
            misc.append("SpaceAfter=No")
        if record.speakers[i] != speaker:
            misc.append(f"Speaker={record.speakers[i].replace('|', '_') or '_'}")
        cells = [str(i - sentence.start + 1), record.words[i]]
        for name in "lemmas", "pos", "tags", "morphs":
            cells.append(" ".join(record.syntax[name][i].split()) if name in record.syntax else "")
        cells += [*_dependency(record, i, sentence), "", "|".join(misc)]
        yield "\t".join(cell or "_" for cell in cells)
    yield ""


def _dependency(record: Record, i: int, sentence: range) -> tuple[str, str]:
    if "heads" not in record.syntax:
        return "", ""
    head = record.syntax["heads"][i]
    if head == i or head not in sentence:
        return "0", "root"
    return str(head - sentence.start + 1), record.syntax["deps"][i]
