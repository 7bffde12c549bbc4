"""Deciding which of a text's personal names are one person's, from all its evidence at once.

Link by link, one wrong "he" would fuse two characters of a novel for good. Averaged over every
pair of their names, the model is seldom in doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .lexicon import TITLES, Form, Role, Shape
from .mentions import ENTITY_TYPES, Mentions
from .ranking import Ranking

_NOT_NAMES = {*"poor dear dearest nobody somebody someone everybody everyone anyone".split()}
_SUFFIXES = ("jr", "sr", "ii", "iii")
_DETERMINERS = frozenset("the a an my your his her its our their this that".split())
# How sure the model must be, on average, to join names where one is part of the other or not.
_SHORTENED, _NICKNAME = 0.5, 0.9
_MENTIONS_A_PAIR = 10  # two frequent names are not joined on a pair or two
_MAX_NAME_WORDS = 6
# Training documents are too short for the model to know how sure a name is from this far back.
FAR_WORDS = 500


class Name(NamedTuple):
    title: str
    words: frozenset[str]

    @property
    def gender(self) -> Form:
        """HE, SHE, or NAME if the title does not say."""
        return TITLES.get(self.title, Form.NAME)


class Affinity(NamedTuple):
    chance: float  # the mean probability of a link between two names, against none
    pairs: int

    @property
    def discounted(self) -> float:
        return self.chance * self.pairs / (self.pairs + 1)


@dataclass(eq=False)
class Person:
    titles: set[str]
    words: set[str]
    names: list[Name]
    mentions: int
    genders: set[Form]

    def contradicts(self, other: "Person") -> bool:
        titles, genders = self.titles | other.titles, self.genders | other.genders
        is_relative = bool(self.words & other.words) and not _nested(self.words, other.words)
        return is_relative or genders >= {Form.HE, Form.SHE} or titles >= {"mrs", "miss"}

    def absorb(self, other: "Person", people: dict[Name, "Person"]) -> None:
        self.titles |= other.titles
        self.genders |= other.genders
        self.words |= other.words
        self.names += other.names
        self.mentions += other.mentions
        people.update(dict.fromkeys(other.names, self))


def _nested(words: Set[str], others: Set[str]) -> bool:
    return words <= others or others <= words


def find_names(ranking: Ranking) -> dict[int, Name]:
    """The name in each mention that is a person's."""
    if ranking.type_logits is None:
        return {}
    mentions = ranking.mentions
    rows = np.flatnonzero((mentions.forms == Form.NAME) & ~mentions.is_list)
    if not len(rows):
        return {}
    personal = ranking.type_logits.softmax(dim=1)[:, ENTITY_TYPES.index("person")].tolist()
    common = set(mentions.words.keys[mentions.words.shapes == Shape.LOWER].tolist())
    names = {row: name for row in rows.tolist() if (name := _read_name(mentions, row, common))}
    votes: dict[Name, float] = defaultdict(float)
    for row, name in names.items():
        votes[name] += personal[row] - 0.5
    # An unfamiliar full name may look like a place, where its surname alone is plainly a person's.
    surnames = {
        word
        for name, vote in votes.items()
        if vote > 0 and len(name.words) == 1
        for word in name.words
    }

    def is_personal(row: int, name: Name) -> bool:
        head = mentions.words.texts[mentions.heads[row]].lower()
        return votes[name] > 0 or len(name.words) == 2 and head in surnames

    return {row: name for row, name in names.items() if is_personal(row, name)}


def _read_name(mentions: Mentions, row: int, common: set[int]) -> Name | None:
    words, first, head = mentions.words, int(mentions.first[row]), int(mentions.heads[row])
    start = head
    while (
        start > max(first, head - _MAX_NAME_WORDS)
        and words.forms[start - 1] == Form.NAME
        and words.roles[start - 1] == Role.CONTENT
    ):
        start -= 1
    # "The Duke" and a sentence's opening "Mother" describe a person rather than name one.
    if start > first and words.texts[start - 1].lower() in _DETERMINERS:
        return None
    if start == head and words.sentence_starts[head] and int(words.keys[head]) in common:
        return None
    parts = [text.lower().rstrip(".") for text in words.texts[start : head + 1]]
    # A name follows its last title ("US President Ford"), but may end in one: "Carole King".
    before_surname = parts[: -2 if parts[-1] in _SUFFIXES else -1]
    titles = [at for at, part in enumerate(before_surname) if part in TITLES]
    named = parts[titles[-1] + 1 :] if titles else parts
    proper = frozenset(part for part in named if part not in _NOT_NAMES and len(part) > 1)
    if proper <= TITLES.keys():
        return None
    return Name(parts[titles[0]] if titles else "", proper)


