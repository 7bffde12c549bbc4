"""What the words of a mention show: its kind, its number, and the name or phrase at its core."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from . import english

_POSSESSIVE_ENDING = re.compile(r"(?<=\S) ?['’][sS]$|(?<=[sS]) ?['’]$")
_BRACKETED = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_BREAK = re.compile(r" ?(?:—|--)| [-–] |[;:] | [(\[]")
_ASIDE_IN_LIST = re.compile(r" ?, (?:who|whom|whose|which) [^,]*,(?= and )")
_NAMING = re.compile(r" (?:named|called|known as) ")
_LAST_PLACE = re.compile(r".* (?:in|to|from|near|of|at) (.+)")  # "mayor of Portland"
# Longer descriptions lose their prepositional phrases too.
_SHORT_PHRASE_WORDS = 6


def is_pronoun(text: str) -> bool:
    words = text.lower().replace("’", "'").split()
    return text != "US" and all(
        word in english.PRONOUNS or word in ("or", "of") or strip_possessive(word) == "one"
        for word in words
    )


def is_name(text: str) -> bool:
    """Whether every word is capitalised, apart from particles such as "van" and "of"."""
    words = [word for word in text.split() if word not in english.NAME_PARTICLES]
    lettered = [word for word in words if any(map(str.isalpha, word))]
    return bool(lettered) and not is_pronoun(text) and not any(map(str.islower, lettered))


def is_plural(phrase: str) -> bool:
    words = phrase.lower().split()
    head = words[:1] + list(takewhile(lambda word: word not in english.PREPOSITIONS, words[1:]))
    if "and" in words or words[0] in english.PLURAL_DETERMINERS:
        return True
    # "A number of people" and "most of the voters" take their number from the end.
    counts = head[-1] in ("lot", "number", "couple", "some", "most", "all", "half", "majority")
    return is_plural_noun(words[-1] if counts else head[-1])


def is_plural_noun(word: str) -> bool:
    if word.endswith("men"):
        return word not in english.NOT_PLURALS_IN_MEN
    regular = word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "’s"))
    return regular or word in english.IRREGULAR_PLURALS


def is_past_tense(word: str) -> bool:
    regular = len(word) > 3 and word.endswith("ed") and not word.endswith("eed")
    return regular or word in english.IRREGULAR_PASTS or word in ("agreed", "disagreed", "freed")


def strip_possessive(text: str) -> str:
    return _POSSESSIVE_ENDING.sub("", text)


def has_pronoun_from(mentions: Iterable[str], pronouns: frozenset[str]) -> bool:
    return any(mention.lower() in pronouns for mention in mentions)


def choose_main(mentions: Sequence[str]) -> int:
    """The position of the mention that best says what these mentions, in text order, refer to."""
    plural = has_pronoun_from(mentions, english.PLURAL_PRONOUNS)
    counts = Counter(mention for mention in mentions if not is_pronoun(mention))
    if not counts:
        return 0
    cores = {mention: strip_possessive(core_phrase(mention, plural=plural)) for mention in counts}
    names: Counter[str] = Counter()
    for mention, core in cores.items():
        if is_name(core):
            names[core] += counts[mention]
    if names:
        name = _fullest_name(names)
        candidates = [mention for mention, core in cores.items() if core == name]
    else:
        candidates = [mention for mention in cores if not _may_be_verb(mention)] or list(cores)
    best = candidates[0]
    plain = strip_possessive(best)
    return mentions.index(plain if plain in counts else best)


def core_phrase(text: str, *, plural: bool) -> str:
    """A mention on one line, without its brackets, appositives and relative clauses.

    `plural` says that the mention may be a list, whose commas start no appositive.
    """
    whole = " ".join(text.split())
    phrase = _BREAK.split(_BRACKETED.sub("", whole), maxsplit=1)[0].strip()
    if plural:
        phrase = _ASIDE_IN_LIST.sub("", phrase)
    phrase = _drop_appositive(phrase, plural)
    description, *naming = _NAMING.split(phrase, maxsplit=1)
    # The name may be someone else's: "the woman who called Tom", "the owner of a dog named Rex".
    links = english.RELATIVES | english.PREPOSITIONS | {"and"}
    if naming and is_name(naming[0]) and links.isdisjoint(description.split()[1:]):
        return naming[0]
    phrase = _drop_modifiers(phrase, plural).rstrip(" ,")
    # "Those who wait" and "the one I like" say nothing without their clause.
    return whole if is_pronoun(re.sub("^[Tt]he ", "", phrase)) else phrase


def _fullest_name(names: Counter[str]) -> str:
    """The first fuller form of the commonest name: one stray mention cannot rename an entity."""
    commonest = names.most_common(1)[0][0]
    words = set(commonest.split())
    fuller = (name for name in names if words < set(name.split()) and " and " not in name)
    return next(fuller, commonest)


def _may_be_verb(mention: str) -> bool:
    return mention.isalpha() and (is_past_tense(mention) or mention.endswith("ing"))


def _drop_appositive(phrase: str, plural: bool) -> str:
    parts = [part.strip() for part in phrase.rstrip(" ,").split(", ")]
    for position, part in enumerate(parts[1:], start=1):
        head, words = ", ".join(parts[:position]), part.split() or [""]
        opens_clause = words[0] in english.RELATIVES | english.PREPOSITIONS | {"both", "all"} or (
            len(words) > 1 and _may_be_verb(words[0]) and words[1] in english.PREPOSITIONS
        )
        if opens_clause:
            return head
        in_list = plural and " and " not in head and "and" in " ".join(parts[position:]).split()
        in_date = head[-1:].isdigit() and part.isdigit()
        if in_list or in_date:
            continue
        if is_name(part) and not is_name(head):
            return head if _continues_name(head, part) else part
        # Anything else may be a second adjective: "the tall, dark stranger".
        if is_name(head) or words[0] in english.DETERMINERS or words[0].isdigit():
            return head
    return phrase


def _continues_name(head: str, part: str) -> bool:
    """Whether `part` may only finish a name in `head`: "Acme, Inc.", "of Portland, Oregon"."""
    place = _LAST_PLACE.match(head)
    is_suffix = part.split()[0].replace(".", "").lower() in english.NAME_SUFFIXES
    return is_suffix or (place is not None and is_name(place[1]))


def _drop_modifiers(phrase: str, plural: bool) -> str:
    words = phrase.split()
    is_long = len(words) > _SHORT_PHRASE_WORDS and not (plural and "and" in words)
    for position in range(1, len(words) - 1):
        previous, word, following = words[position - 1 : position + 2]
        if previous.lower() in english.DETERMINERS | english.CONJUNCTIONS | english.PREPOSITIONS:
            continue
        is_subject = word == "I" or re.split("['’]", word)[0] in english.SUBJECT_PRONOUNS
        is_preposition = word in english.PREPOSITIONS
        if (
            word in english.RELATIVES
            or (is_subject and following not in english.PREPOSITIONS)
            or (is_preposition and following in ("which", "whom", "whose"))
            or (is_long and is_preposition and word != "of" and not is_name(phrase))
            or (is_long and _starts_participle_clause(previous, word, following))
        ):
            return " ".join(words[:position])
    return phrase


def _starts_participle_clause(previous: str, word: str, following: str) -> bool:
    if not word.islower():
        return False
    if word.endswith("ing"):
        return is_plural_noun(previous)  # "riders weaving", but not "the old building"
    return is_past_tense(word) and following in english.PREPOSITIONS
