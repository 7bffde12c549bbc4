"""From scores to entities: each mention in turn joins the likeliest entity it agrees with."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ..document.store import TokenRange
from .binding import find_subjects
from .entity import Entity, Kind
from .identities import find_genders, find_identities, own_voices
from .lexicon import Form
from .mentions import Mentions
from .names import FAR_WORDS, find_names
from .ranking import Ranking

NEW = -1
_NEGLIGIBLE = 0.005


class Option(NamedTuple):
    antecedent: int  # the best of an entity's mentions, or NEW
    probability: float  # summed over that entity's mentions


@dataclass
class Decoded:
    entities: list[int]  # for each mention, the first mention of its entity
    options: list[list[Option]]  # for each mention: the one taken, then the others, likeliest first
    # Mentions that only repeat another of their entity ("Berg" in "Mr Berg"), to it.
    repeats: dict[int, int]


class Decoder(Protocol):
    def __call__(
        self, ranking: Ranking, *, new_odds: float, aliases: Mapping[TokenRange, int]
    ) -> Decoded: ...


def decode(
    ranking: Ranking, *, new_odds: float = 1.0, aliases: Mapping[TokenRange, int]
) -> Decoded:
    """new_odds: How many times as likely as a new entity a link must be.
    aliases: The group of each mention that the user knows by name.
    """
    mentions = ranking.mentions
    if not len(mentions):
        return Decoded([], [], {})
    names = find_names(ranking)
    identities = find_identities(ranking, names, aliases)
    genders, addressers = find_genders(mentions, names), own_voices(mentions, Form.YOU)
    starts, subjects = mentions.first.tolist(), find_subjects(mentions)
    entities: list[Entity] = []
    homes: dict[Hashable, Entity] = {}
    all_options = []
    for mention, (new, links) in enumerate(_likely_links(ranking)):
        identity = identities.get(mention)
        own = Entity(mention, identity, genders[mention])
        entities.append(own)
        home = homes.setdefault(identity[:2], own).root() if identity else own
        if mention in subjects:
            subject = entities[subjects[mention]].root()
            links = [link for link in links if entities[link[0]].root() is not subject]
        options = _by_entity(links, entities, own, new, addressers.get(mention))
        taken = max(options, key=lambda o: o.probability * (new_odds if o[0] == NEW else 1))
        if identity and home is not own and taken.antecedent == NEW:
            is_far = starts[mention] - starts[home.last] > FAR_WORDS
            wants_link = new * new_odds < 1 - new
            if identity.is_certain or wants_link or is_far and mentions.is_primary[mention]:
                taken = Option(home.last, 1.0 if identity.is_certain else max(1 - new, 0.5))
                options = [Option(NEW, 1 - taken.probability)]
        if taken.antecedent != NEW:
            entity = entities[taken.antecedent].root()
            entity.absorb(own)
            if home is not own and entity.agrees_with(home):
                home.absorb(entity)
        all_options.append([taken, *(option for option in options if option != taken)])
    firsts = [entity.root().first for entity in entities]
    return Decoded(firsts, all_options, _repeats(mentions, firsts))


def _repeats(mentions: Mentions, entities: list[int]) -> dict[int, int]:
    """Of the readings of one phrase that are in one entity, the outermost stands."""
    outermost: dict[tuple[int, int], int] = {}
    phrases = zip(entities, mentions.cores.tolist(), strict=True)
    kept = [outermost.setdefault(phrase, row) for row, phrase in enumerate(phrases)]
    return {row: outer for row, outer in enumerate(kept) if outer != row}


def _likely_links(ranking: Ranking) -> list[tuple[float, list[tuple[int, float]]]]:
    """Each mention's probability of being new, and of each antecedent, the likeliest first."""
    probabilities = ranking.scores.softmax(dim=1).cpu().numpy()
    rows, columns = np.nonzero(probabilities[:, 1:] > _NEGLIGIBLE)
    chances = probabilities[rows, columns + 1]
    order = np.lexsort((-chances, rows))
    antecedents = ranking.candidates[rows, columns]
    links = list(zip(antecedents[order].tolist(), chances[order].tolist(), strict=True))
    edges = np.searchsorted(rows, np.arange(len(probabilities) + 1)).tolist()
    news = probabilities[:, 0].tolist()
    return [(new, links[edges[row] : edges[row + 1]]) for row, new in enumerate(news)]


def _by_entity(
    links: list[tuple[int, float]],
    entities: list[Entity],
    own: Entity,
    new: float,
    addresser: int | None,
) -> list[Option]:
    """The probabilities of the entities that agree with a mention, and of a new one.

    addresser: If the mention is "you", who says it, and so is not meant.
    """
    if not links:
        return [Option(NEW, 1.0)]
    best: dict[Entity | None, int] = {None: NEW}
    totals: dict[Entity | None, float] = {None: new + 1e-9}
    for antecedent, probability in links:
        entity = entities[antecedent].root()
        if own.agrees_with(entity) and entity.identities.get(Kind.SPEAKER, 0) != addresser:
            best.setdefault(entity, antecedent)
            totals[entity] = totals.get(entity, 0.0) + probability
    total = sum(totals.values())
    options = [Option(best[entity], share / total) for entity, share in totals.items()]
    return sorted(options, key=lambda option: -option.probability)
