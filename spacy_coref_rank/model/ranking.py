"""What goes into a coreference model, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.tokens import Doc
from torch import Tensor

from ..document.store import TokenRange
from .mentions import Mentions
from .words import Words


@dataclass
class Query:
    doc: Doc
    given: Sequence[TokenRange] = ()  # known to be mentions
    find: bool = True  # whether to look for others

    @cached_property
    def words(self) -> Words:
        return Words(self.doc)


@dataclass
class Ranking:
    """Each mention's scores for its actions: column 0 starts an entity, the rest link."""

    mentions: Mentions
    candidates: np.ndarray  # [mentions, candidates]: earlier mentions, -1 for none
    scores: Tensor  # [mentions, 1 + candidates]; -inf where there is no candidate
    type_logits: Tensor | None = None  # [mentions, entity types]
    span_logits: Tensor | None = None  # [words, lengths], in training
    vectors: Tensor | None = None  # [mentions, width], for models that build on this one

    @property
    def actions(self) -> np.ndarray:
        """[mentions, 1 + candidates]: the antecedent of each column, or -1."""
        return np.concatenate([np.full((len(self.candidates), 1), -1), self.candidates], axis=1)
