"""The names by which configs choose the parts of a model and of its training."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from spacy.util import registry

from .document.store import DEFAULT_PREFIX
from .evaluation.scorer import make_scorer
from .model.candidates import CandidatePruner
from .model.decoding import Decoder, decode
from .model.finder import SpanFinder
from .model.mention_encoder import MentionEncoder
from .model.ranker import Part
from .model.scorers import AnaphoricityScorer, PairScorer
from .model.transformer import build_transformer
from .model.wrapper import build_mention_ranker
from .training import objectives
from .training.augment import Augment
from .training.corpus import Augmenter, Corpus, Mix

registry.architectures("spacy_coref_rank.MentionRanker.v1")(build_mention_ranker)
registry.architectures("spacy_coref_rank.Transformer.v1")(build_transformer)
registry.scorers("spacy_coref_rank.Scorer.v1")(make_scorer)


@registry.misc("spacy_coref_rank.SpanFinder.v1")
def span_finder(
    width: int = 192,
    max_words: int = 40,
    spans_per_word: float = 0.4,
    min_probability: float = 0.03,
) -> Part:
    return partial(
        SpanFinder,
        width=width,
        max_words=max_words,
        spans_per_word=spans_per_word,
        min_probability=min_probability,
    )


@registry.misc("spacy_coref_rank.MentionEncoder.v1")
def mention_encoder(width: int = 384) -> Part:
    return partial(MentionEncoder, width=width)


@registry.misc("spacy_coref_rank.CandidatePruner.v1")
def candidate_pruner(best: int = 16, reach: int = 256, matching: int = 2) -> Part:
    return partial(CandidatePruner, best=best, reach=reach, matching=matching)


@registry.misc("spacy_coref_rank.PairScorer.v1")
def pair_scorer(hidden: list[int] = [128, 64]) -> Part:  # noqa: B006
    return partial(PairScorer, hidden=hidden)


@registry.misc("spacy_coref_rank.AnaphoricityScorer.v1")
def anaphoricity_scorer(hidden: list[int] = [256, 64]) -> Part:  # noqa: B006
    return partial(AnaphoricityScorer, hidden=hidden)


@registry.misc("spacy_coref_rank.EntityDecoder.v1")
def entity_decoder() -> Decoder:
    return decode


@registry.losses("spacy_coref_rank.Likelihood.v1")
def likelihood() -> objectives.Objective:
    return objectives.likelihood


@registry.losses("spacy_coref_rank.RewardRescaling.v1")
def reward_rescaling(scale: float = 0.1, margin: float = 1.0) -> objectives.Objective:
    return partial(objectives.reward_rescaling, scale=scale, margin=margin)


@registry.readers("spacy_coref_rank.Corpus.v1")
def corpus(
    path: Path | None,
    prefix: str = DEFAULT_PREFIX,
    max_words: int = 0,
    speakers: bool = True,
    gold_tokens: bool = False,
    augmenter: Augmenter | None = None,
) -> Callable:
    return Corpus(path, prefix, max_words, speakers, gold_tokens, augmenter=augmenter)


@registry.readers("spacy_coref_rank.Mix.v1")
def mix(
    paths: dict[str, Path | None],
    shares: dict[str, float],
    prefix: str = DEFAULT_PREFIX,
    max_words: int = 2000,
    gold_tokens: bool = False,
    complete: bool = False,
    augmenter: Augmenter | None = None,
) -> Callable:
    read = partial(
        Corpus,
        prefix=prefix,
        max_words=max_words,
        gold_tokens=gold_tokens,
        complete=complete,
        shuffle=True,
        augmenter=augmenter,
    )
    return Mix({name: read(path) for name, path in paths.items()}, shares)


registry.augmenters("spacy_coref_rank.Augment.v1")(Augment)
