"""GUM (Zeldes, 2017), with the clusters of OntoGUM (Zhu et al., 2021)."""

from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc, Span

from ..document.annotations import MENTIONS_KEY
from ..errors import CorefError
from . import conllu
from .lines import read_lines
from .record import Record
from .report import Report

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}


def read_split(
    source: Path, split: str, report: Report, *, non_commercial: bool = False
) -> Iterator[Doc]:
    """Training leaves out the texts that companies may not use, unless `non_commercial`."""
    vocab = spacy.blank("en").vocab
    for name in _names(source / "splits.md", split):
        genre = name.partition("_")[2].partition("_")[0]  # GUM_bio_byron
        if genre == "reddit":
            report.lose("Reddit documents, whose words are masked, skipped")
            continue
        if split == "train" and genre in NON_COMMERCIAL_GENRES and not non_commercial:
            report.lose("documents under a non-commercial licence, skipped")
            continue
        record = _read_document(source / "coref/ontogum/conllu" / f"{name}.conllu", report)
        if genre:
            record.info["genre"] = genre
        doc = record.to_doc(vocab, report)
        if (source / "dep").is_dir():
            _add_mentions(doc, source / "dep" / f"{name}.conllu")
        yield doc


def _names(path: Path, split: str) -> list[str]:
    """The items listed under the heading `## <split>`."""
    names, heading = [], ""
    for line in read_lines(path):
        if line.text.startswith("#"):
            heading = line.text.lstrip("# ").lower()
        elif heading == split and line.text.startswith(("* ", "- ")):
            names.append(line.text[2:].strip())
    if not names:
        raise CorefError(f"{path}: no documents are listed under '## {split}'")
    return names


def _read_document(path: Path, report: Report) -> Record:
    records = list(conllu.read_records(path, report))
    if len(records) != 1:
        raise CorefError(f"{path}: expected one document, but found {len(records)}")
    return records[0]


def _add_mentions(doc: Doc, path: Path) -> None:
    """GUM's own scheme marks the singletons that OntoGUM's leaves out."""
    record = _read_document(path, Report())  # Its links are not wanted, so none are lost.
    if len(record.words) != len(doc):
        raise CorefError(f"{path}: {len(record.words)} words, but OntoGUM's file has {len(doc)}")
    doc.spans[MENTIONS_KEY] = [
        Span(doc, start, end, label=label)
        for (start, end), label in sorted(record.entity_types.items())
    ]
