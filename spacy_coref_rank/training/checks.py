"""Refusing a training run that would learn nothing, or less than its data holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.training import Example

from ..errors import CorefError
from .labels import Labels


def check_readers(corpora: Mapping[str, Any]) -> None:
    """corpora: The `[corpora]` block of a config."""
    for name, block in corpora.items():
        if isinstance(block, Mapping) and block.get("@readers") == "spacy.Corpus.v1":
            for setting in ("max_length", "gold_preproc"):
                if block.get(setting):
                    raise CorefError(
                        f"[corpora.{name}] sets {setting}, with which spacy.Corpus.v1 drops the"
                        " gold clusters. Use spacy_coref_rank.Corpus.v1 and its max_words."
                    )


def check_examples(examples: Sequence[Example], prefix: str, *, is_fresh: bool) -> None:
    labels = [Labels.read(example.reference, prefix) for example in examples]
    if not any(len(cluster) > 1 for each in labels for cluster in each.clusters):
        raise CorefError(
            f"The training data has no clusters in doc.spans['{prefix}_N']."
            " `coref-rank convert` writes them."
        )
    if is_fresh and all(each.partial for each in labels):
        raise CorefError(
            "The training data is all partly labelled, which cannot teach a new model to find"
            " mentions. Add a fully labelled corpus, or set the reader's `complete` to true."
        )
