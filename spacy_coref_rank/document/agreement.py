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
_SAME_IN_SINGULAR = english.MODALS | {"did", "had"}
_UNINFLECTED = {"be", "been", "better", "gonna", "gotta", "wanna"}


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
    before = without_negation(auxiliary.form)
    if before in english.AUXILIARIES and (
        not opener.form.isalpha() or opener.form in _QUESTION_OPENERS
    ):
        if before not in english.SINGULAR_AUXILIARIES:
            return Rewrite(start, end, phrase)
        between = text[auxiliary.end : start]
        return Rewrite(auxiliary.start, end, _singular(text, auxiliary) + between + phrase)
    # "How long will they stay?", but not "In May they open."
    if before in _SAME_IN_SINGULAR and not text[auxiliary.start : auxiliary.end].istitle():
        return Rewrite(start, end, phrase)
    # Either verb may be theirs: "What time do they open?", "Chances are they know."
    if before in english.SINGULAR_AUXILIARIES or auxiliary.form == "ain't":
        return None
    verb, *rest = _without_adverbs(words_after(text, end))
    base = without_negation(verb.form)
    if base in english.MODALS or is_past_tense(base):
        return Rewrite(start, end, phrase)
    if not _can_inflect(verb.form) or _shares_subject(rest):
        return None
    return Rewrite(start, verb.end, phrase + text[end : verb.start] + _singular(text, verb))


def _without_adverbs(words: list[Word]) -> list[Word]:
    words = [word for word in words if not (is_adverb(word.form) or word.form in ("first", "next"))]
    # "They last won", but "they last longer".
    return words[1:] if words[0].form == "last" and is_past_tense(words[1].form) else words


def _can_inflect(form: str) -> bool:
    base = without_negation(form)
    if base != form:
        return base in english.SINGULAR_AUXILIARIES  # not "ain't" or "needn't"
    return base.isalpha() and base not in (_NOT_VERBS | _UNINFLECTED) - {"like"}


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
