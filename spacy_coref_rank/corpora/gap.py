"""GAP (Webster et al., 2018): Wikipedia passages, each with one pronoun and two names."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..document.annotations import DocumentInfo
from ..document.store import CharRange
from ..errors import CorefError
from .lines import Line, read_lines
from .raw_text import blank_english, tokenize
from .report import Report

FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv", "test": "gap-test.tsv"}
COLUMNS = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref"


class GapRow(NamedTuple):
    id: str
    text: str
    pronoun: CharRange
    a: CharRange
    b: CharRange
    a_coref: bool
    b_coref: bool


def read_rows(path: str | Path) -> Iterator[GapRow]:
    lines = [line for line in read_lines(Path(path)) if line.text]
    if len(lines) < 2:
        raise CorefError(f"{path}: there are no GAP rows in it")
    header = [cell.strip().lower() for cell in lines[0].text.split("\t")]
    if missing := [name for name in COLUMNS.split() if name not in header]:
        raise lines[0].error(f"GAP's tab-separated header is missing {', '.join(missing)}")
    for line in lines[1:]:
        cells = line.text.split("\t")  # not csv: the texts have bare quotation marks
        row = dict(zip(header, cells, strict=False))
        if not row.keys() >= set(COLUMNS.split()):
            raise line.error(f"expected {len(header)} columns, but found {len(cells)}")
        pronoun, a, b = (_locate(row, name, line) for name in ("pronoun", "a", "b"))
        a_coref, b_coref = (_truth(row, name, line) for name in ("a-coref", "b-coref"))
        yield GapRow(row["id"], row["text"], pronoun, a, b, a_coref, b_coref)


def _locate(row: dict[str, str], name: str, line: Line) -> CharRange:
    words, offset = row[name].strip(), row[f"{name}-offset"].strip()
    if not (words and offset.isdecimal() and row["text"].startswith(words, int(offset))):
        raise line.error(f"the text does not have {words!r} at offset {offset}")
    return int(offset), int(offset) + len(words)


def _truth(row: dict[str, str], name: str, line: Line) -> bool:
    value = row[name].strip().upper()
    if value not in ("TRUE", "FALSE"):
        raise line.error(f"{name} must be TRUE or FALSE, not {row[name]!r}")
    return value == "TRUE"


def read_split(source: Path, split: str, report: Report) -> Iterator[Doc]:
    """The pronoun is clustered with its name, and any other name stands alone."""
    nlp = blank_english()
    for row in read_rows(source / FILES[split]):
        names = (row.a, row.a_coref), (row.b, row.b_coref)
        clusters = [[row.pronoun, *(name for name, is_coref in names if is_coref)]]
        clusters += [[name] for name, is_coref in names if not is_coref]
        info = DocumentInfo(id=row.id, part=0, genre="wikipedia", partial=True)
        # Dropping a name that ends inside a token would leave its pronoun wrongly alone.
        yield tokenize(nlp, row.text, clusters, info, report, alignment="expand")
