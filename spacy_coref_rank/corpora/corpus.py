"""Reading and writing a corpus in any of the formats."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..document.terms import DEFAULT_PREFIX
from ..errors import CorefError
from ..files import replacing
from . import conll, conllu, jsonlines
from .flatten import flatten
from .formats import Format, choose_format, find_files
from .record import Record
from .report import Report

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

TEXT_FORMATS = {Format.conll: conll, Format.conllu: conllu, Format.jsonlines: jsonlines}


def read_corpus(
    path: str | Path, vocab: Vocab, *, format: str | None = None, report: Report | None = None
) -> Iterator[Doc]:
    """Yield the documents of a file or a folder tree, counting them and any losses in `report`."""
    report = report or Report()
    for document in _read(Path(path), vocab, format, report):
        doc = document.to_doc(vocab, report) if isinstance(document, Record) else document
        report.add(doc)
        yield doc


def read_records(
    path: str | Path,
    *,
    format: str | None = None,
    report: Report | None = None,
    predicted: bool = False,
) -> Iterator[Record]:
    """`read_corpus` without Docs: only a DocBin needs spaCy.

    `predicted` chooses a system's clusters where a file holds the gold ones too.
    """
    report = report or Report()
    for document in _read(Path(path), None, format, report, predicted=predicted):
        if isinstance(document, Record):
            yield document
        else:
            from ..document.store import find_prefix

            yield flatten(document, find_prefix(document), report)


def _read(
    path: Path, vocab: Vocab | None, format: str | None, report: Report, *, predicted: bool = False
) -> Iterator[Record | Doc]:
    is_empty = True
    for file, file_format in find_files(path, format, report):
        documents: Iterable[Record | Doc]
        if file_format is Format.spacy:
            from . import docbin

            documents = docbin.read(file, vocab)
        elif file_format is Format.jsonlines:
            documents = jsonlines.read_records(file, report, predicted=predicted)
        else:
            documents = TEXT_FORMATS[file_format].read_records(file, report)
        for document in documents:
            is_empty = False
            yield document
    if is_empty:
        raise CorefError(f"{path}: there are no documents in it")


def write_corpus(
    docs: Iterable[Doc],
    path: str | Path,
    *,
    format: str | None = None,
    prefix: str = DEFAULT_PREFIX,
    report: Report | None = None,
    store_user_data: bool = False,
) -> None:
    """Write one file, which appears only once it is complete."""
    path = Path(path)
    if path.is_dir():
        raise CorefError(f"{path} is a folder; name a file, such as {path / 'train.spacy'}")
    file_format = choose_format(path, format)
    with replacing(path) as scratch:
        if file_format is Format.spacy:
            from . import docbin

            scratch.write_bytes(docbin.to_bytes(docs, store_user_data=store_user_data))
            return
        opener = gzip.open if path.suffix.lower() == ".gz" else open
        with opener(scratch, "wt", encoding="utf-8", newline="\n") as file:
            file.writelines(TEXT_FORMATS[file_format].write(docs, prefix=prefix, report=report))
