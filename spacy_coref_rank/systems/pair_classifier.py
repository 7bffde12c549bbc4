"""A mention-pair model as a ranker: each pair is judged alone, against a score of 0 for no link."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn
from torch.nn import functional

from ..errors import CorefError
from ..model.ranker import Part, find_mentions
from ..model.ranking import Query, Ranking
from ..model.scorers import AnaphoricityScorer
from ..model.shim import Spec
from ..model.wrapper import CorefModel, wrap_ranker
from ..training.targets import NONE, Targets
from .objectives import cross_entropy, judged_actions
from .pair_models import Widths
from .pairs import in_steps, make_pairs, pair_width
from .parse import ParsedMentions

PairModel = Callable[[Widths], nn.Module]
_SIMILARITIES = 4


@dataclass
class PairRanking(Ranking):
    """In training `scores` are not filled in, since most pairs are never looked at."""

    # From rows and columns of `candidates` to the logits of those pairs.
    score_pairs: Callable[[np.ndarray, np.ndarray], Tensor] | None = None


class Settings(NamedTuple):
    finder: Part
    mention_encoder: Part
    pruner: Part
    classifier: PairModel
    similarity: bool
    hobbs: bool


def build_pair_classifier(
    encoder: Model[list[Doc], list[Floats2d]],
    finder: Part,
    mention_encoder: Part,
    pruner: Part,
    classifier: Callable,
    *,
    similarity: bool = True,
    hobbs: bool = False,
) -> CorefModel:
    """similarity: Add the dot products of the first, last and head words, and the heads' cosine.
    hobbs: Add the pair's rank in Hobbs' search.
    """
    settings = Settings(finder, mention_encoder, pruner, classifier, similarity, hobbs)
    return wrap_ranker(encoder, partial(PairClassifier, settings=settings), optimizer="adamw")


class PairClassifier(nn.Module):
    def __init__(self, spec: Spec, *, settings: Settings) -> None:
        super().__init__()
        self.similarity, self.hobbs = settings.similarity, settings.hobbs
        self.finder = settings.finder(spec["inputs"])
        self.mention_encoder = settings.mention_encoder(spec["inputs"])
        width = self.mention_encoder.width
        assert isinstance(width, int)
        self.pruner = settings.pruner(width)
        similarities = _SIMILARITIES * self.similarity
        features = pair_width(self.hobbs) + similarities
        self.classifier = settings.classifier(Widths(width, features, similarities))
        self.singleton_filter = AnaphoricityScorer(width, hidden=[64])

    def forward(self, query: Query, tokens: Tensor) -> Ranking:
        """The mentions' logits are the singleton filter's: of coreferring with anything."""
        words = query.words
        vectors = tokens[torch.as_tensor(words.tokens, device=tokens.device)]
        found, span_logits = find_mentions(self.finder, query, words, vectors)
        if not len(found):
            return Ranking(found, np.zeros((0, 0), dtype=np.int64), vectors.new_zeros(0, 1))
        mentions = ParsedMentions.of(found)
        encoded = self.mention_encoder(mentions, vectors)
        candidates, _ = self.pruner(mentions, encoded)
        score_pairs = partial(self._score, mentions, vectors, encoded, candidates)
        scores = encoded.new_full((len(mentions), 1 + candidates.shape[1]), -torch.inf)
        scores[:, 0] = 0
        if not self.training:
            rows, columns = np.nonzero(candidates >= 0)
            scores[rows, columns + 1] = score_pairs(rows, columns)
        # Detached, so that the pair model is the same with the filter as without.
        filtered = replace(mentions, logits=self.singleton_filter(encoded.detach())[:, 0])
        return PairRanking(
            filtered, candidates, scores, span_logits=span_logits, score_pairs=score_pairs
        )

    def _score(
        self,
        mentions: ParsedMentions,
        vectors: Tensor,
        encoded: Tensor,
        candidates: np.ndarray,
        rows: np.ndarray,
        columns: np.ndarray,
    ) -> Tensor:
        pairs = make_pairs(mentions, rows, candidates[rows, columns], hobbs=self.hobbs)
        places = np.stack([mentions.first, mentions.last, mentions.heads], axis=1)
        key_words = vectors.detach()[torch.as_tensor(places, device=vectors.device)]

        def score(anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
            if self.similarity:
                both = (key_words.index_select(0, each) for each in (anaphors, antecedents))
                features = torch.cat([features, _similarities(*both)], dim=1)
            return self.classifier(
                encoded.index_select(0, anaphors), encoded.index_select(0, antecedents), features
            )

        return in_steps(score, *pairs)


def _similarities(one: Tensor, other: Tensor) -> Tensor:
    """First, last and head words' vectors, [pairs, 3, width] twice -> [pairs, _SIMILARITIES]"""
    products = (one * other).sum(dim=2) * one.shape[2] ** -0.5
    cosines = functional.cosine_similarity(one[:, 2], other[:, 2])
    return torch.cat([products, cosines[:, None]], dim=1)


def downsampled_pairs(
    ranking: Ranking, targets: Targets, *, negatives: float, positive_weight: float
) -> Tensor:
    """Weighted cross entropy on all true pairs and a fresh share, `negatives`, of the false ones.

    A pair classifier's singleton filter learns here too.
    """
    if not 0 < negatives <= 1:
        raise CorefError(f"`negatives` is a share above 0 and at most 1, not {negatives}.")
    rows, columns, labels = sample_pairs(targets, negatives, np.random.random)
    logits = pair_logits(ranking, rows, columns)
    is_true = torch.as_tensor(labels, device=logits.device)
    loss = cross_entropy(logits[is_true], logits[~is_true], positive_weight)
    if isinstance(ranking, PairRanking) and not targets.partial:
        sizes = np.append(targets.entity_sizes, 0)[targets.entities]
        corefers = torch.as_tensor((targets.entities != NONE) & (sizes > 1), device=logits.device)
        own = ranking.mentions.logits
        loss = loss + cross_entropy(own[corefers], own[~corefers])
    return loss


def sample_pairs(
    targets: Targets, negatives: float, draw: Callable[[tuple[int, ...]], np.ndarray]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows and columns of the candidates, and labels: all true pairs, and a share of the rest."""
    right, wrong = (actions[:, 1:] for actions in judged_actions(targets))
    rows, columns = np.nonzero(right | wrong & (draw(wrong.shape) < negatives))
    return rows, columns, right[rows, columns]


def pair_logits(ranking: Ranking, rows: np.ndarray, columns: np.ndarray) -> Tensor:
    """The log odds of links against a new entity, from any model."""
    if isinstance(ranking, PairRanking) and ranking.score_pairs:
        return ranking.score_pairs(rows, columns)
    return ranking.scores[rows, columns + 1] - ranking.scores[rows, 0]
