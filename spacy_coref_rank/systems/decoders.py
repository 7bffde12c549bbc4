"""Decoding as published: each mention links to one antecedent, and clusters are what connects."""

import math
from collections.abc import Mapping

import numpy as np

from ..document.store import TokenRange
from ..model.candidates import previous_matches
from ..model.decoding import NEW, Decoded, Option
from ..model.ranking import Ranking

_OPTIONS = 4


def link_by_score(
    ranking: Ranking,
    *,
    new_odds: float,
    aliases: Mapping[TokenRange, int],
    closest: bool,
    singleton_filter: float,
) -> Decoded:
    """Link to the best candidate that outscores a new entity, or to the `closest` that does.

    singleton_filter: A mention with less than this probability takes no part in any link.
    """
    if not len(ranking.mentions):
        return Decoded([], [], {})
    actions, scores = ranking.actions, ranking.scores.cpu().numpy()
    is_kept = ranking.mentions.probabilities >= singleton_filter
    allowed = (actions != NEW) & is_kept[actions] & is_kept[:, None]
    allowed &= scores > scores[:, :1] + math.log(new_odds)
    taken = np.where(allowed, actions if closest else scores, -np.inf).argmax(axis=1)  # else 0
    probabilities = ranking.scores.softmax(dim=1).cpu().numpy()
    likeliest = np.argsort(-probabilities, axis=1)[:, :_OPTIONS].tolist()
    options = [
        [
            Option(int(actions[row, column]), float(probabilities[row, column]))
            for column in dict.fromkeys([first, *likeliest[row]])
            if column == first or probabilities[row, column] > 0
        ]
        for row, first in enumerate(taken.tolist())
    ]
    return _connect(ranking, options, aliases)


def link_by_string(
    ranking: Ranking, *, new_odds: float, aliases: Mapping[TokenRange, int]
) -> Decoded:
    """A baseline that ignores the scores: probable mentions with the same words corefer."""
    mentions = ranking.mentions
    keys = mentions.words.keys.tolist()
    numbers: dict[object, int] = {}
    texts = [
        numbers.setdefault(tuple(keys[first : last + 1]) if chance > 0.5 else row, row)
        for row, ((first, last), chance) in enumerate(
            zip(mentions.spans.tolist(), mentions.probabilities, strict=True)
        )
    ]
    antecedents = previous_matches(np.array(texts), 1)[:, 0].tolist()
    return _connect(ranking, [[Option(each, 1.0)] for each in antecedents], aliases)


def _connect(
    ranking: Ranking, options: list[list[Option]], aliases: Mapping[TokenRange, int]
) -> Decoded:
    entities: list[int] = []
    latest: dict[int, int] = {}  # mention of each alias group
    for mention, span in enumerate(ranking.mentions.token_ranges):
        if (group := aliases.get(span)) is not None:
            if group in latest:
                options[mention] = [Option(latest[group], 1.0)]
            latest[group] = mention
        antecedent = options[mention][0].antecedent
        entities.append(mention if antecedent == NEW else entities[antecedent])
    return Decoded(entities, options, {})
