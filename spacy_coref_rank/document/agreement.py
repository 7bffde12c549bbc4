"""Keeping the verb right when a noun phrase takes the place of "they"."""

import re
from itertools import takewhile
from typing import NamedTuple

from . import english
from .context import Word, is_adverb, without_negation, words_after, words_before
from .phrases import is_past_tense

_CONTRACTION = re.compile(r" ?['’](re|ve|ll|d)\b", re.IGNORECASE)
_SPELLED_OUT = {"re": "are", "ve": "have"}
_QUESTION_OPENERS = english.CONJUNCTIONS | english.RELATIVES | {"what", "so", "neither"}
_NOT_VERBS = english.PRONOUNS | english.PREPOSITIONS | english.CONJUNCTIONS | english.DETERMINERS


class Rewrite(NamedTuple):
    start: int
    end: int
    text: str


def replace_they(text: str, start: int, end: int, phrase: str, *, plural: bool) -> Rewrite | None:
    """Put `phrase` for the subject at start:end; None if the result might be ungrammatical."""
    contraction = _CONTRACTION.match(text, end)
    if contraction:
        verb = _SPELLED_OUT.get(contraction[1].lower())
        if verb is None:
            return Rewrite(start, end, phrase)
        if not plural and _shares_subject(words_after(text, contraction.end())):
            return None
        verb = verb if plural else english.SINGULAR_AUXILIARIES[verb]
        return Rewrite(start, contraction.end(), f"{phrase} {_cased(verb, contraction[1])}")
    if plural:
        return Rewrite(start, end, phrase)
    return _replace_singular(text, start, end, phrase)


def _replace_singular(text: str, start: int, end: int, phrase: str) -> Rewrite | None:
    auxiliary, opener = words_before(text, start)[:2]
    if without_negation(auxiliary.form) in english.AUXILIARIES and (
        not opener.form.isalpha() or opener.form in _QUESTION_OPENERS
    ):
        if without_negation(auxiliary.form) not in english.SINGULAR_AUXILIARIES:
            return Rewrite(start, end, phrase)
        between = text[auxiliary.end : start]
        return Rewrite(auxiliary.start, end, _singular(text, auxiliary) + between + phrase)
    verb, *rest = (word for word in words_after(text, end) if not is_adverb(word.form))
    base = without_negation(verb.form)
    if base in english.MODALS or is_past_tense(base):
        return Rewrite(start, end, phrase)
    if not base.isalpha() or base in _NOT_VERBS - {"like"} or _shares_subject(rest):
        return None
    return Rewrite(start, verb.end, phrase + text[end : verb.start] + _singular(text, verb))


def _shares_subject(words: list[Word]) -> bool:
    """Whether a second verb may follow, as in "they sing and dance"."""
    clause = takewhile(lambda word: word.form[:1].isalnum() or word.form == ",", words)
    forms = [word.form for word in clause]
    return any(
        form in ("and", "or", "but")
        and following not in english.PRONOUNS | english.DETERMINERS | english.MODALS
        and not is_past_tense(following)
        for form, following in zip(forms, forms[1:], strict=False)
    )


def _singular(text: str, verb: Word) -> str:
    base = without_negation(verb.form)
    if base in english.SINGULAR_AUXILIARIES:
        singular = english.SINGULAR_AUXILIARIES[base]
    elif re.search("[^aeiou]y$", base):
        singular = base[:-1] + "ies"
    else:
        singular = base + ("es" if re.search("(s|x|z|ch|sh|[^o]o)$", base) else "s")
    written = text[verb.start : verb.end]
    return _cased(singular, written) + written[len(base) :]


def _cased(word: str, model: str) -> str:
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word
