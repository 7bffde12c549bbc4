"""What the words around a mention show about its place in the sentence, with no parser."""

import re
from typing import NamedTuple

from . import english
from .phrases import is_past_tense

_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|\n\s*\n|\S")
# Only this many characters are read on each side, which keeps a book linear.
_WINDOW = 120
_OPENERS = "\"'“‘([*_"
_FUNCTION_WORDS = (
    english.DETERMINERS
    | english.PREPOSITIONS
    | english.CONJUNCTIONS
    | english.AUXILIARIES
    | english.RELATIVES
    | (english.PRONOUNS - {"one", "other", "many", "few"})
    | english.NEVER_AFTER_POSSESSIVE
)


class Word(NamedTuple):
    """A word or punctuation mark. `form` is in lower case, with straight apostrophes."""

    form: str
    start: int
    end: int


def words_after(text: str, position: int) -> list[Word]:
    """The next few words, padded with empty ones so that callers can look ahead freely."""
    return _words(text, position, position + _WINDOW) + [Word("", len(text), len(text))] * 4


def words_before(text: str, position: int) -> list[Word]:
    """The last few words, nearest first, and padded likewise."""
    return _words(text, max(0, position - _WINDOW), position)[::-1] + [Word("", 0, 0)] * 4


def starts_sentence(text: str, position: int) -> bool:
    before = text[max(0, position - _WINDOW) : position].rstrip(" \t\xa0”’)" + _OPENERS)
    opens_quotation = text[max(0, position - 1) : position] in ('"', "“")
    return not before or before[-1] in ".!?…:\n#>-•" or opens_quotation


def is_adverb(word: str) -> bool:
    return word in english.ADVERBS or (
        word.endswith("ly") and word not in english.NOT_ADVERBS_IN_LY
    )


def without_negation(word: str) -> str:
    return word.removesuffix("n't")


def noun_follows(text: str, position: int) -> bool:
    """Whether the words from here can be what a possessive owns."""
    words = words_after(text, position)
    if words[0].form and words[0].form in _OPENERS + "$£€" and words[0].end == words[1].start:
        words = words[1:] if words[0].start > position else [Word("", 0, 0)] * 2
    return _starts_noun([word.form for word in words])


def her_is_possessive(text: str, start: int, end: int) -> bool:
    verb = words_before(text, start)[0].form
    forms = [word.form for word in words_after(text, end)]
    first, second = forms[:2]
    if first in ("last", "next", "every", "one") and second in english.TIME_NOUNS:
        return verb in english.PREPOSITIONS or not verb.isalpha() or forms[2] in ("in", "of", "at")
    if forms[2] in ("ago", "later", "earlier") and second.rstrip("s") in english.TIME_NOUNS:
        return False
    if first == "every":
        return True
    if first in ("home", "back") and verb in english.MOVING_VERBS:
        return False
    if verb in english.CAUSING_VERBS and (
        first in english.BARE_VERBS_AND_ADJECTIVES or first.endswith("ing")
    ):
        # "made her happy", but "found her wedding ring"
        return first not in english.NEVER_AFTER_POSSESSIVE and _starts_noun(forms[1:])
    if verb in english.NAMING_VERBS and text[end : end + 3].strip()[:1].isupper():
        return False
    if not noun_follows(text, end):
        return False
    return verb not in english.GIVING_VERBS or _has_other_recipient(forms)


def _has_other_recipient(forms: list[str]) -> bool:
    """Tell "gave her keys to Tom" and "gave her son a book" from "gave her flowers"."""
    if forms[0] in ("time", "permission", "reason", "room"):
        return False
    if forms[0] in ("own", "name", "life", "consent", "word", "first", "best", "heart"):
        return True
    after_noun = next(form for form in forms[1:] if form in _FUNCTION_WORDS or not form.isalpha())
    return after_noun in english.DETERMINERS | {"to", "up", "off"}


def _starts_noun(forms: list[str]) -> bool:
    for position, form in enumerate(forms):
        if position == 0 and form in english.ALSO_NOUNS:
            return True
        if not form[:1].isalnum() or without_negation(form) in _FUNCTION_WORDS:
            return False
        # These need a noun after them: "her only son" and "her lost dog", but "saw her only".
        if not (is_adverb(form) or is_past_tense(form)):
            return True
    return False


def _words(text: str, start: int, end: int) -> list[Word]:
    return [
        Word(match[0].lower().replace("’", "'"), *match.span())
        for match in _WORD.finditer(text, start, end)
    ]
