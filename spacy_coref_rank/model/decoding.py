"""From scores to entities: each mention in turn joins the likeliest entity it agrees with."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ..document.store import TokenRange
from .lexicon import Form
from .mentions import Mentions
from .names import Name, find_names, find_people
from .ranking import Ranking

NEW = -1
_NEGLIGIBLE = 0.005
# Training documents are too short for the model to know how sure a name is from this far back.
_FAR_WORDS = 500


class Option(NamedTuple):
    antecedent: int  # the best of an entity's mentions, or NEW
    probability: float  # summed over that entity's mentions


@dataclass
class Decoded:
    entities: list[int]  # for each mention, the first mention of its entity
    options: list[list[Option]]  # for each mention: the one taken, then the others, likeliest first
    # Mentions that only repeat an enclosing one of their entity ("Berg" in "Mr Berg"), to it.
    repeats: dict[int, int]


class Decoder(Protocol):
    def __call__(
        self, ranking: Ranking, *, new_odds: float, aliases: Mapping[TokenRange, int]
    ) -> Decoded: ...


class Entity:
    __slots__ = ("first", "he_less_she", "identity", "last", "merged_into")

    def __init__(self, mention: int, identity: Hashable | None, gender: int) -> None:
        self.first = self.last = mention
        self.identity = identity  # a named person, or a user's alias group
        self.he_less_she = gender
        self.merged_into: Entity | None = None

    def root(self) -> "Entity":
        entity = self
        while entity.merged_into:
            entity = entity.merged_into
        if entity is not self:
            self.merged_into = entity
        return entity

    def agrees_with(self, other: "Entity") -> bool:
        if self.identity is not None and other.identity is not None:
            return self.identity == other.identity
        return self.he_less_she * other.he_less_she >= 0

    def absorb(self, other: "Entity") -> None:
        if other is not self:
            other.merged_into = self
            self.first, self.last = min(self.first, other.first), max(self.last, other.last)
            self.he_less_she += other.he_less_she
            self.identity = other.identity if self.identity is None else self.identity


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
    known = _aliased(mentions, aliases) if aliases else {}
    identities = _identities(ranking, names, known)
    genders = _genders(mentions.forms, names)
    cores, starts = mentions.cores.tolist(), mentions.first.tolist()
    entities: list[Entity] = []
    homes: dict[Hashable, Entity] = {}
    decoded = Decoded([], [], {})
    for mention, (new, links) in enumerate(_likely_links(ranking)):
        identity = identities.get(mention)
        own = Entity(mention, identity, genders[mention])
        options = _by_entity(links, entities, own, new) if links else [Option(NEW, 1.0)]
        taken = max(options, key=lambda o: o.probability * (new_odds if o[0] == NEW else 1))
        home = homes[identity].root() if identity in homes else None
        if home and taken.antecedent == NEW:
            is_far = starts[mention] - starts[home.last] > _FAR_WORDS
            wants_link = new * new_odds < 1 - new
            if mention in known or wants_link or is_far and mentions.is_primary[mention]:
                taken = Option(home.last, 1.0 if mention in known else max(1 - new, 0.5))
                options = [Option(NEW, 1 - taken.probability)]
        entities.append(own)
        if taken.antecedent != NEW:
            entity = entities[taken.antecedent].root()
            if cores[entity.last] == cores[mention]:
                decoded.repeats[mention] = decoded.repeats.get(entity.last, entity.last)
            entity.absorb(own)
            if home and entity.agrees_with(home):
                home.absorb(entity)
        if identity is not None and not home:
            homes[identity] = own
        decoded.options.append([taken, *(option for option in options if option != taken)])
    decoded.entities = [entity.root().first for entity in entities]
    return decoded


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
    links: list[tuple[int, float]], entities: list[Entity], own: Entity, new: float
) -> list[Option]:
    """The probabilities of the entities that agree with a mention, and of a new one."""
    best: dict[Entity | None, int] = {None: NEW}
    totals: dict[Entity | None, float] = {None: new + 1e-9}
    for antecedent, probability in links:
        entity = entities[antecedent].root()
        if own.agrees_with(entity):
            best.setdefault(entity, antecedent)
            totals[entity] = totals.get(entity, 0.0) + probability
    total = sum(totals.values())
    options = [Option(best[entity], share / total) for entity, share in totals.items()]
    return sorted(options, key=lambda option: -option.probability)


def _aliased(mentions: Mentions, aliases: Mapping[TokenRange, int]) -> dict[int, int]:
    """The alias group of mentions, which the likely readings around an alias share: "Liz's"."""
    rows = {row: aliases[span] for row, span in enumerate(mentions.token_ranges) if span in aliases}
    by_core = {mentions.cores[row]: group for row, group in rows.items()}
    primary = np.flatnonzero(mentions.is_primary & np.isin(mentions.cores, list(by_core)))
    return {row: by_core[mentions.cores[row]] for row in primary.tolist()} | rows


def _identities(
    ranking: Ranking, names: dict[int, Name], aliases: Mapping[int, int]
) -> dict[int, Hashable]:
    people = find_people(ranking, names, ranking.scores.cpu().numpy()) if names else {}
    groups = {people[names[row]]: group for row, group in aliases.items() if row in names}
    found = {row: groups.get(people[name], people[name]) for row, name in names.items()}
    return {**found, **aliases}


def _genders(forms: np.ndarray, names: dict[int, Name]) -> list[int]:
    """1 for each masculine mention, -1 for each feminine one, else 0."""
    forms = forms.copy()
    forms[list(names)] = [name.gender for name in names.values()]
    return ((forms == Form.HE).astype(int) - (forms == Form.SHE)).tolist()
