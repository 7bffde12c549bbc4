"""CoNLL-2012, the format of OntoNotes, and its dialects with fewer columns."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..document.terms import DEFAULT_PREFIX, DocumentInfo, TokenRange
from .brackets import Opening, OpenMentions, parse_brackets, place_brackets
from .flatten import flatten_all
from .lines import Line, read_lines
from .record import Record, make_info
from .report import Report
from .treebank import unescape

if TYPE_CHECKING:
    from spacy.tokens import Doc

BEGIN = re.compile(r"#\s*begin\s+document\b(.*?)(?:;\s*part\s*(\d+))?[;\s]*", re.IGNORECASE)
END = re.compile(r"#\s*end\s+document\b", re.IGNORECASE)
# Not a comment: with two columns, a row starts with its word.
HASH_WORD_ROW = re.compile(r"#\S*\s+([-_]|\(\S+|\S+\))")
FULL_WIDTH = 12
WORD_COLUMN = 3
SPEAKER_COLUMN = 9


def read_records(path: Path, report: Report) -> Iterator[Record]:
    """Rows that no `#begin document` line comes before are a document named after the file."""
    unnamed = path.stem
    begin: Line | None = None
    info = make_info(unnamed)
    body: list[Line] = []
    for line in read_lines(path):
        if not line.text.startswith("#") or HASH_WORD_ROW.fullmatch(line.text):
            if line.text or body:
                body.append(line)
        elif header := BEGIN.fullmatch(line.text):
            _check_ended(begin)
            if body:
                yield _parse_document(info, body)
            name = header[1].strip().removeprefix("(").removesuffix(")")
            begin, info, body = line, make_info(name or unnamed, int(header[2] or 0)), []
        elif END.match(line.text):
            if begin or body:
                yield _parse_document(info, body)
            begin, info, body = None, make_info(unnamed), []
    _check_ended(begin)
    if body:
        yield _parse_document(info, body)


def _check_ended(begin: Line | None) -> None:
    if begin:
        raise begin.error("this document has no '#end document' line; is the file cut short?")


def _parse_document(info: DocumentInfo, body: list[Line]) -> Record:
    record = Record(info)
    clusters: dict[str, list[TokenRange]] = defaultdict(list)
    mentions = OpenMentions()
    width = len(body[0].columns()) if body else 0
    sent_start = True
    for line in body:
        if not line.text:
            sent_start = True
            continue
        word, speaker, brackets = _parse_row(line, width)
        i = len(record.words)
        record.add_word(word, sent_start=sent_start, speaker=speaker)
        sent_start = False
        for label, opens, closes in parse_brackets(brackets, line):
            if opens:
                mentions.open(label, Opening(i, label, line))
            if closes:
                clusters[label].append((mentions.close(label, line).start, i + 1))
    # Between tabs a word may hold a space, but if all do, the spaces separate columns.
    if body and all(" " in word for word in record.words):
        raise body[0].error("columns are separated by both tabs and spaces; use one or the other")
    mentions.check_all_closed()
    record.clusters = list(clusters.values())
    return record


def _parse_row(line: Line, width: int) -> tuple[str, str, str]:
    """The word, speaker and brackets of a row, in a document whose first has `width` columns."""
    cells = line.columns()
    if len(cells) < 2:
        raise line.error("expected columns with a word and, last, its coreference")
    # Only OntoNotes' own layout varies, with a column for each predicate of the sentence.
    if len(cells) != width and min(len(cells), width) < FULL_WIDTH:
        raise line.error(f"found {len(cells)} columns, but the document's first row has {width}")
    # Dialects leave out the part, then the document, then the word's number.
    column = min(width - 2, WORD_COLUMN)
    word = cells[column]
    if column and not cells[column - 1].isdecimal():
        raise line.error(f"expected a word's number in column {column}, not {cells[column - 1]!r}")
    if not word:
        raise line.error(f"the word in column {column + 1} is empty")
    if word == "[WORD]":
        raise line.error("this is a skeleton without words; run OntoNotes' skeleton2conll.sh")
    speaker = cells[SPEAKER_COLUMN] if len(cells) >= FULL_WIDTH else ""
    return unescape(word), speaker, "" if cells[-1] in ("-", "_") else cells[-1]


def write(
    docs: Iterable[Doc], *, prefix: str = DEFAULT_PREFIX, report: Report | None = None
) -> Iterator[str]:
    """Yield the text of each document, in twelve columns."""
    report = report or Report()
    for record in flatten_all(docs, prefix, report):
        # Most readers of this format split at any white space, and take `#` for a comment.
        name, part = re.sub("^#| ", "_", record.info["id"]), record.info["part"]
        brackets = place_brackets(record.clusters, report)
        report.lose("words with spaces, joined by _", sum(" " in word for word in record.words))
        tags = record.syntax.get("tags", [""] * len(record.words))
        lines = [f"#begin document ({name}); part {part:03d}"]
        for sentence in record.sentences():
            for number, i in enumerate(sentence):
                coreference = "|".join(map(str, brackets.get(i, ())))
                cells = [name, str(part), str(number), record.words[i], tags[i], "*", "", "", ""]
                cells += [record.speakers[i], "*", coreference]
                lines.append("\t".join(cell.replace(" ", "_") or "-" for cell in cells))
            lines.append("")
        yield "\n".join([*lines, "#end document\n"])
