"""How a main mention is written when it stands somewhere else: article, capital, possessive."""

import re
from functools import cached_property

from spacy.tokens import Doc

from . import english
from .context import starts_sentence
from .phrases import is_name, is_plural_noun
from .store import covering_span

_INDEFINITE = re.compile(r"(?:an?|some) (?!(?:lot|number|bit|little) of |of |\d)", re.IGNORECASE)
_COMMON_OPENERS = english.DETERMINERS | english.PLURAL_DETERMINERS | english.COMMON_MODIFIERS


class Wording:
    """Spells phrases as the rest of a text does."""

    def __init__(self, doc: Doc, text: str) -> None:
        self._doc = doc
        self._text = text

    def mid_sentence(self, phrase: str, position: int, *, person: bool, plural: bool) -> str:
        """The phrase found at `position`, without a capital that it owes only to its place."""
        first = phrase.split()[0]
        written_there = self._text.startswith(first, position)
        if not (written_there and starts_sentence(self._text, position)):
            return phrase
        if first != first.capitalize() or not self._is_common(phrase, position, person, plural):
            return phrase
        return phrase[0].lower() + phrase[1:]

    def possessive(self, phrase: str, *, plural: bool) -> str:
        if phrase.endswith(("'s", "’s")):
            return phrase
        last = phrase.split()[-1]
        # "the dogs'" and "the United States'", but "James's" and "Ana and James's"
        listed_name = " and " in phrase and last.istitle()
        plural_form = phrase.lower().startswith("the ") or (plural and not listed_name)
        bare = plural_form and last.endswith("s") and is_plural_noun(last.lower())
        return phrase + self._apostrophe + ("" if bare else "s")

    def _is_common(self, phrase: str, position: int, person: bool, plural: bool) -> bool:
        first, *rest = phrase.split()
        word = first.lower()
        if rest and is_name(phrase):
            return word == "the"
        if rest and word in _COMMON_OPENERS:
            return True
        token = covering_span(self._doc, (position, position + 1))[0]
        if token.pos_:
            return token.pos_ in ("NOUN", "VERB") or (word in self._lower_case_words and not person)
        if person or word == "i":
            return False
        nouns = [word, *(other for other in rest if other != "and")]
        is_people = word.endswith(("ans", "ese"))  # "Kenyans"
        if plural and not is_people and all(n.islower() and is_plural_noun(n) for n in nouns):
            return True
        return word in self._lower_case_words and rest[:1] != ["and"]

    @cached_property
    def _lower_case_words(self) -> frozenset[str]:
        return frozenset(token.text for token in self._doc if token.is_lower)

    @cached_property
    def _apostrophe(self) -> str:
        return "’" if self._text.count("’") > self._text.count("'") else "'"


def definite(phrase: str) -> str:
    """A thing that has been introduced is "the kayak", no longer "a kayak"."""
    if phrase.startswith("another "):
        return "the other " + phrase.removeprefix("another ")
    match = _INDEFINITE.match(phrase)
    if not (match and phrase[0].islower()):
        return phrase
    return "the " + re.sub(" and an? ", " and the ", phrase[match.end() :])


def capitalized(phrase: str) -> str:
    """With a capital first letter, unless it is spelt like "eBay"."""
    first = phrase.split()[0]
    return phrase[0].upper() + phrase[1:] if first.split("-")[0].islower() else phrase
