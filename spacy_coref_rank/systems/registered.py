"""The functions behind the systems' registered names, which are entry points in setup.cfg."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..model.decoding import Decoder
from ..model.ranker import Part
from ..training.objectives import Objective
from . import corpus, decoders, objectives
from .entity_rnn import with_true_history
from .mention_encoder import AVERAGES, WORDS, WordFeatures
from .networks import AnaphoricityNetwork, PairNetwork
from .pair_classifier import PairModel, downsampled_pairs
from .pair_models import Ensemble, PairMlp, TwinTowers
from .pruners import NearestPruner, NoHeadMatchPruner
from .rule_finder import RuleFinder


def rule_finder() -> Part:
    return RuleFinder


def word_features(
    word_width: int = 64,
    words: list[str] = [*WORDS],  # noqa: B006
    averages: list[str] = [*AVERAGES],  # noqa: B006
) -> Part:
    return partial(WordFeatures, word_width=word_width, words=words, averages=averages)


def nearest_pruner(nearest: int = 22, matching: int = 3) -> Part:
    return partial(NearestPruner, nearest=nearest, matching=matching)


def no_head_match_pruner(reach: int = 500) -> Part:
    return partial(NoHeadMatchPruner, reach=reach)


def pair_network(hidden: list[int], hobbs: bool = False) -> Part:
    return partial(PairNetwork, hidden=hidden, hobbs=hobbs)


def anaphoricity_network(hidden: list[int]) -> Part:
    return partial(AnaphoricityNetwork, hidden=hidden)


def pair_mlp(hidden: list[int]) -> PairModel:
    return partial(PairMlp, hidden=hidden)


def twin_towers(hidden: list[int]) -> PairModel:
    return partial(TwinTowers, hidden=hidden)


def ensemble(hidden: list[int], gated: bool) -> PairModel:
    return partial(Ensemble, hidden=hidden, gated=gated)


def best_first(singleton_filter: float = 0.0) -> Decoder:
    return partial(decoders.link_by_score, closest=False, singleton_filter=singleton_filter)


def closest_first(singleton_filter: float = 0.0) -> Decoder:
    return partial(decoders.link_by_score, closest=True, singleton_filter=singleton_filter)


def string_match() -> Decoder:
    return decoders.link_by_string


def all_pairs() -> Objective:
    return objectives.all_pairs


def top_pairs() -> Objective:
    return objectives.top_pairs


def heuristic(
    false_new: float = 0.8, false_anaphor: float = 0.4, wrong_link: float = 1.0
) -> Objective:
    return partial(
        objectives.heuristic,
        false_new=false_new,
        false_anaphor=false_anaphor,
        wrong_link=wrong_link,
    )


def reinforce(scale: float = 0.1) -> Objective:
    return partial(objectives.reinforce, scale=scale)


def risk(scale: float = 0.1) -> Objective:
    return partial(objectives.risk, scale=scale)


def true_history(objective: Objective) -> Objective:
    return partial(with_true_history, objective=objective)


def downsampled(negatives: float = 0.02, positive_weight: float = 1.0) -> Objective:
    return partial(downsampled_pairs, negatives=negatives, positive_weight=positive_weight)


def parsed_corpus(path: Path | None, speakers: bool = False, genres: bool = False) -> Callable:
    return corpus.ParsedCorpus(path, speakers, genres)


def skip_frozen() -> Callable:
    return corpus.skip_frozen


def restore_frozen() -> Callable:
    return corpus.restore_frozen
