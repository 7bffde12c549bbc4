"""LitBank (Bamman et al., 2020): excerpts of novels, marked for people and places."""

from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from ..errors import CorefError
from . import conll
from .lines import read_lines
from .report import Report


def read_split(
    source: Path, split: str, report: Report, *, folds: Path | None = None, fold: int = 0
) -> Iterator[Doc]:
    """`folds` has a folder of lists for each fold; they are published apart from the corpus."""
    listing = (folds or source / "splits") / str(fold) / f"{split}.ids"
    if not listing.is_file():
        raise CorefError(
            f"{listing}: no such file. LitBank's folds are in data/litbank_tenfold_splits of "
            "github.com/dbamman/lrec2020-coref; give that folder as --folds"
        )
    vocab = spacy.blank("en").vocab
    for line in read_lines(listing):
        if line.text:
            path = source / "coref" / "conll" / f"{line.text.removesuffix('.tsv')}.conll"
            for record in conll.read_records(path, report):
                record.info.update({"genre": "fiction", "partial": True})
                yield record.to_doc(vocab, report)
