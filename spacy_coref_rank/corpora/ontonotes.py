"""OntoNotes 5.0 as the CoNLL-2012 scripts lay it out. Its text is licensed by the LDC."""

from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from ..errors import CorefError
from .corpus import read_corpus
from .report import Report

_FOLDERS = {"train": "train", "dev": "development", "test": "test"}


def read_split(source: Path, split: str, report: Report) -> Iterator[Doc]:
    """`source` is the folder, such as conll-2012/v4/data, that holds the three splits."""
    folder = source / _FOLDERS[split] / "data" / "english"
    if not folder.is_dir():
        raise CorefError(
            f"{folder}: no such folder. Name the one that has {_FOLDERS[split]}/ in it"
        )
    # The caller counts the documents; only what was lost is added here.
    own = Report(losses=report.losses)
    return read_corpus(folder, spacy.blank("en").vocab, report=own)
