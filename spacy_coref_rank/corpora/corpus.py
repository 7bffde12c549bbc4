"""Reading and writing a corpus in any of the formats."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..document.store import DEFAULT_PREFIX
from ..errors import CorefError
from ..files import replacing
from . import conll, conllu, docbin, jsonlines
from .formats import Format, choose_format, find_files
from .report import Report

TEXT_FORMATS = {Format.conll: conll, Format.conllu: conllu, Format.jsonlines: jsonlines}


def read_corpus(
    path: str | Path, vocab: Vocab, *, format: str | None = None, report: Report | None = None
) -> Iterator[Doc]:
    """Yield the documents of a file or a folder tree, counting them and any losses in `report`."""
    report = report or Report()
    documents_before = report.documents
    for file, file_format in find_files(Path(path), format, report):
        if file_format is Format.spacy:
            docs = docbin.read(file, vocab)
        else:
            records = TEXT_FORMATS[file_format].read_records(file, report)
            docs = (record.to_doc(vocab, report) for record in records)
        for doc in docs:
            report.add(doc)
            yield doc
    if report.documents == documents_before:
        raise CorefError(f"{path}: there are no documents in it")


def write_corpus(
    docs: Iterable[Doc],
    path: str | Path,
    *,
    format: str | None = None,
    prefix: str = DEFAULT_PREFIX,
    report: Report | None = None,
) -> None:
    """Write one file, which appears only once it is complete."""
    path = Path(path)
    if path.is_dir():
        raise CorefError(f"{path} is a folder; name a file, such as {path / 'train.spacy'}")
    file_format = choose_format(path, format)
    with replacing(path) as scratch:
        if file_format is Format.spacy:
            scratch.write_bytes(docbin.to_bytes(docs))
            return
        opener = gzip.open if path.suffix.lower() == ".gz" else open
        with opener(scratch, "wt", encoding="utf-8", newline="\n") as file:
            file.writelines(TEXT_FORMATS[file_format].write(docs, prefix=prefix, report=report))
