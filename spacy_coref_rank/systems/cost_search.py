"""The search for the heuristic objective's costs. A wrong link always costs 1."""

import io
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config

from ..errors import CorefError


class Costs(NamedTuple):
    false_new: float
    false_anaphor: float


def search_outward(
    score: Callable[[Costs], float], start: Costs, step: float
) -> Iterator[tuple[Costs, float]]:
    """Try a neighbour on the grid of the best setting so far, until it has none left."""
    scores: dict[Costs, float] = {}
    untried = [start]
    while untried:
        scores[untried[0]] = score(untried[0])
        yield untried[0], scores[untried[0]]
        new, anaphor = max(scores, key=scores.__getitem__)
        moves = ((step, 0), (-step, 0), (0, step), (0, -step))
        around = (Costs(round(new + one, 6), round(anaphor + other, 6)) for one, other in moves)
        untried = [costs for costs in around if min(costs) > 0 and costs not in scores]


def train_with_costs(costs: Costs, *, config: Path, overrides: Mapping[str, Any]) -> float:
    """The CoNLL F1 on dev at the last evaluation of a run. Nothing is saved."""
    settings = load_config(config, overrides=dict(overrides))
    objective = settings["components"].get("coref_ranker", {}).get("objective", {})
    if objective.get("@losses") != "spacy_coref_rank.Heuristic.v1":
        raise CorefError(f"The objective in {config} is not spacy_coref_rank.Heuristic.v1.")
    objective.update(costs._asdict())
    nlp, _ = train(init_nlp(settings), stdout=io.StringIO())
    return nlp.meta["performance"]["coref_conll_f"]
