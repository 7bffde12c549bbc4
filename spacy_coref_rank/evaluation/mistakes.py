"""Clark and Manning's three kinds of linking error, each with its cost in B-cubed."""

from collections import defaultdict
from typing import NamedTuple

import numpy

from ..training.rewards import b_cubed_regret
from .alignment import Place
from .links import Links

KINDS = ("false_new", "false_anaphor", "wrong_link")
# How many predicted clusters, of those that hold part of a mention's entity, it could join.
_ALTERNATIVES = 24


class Mistake(NamedTuple):
    kind: str
    mention: Place
    chosen: Place | None
    expected: Place | None  # the closest gold antecedent
    regret: float


def find_mistakes(links: Links) -> list[Mistake]:
    """A gold anaphor that is in no predicted cluster is a false new, found or not."""
    previous = {b: a for cluster in links.key for a, b in zip(cluster, cluster[1:], strict=False)}
    return [
        Mistake(kind, mention, links.antecedents.get(mention), previous.get(mention), regret)
        for mention, regret in _regrets(links).items()
        if (kind := _kind(links, mention))
    ]


def _kind(links: Links, mention: Place) -> str | None:
    if mention not in links.antecedents:
        return "false_new" if links.is_anaphor(mention) else None
    if not links.is_anaphor(mention):
        return "false_anaphor"
    return None if links.is_right(mention) else "wrong_link"


def _regrets(links: Links) -> dict[Place, float]:
    """The regret of the action taken, for every gold or predicted mention."""
    roots = {mention: cluster[0] for cluster in links.response for mention in cluster}
    mentions = sorted(roots.keys() | links.entities.keys())
    index = {mention: i for i, mention in enumerate(mentions)}
    actions = numpy.full(len(mentions), -1)
    entities = numpy.array([links.entities.get(mention, -1) for mention in mentions], dtype=int)
    candidates = numpy.full((len(mentions), 1 + _ALTERNATIVES), -1)  # the link taken comes first
    # For each entity, the roots of the clusters that it is spread over so far, the latest last.
    spread: dict[int, list[int]] = defaultdict(list)
    for i, mention in enumerate(mentions):
        if mention in links.antecedents:
            actions[i] = candidates[i, 0] = index[links.antecedents[mention]]
        if mention in links.entities:
            others = spread[links.entities[mention]]
            candidates[i, 1 : 1 + len(others)] = others
            root = index[roots.get(mention, mention)]
            others[:] = [*(other for other in others if other != root), root][-_ALTERNATIVES:]
    sizes = numpy.array([len(cluster) for cluster in links.key], dtype=int)
    regret = b_cubed_regret(candidates, actions, entities, sizes)
    # One link moves a long document's F1 less, so scale by length as the paper does.
    scale = (len(links.entities) + len(roots)) / 10
    taken = numpy.where(actions < 0, regret[:, 0], regret[:, 1]) * scale
    return dict(zip(mentions, taken.tolist(), strict=True))
