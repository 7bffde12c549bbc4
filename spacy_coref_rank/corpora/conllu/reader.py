"""Reading the documents, sentences and words of a CoNLL-U file."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..lines import Line, read_lines
from ..record import Record, make_info
from ..report import Report
from .entities import DEFAULT_FIELDS, Entities
from .syntax import Row, read_syntax

ROW_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")
OTHER_LINKS = {"bridge", "splitante", "split"}


def read_records(path: Path, report: Report) -> Iterator[Record]:
    document: _Document | None = None
    fields = DEFAULT_FIELDS
    for comments, lines in _sentences(path):
        fields = comments.get("global.entity", fields)
        if document is None or "newdoc id" in comments or "newdoc" in comments:
            if document:
                yield document.finish()
            document = _Document(comments.get("newdoc id") or path.stem, comments, fields, report)
        document.add_sentence(lines, comments.get("speaker", ""))
    if document:
        yield document.finish()


def _sentences(path: Path) -> Iterator[tuple[dict[str, str], list[Line]]]:
    """Each sentence's comments, by lower-case key, and its rows."""
    comments: dict[str, str] = {}
    rows: list[Line] = []
    for line in read_lines(path):
        if line.text and not line.text.startswith("#"):
            rows.append(line)
            continue
        key, _, value = line.text.lstrip("#").partition("=")
        key = " ".join(key.lower().split())
        is_after_empty_document = key == "newdoc id" and key in comments
        if rows or is_after_empty_document:
            yield comments, rows
            comments, rows = {}, []
        comments[key] = value.strip()
    if rows or "newdoc id" in comments:
        yield comments, rows


class _Document:
    def __init__(self, name: str, comments: dict[str, str], fields: str, report: Report) -> None:
        part = comments.get("meta::part", "")
        if part.isdecimal():
            self.record = Record(make_info(name.removesuffix(f"_{part}"), int(part)))
        else:
            self.record = Record(make_info(name))
        if genre := comments.get("meta::genre"):
            self.record.info["genre"] = genre
        self.report = report
        self.entities = Entities(fields, report)
        self.rows: list[Row] = []

    def add_sentence(self, lines: list[Line], speaker: str) -> None:
        offset = len(self.rows)
        multiword_tokens = []
        for line in lines:
            row = _parse_row(line)
            row_id = ROW_ID.fullmatch(row.id)
            if not row_id:
                raise line.error(f"expected an id such as 3, 3-4 or 3.1, not {row.id!r}")
            misc = _parse_misc(row.misc)
            space = misc.get("spaceafter", "").lower() != "no"
            start = end = len(self.rows)
            if row_id[2] == ".":
                self.report.lose("empty nodes, dropped")
            elif int(row_id[1]) != start - offset + 1:
                raise line.error(f"expected word {start - offset + 1} of a sentence, not {row.id}")
            elif row_id[2] == "-":
                end = offset + int(row_id[3])
                multiword_tokens.append((row, start, end, space))
            else:
                end += 1
                self.rows.append(row)
                name = misc.get("speaker", speaker)
                self.record.add_word(
                    row.form, sent_start=start == offset, speaker=name, space=space
                )
            if "entity" in misc:
                self.entities.add(misc["entity"], start, end, line)
            self.report.lose("bridging and split antecedents, dropped", len(OTHER_LINKS & {*misc}))
        for token in multiword_tokens:
            self._join(*token)

    def _join(self, token: Row, start: int, end: int, space: bool) -> None:
        """Write `do` and `n't` together; `de` and `le` cannot spell `du`, so they stay apart."""
        if not start < end <= len(self.rows):
            raise token.line.error(f"the sentence does not have the words {token.id}")
        is_spelled = "".join(self.record.words[start:end]) == token.form
        if not is_spelled:
            self.report.lose("multiword tokens, replaced in the text by their words")
        self.record.spaces[start:end] = [not is_spelled] * (end - start - 1) + [space]

    def finish(self) -> Record:
        self.entities.finish(self.record)
        self.record.syntax = read_syntax(self.rows, self.record.sentences(), self.report)
        return self.record


def _parse_row(line: Line) -> Row:
    cells = line.columns()
    if len(cells) != 10:
        raise line.error(f"expected the 10 columns of CoNLL-U, but found {len(cells)}")
    if not cells[1]:
        raise line.error("the word in column 2 is empty")
    return Row._make([*cells, line])


def _parse_misc(cell: str) -> dict[str, str]:
    if cell == "_":
        return {}
    pairs = (item.partition("=") for item in cell.split("|"))
    return {key.lower(): value for key, _, value in pairs}