def find_people(ranking: Ranking, names: dict[int, Name]) -> dict[Name, Person]:
    """Group names, the surest pairs first."""
    counts = Counter(names.values())
    genders = _genders(ranking, names)
    people = {
        name: Person({name.title}, set(name.words), [name], count, {genders[name]})
        for name, count in counts.items()
    }
    if len(people) < 2:
        return people
    affinities = _affinities(ranking, names)
    surest_first = sorted(affinities.items(), key=lambda item: -item[1].discounted)
    for (name, other_name), (chance, pairs) in surest_first:
        person, other = people[name], people[other_name]
        is_shortened = _nested(name.words, other_name.words)
        is_likely = chance > (_SHORTENED if is_shortened else _NICKNAME)
        evidence = min(pairs, counts[name], counts[other_name])
        is_attested = evidence * _MENTIONS_A_PAIR >= min(person.mentions, other.mentions)
        if person is not other and is_likely and is_attested and not person.contradicts(other):
            person.absorb(other, people)
    # A bare name that the model never saw near the one longer name that holds it is that person's.
    holders = defaultdict(list)
    for name in people:
        for word in name.words:
            holders[word].append(name)
    for word, held in holders.items():
        bare = Name("", frozenset([word]))
        others = {people[name] for name in held} - {people.get(bare)}
        is_unjudged = not any({(bare, n), (n, bare)} & affinities.keys() for n in held)
        if bare in people and len(others) == 1 and is_unjudged:
            other = others.pop()
            if not other.contradicts(people[bare]):
                other.absorb(people[bare], people)
    return people


def _genders(ranking: Ranking, names: dict[int, Name]) -> dict[Name, Form]:
    """By title, or else by the pronouns that clearly prefer a name: "Bingley" is no "Miss"."""
    votes: dict[Name, Counter[Form]] = defaultdict(Counter)
    forms = ranking.mentions.forms
    rows = np.flatnonzero((forms == Form.HE) | (forms == Form.SHE))
    best = ranking.actions[rows, ranking.scores.cpu().numpy()[rows].argmax(axis=1)]
    for form, antecedent in zip(forms[rows].tolist(), best.tolist(), strict=True):
        if antecedent in names:
            votes[names[antecedent]][Form(form)] += 1
    genders = {name: name.gender for name in names.values()}
    for name, counts in votes.items():
        ((form, count),) = counts.most_common(1)
        if name.gender == Form.NAME and count >= 2 * (counts.total() - count + 1):
            genders[name] = form
    return genders


def _affinities(ranking: Ranking, names: dict[int, Name]) -> dict[tuple[Name, Name], Affinity]:
    """For each two names that come near each other."""
    mentions, scores = ranking.mentions, ranking.scores.cpu().numpy()
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names.values()))}
    by_number = list(numbers)
    named = np.full(len(mentions) + 1, -1)  # the last is for missing candidates
    named[list(names)] = [numbers[name] for name in names.values()]
    named[:-1][~mentions.is_primary] = -1
    own, theirs = named[:-1, None], named[ranking.candidates]
    is_near = mentions.first[:, None] - mentions.first[ranking.candidates] <= FAR_WORDS
    rows, columns = np.nonzero((own >= 0) & (theirs >= 0) & (own != theirs) & is_near)
    chances = np.exp(-np.logaddexp(0, scores[rows, 0] - scores[rows, columns + 1]))
    low, high = np.sort([named[rows], theirs[rows, columns]], axis=0)
    pairs, groups = np.unique(low * len(numbers) + high, return_inverse=True)
    counts = np.bincount(groups)
    means = np.bincount(groups, chances) / counts
    return {
        (by_number[pair // len(numbers)], by_number[pair % len(numbers)]): Affinity(mean, count)
        for pair, mean, count in zip(pairs.tolist(), means.tolist(), counts.tolist(), strict=True)
    }
