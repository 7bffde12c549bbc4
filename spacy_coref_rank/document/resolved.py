"""The text with its pronouns replaced by what they refer to.

This works on characters, so the result is the same however the Doc is tokenized.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc

from . import context, english, phrases
from .agreement import Rewrite, replace_they
from .links import cut_weak_links, link_confidence
from .store import CharRange, covering_span, find_prefix, get_char_choices, get_char_clusters
from .wording import Wording, capitalized, definite

# Pronouns inside a main mention are resolved this deep: "Lena's brother's dog", and no further.
_NESTING = 2
_CONTRACTED_S = re.compile(r" ?['’]s\b")
_PREDICATION = re.compile(r"[\s,(—]*(?:(?:is|was|are|were|became|as|['’]s|['’]re)\s+)?")


class Edit(NamedTuple):
    """One replacement. All offsets are characters of the source text."""

    start_char: int
    end_char: int
    original: str
    replacement: str
    main_start_char: int
    main_end_char: int
    confidence: float | None


class Resolution(NamedTuple):
    text: str
    edits: list[Edit]


def resolve(doc: Doc, *, descriptions: bool = False, min_confidence: float = 0.0) -> Resolution:
    """Replace third-person pronouns with the name or core phrase of their main mention.

    `descriptions` replaces phrases such as "the firm" too. No replacement rests on a link whose
    probability is below `min_confidence`.
    """
    resolver = _Resolver(doc, min_confidence)
    edits = resolver.edits(descriptions)
    rewrites = (Rewrite(edit.start_char, edit.end_char, edit.replacement) for edit in edits)
    return Resolution(_apply(resolver.text, rewrites), edits)


@dataclass(eq=False)
class _Entity:
    mentions: list[CharRange]
    main: CharRange
    person: bool  # called "he" or "she"
    plural: bool  # called "they" or "we"


class _Resolver:
    def __init__(self, doc: Doc, min_confidence: float) -> None:
        self.doc = doc
        self.text = doc.text
        self.wording = Wording(doc, self.text)
        prefix = find_prefix(doc)
        self.choices = get_char_choices(doc, prefix)
        clusters = cut_weak_links(get_char_clusters(doc, prefix), self.choices, min_confidence)
        self.entities = [self._entity(cluster) for cluster in clusters if len(cluster) > 1]
        self.entity_of = {
            mention: entity for entity in self.entities for mention in self._free_mentions(entity)
        }
        self.pronouns = sorted(filter(self._is_replaceable_pronoun, self.entity_of))
        self.furthest_end = dict(sorted(mention for cluster in clusters for mention in cluster))
        self._phrases: dict[tuple[_Entity, int], str | None] = {}

    def edits(self, descriptions: bool) -> list[Edit]:
        mentions = self.pronouns + (self._descriptions() if descriptions else [])
        edits: list[Edit] = []
        for mention in sorted(mentions, key=lambda mention: (mention[0], -mention[1])):
            rewrite = self._rewrite(mention, _NESTING)
            if rewrite is None or (edits and rewrite.start < edits[-1].end_char):
                continue
            original = self.text[rewrite.start : rewrite.end]
            if original != rewrite.text:
                main, confidence = self.entity_of[mention].main, self._confidence(mention)
                edits.append(Edit(*rewrite[:2], original, rewrite.text, *main, confidence))
        return edits

    def _written(self, mention: CharRange) -> str:
        return self.text[mention[0] : mention[1]]

    def _entity(self, mentions: list[CharRange]) -> _Entity:
        texts = list(map(self._written, mentions))
        return _Entity(
            mentions,
            main=mentions[phrases.choose_main(texts)],
            person=phrases.has_pronoun_from(texts, english.GENDERED_PRONOUNS),
            plural=phrases.has_pronoun_from(texts, english.PLURAL_PRONOUNS),
        )

    def _free_mentions(self, entity: _Entity) -> Iterable[CharRange]:
        """Leave out those inside another mention of the entity: "the man who lost his hat"."""
        reached = 0
        for start, end in sorted(entity.mentions, key=lambda mention: (mention[0], -mention[1])):
            if start >= reached:
                yield start, end
            reached = max(reached, end)

    def _is_replaceable_pronoun(self, mention: CharRange) -> bool:
        written = self._written(mention)
        if written.lower() not in english.REPLACEABLE_PRONOUNS:
            return False
        if written == "IT" and not self._written(self.entity_of[mention].main).isupper():
            return False
        before = [word.form for word in context.words_before(self.text, mention[0])[:2]]
        after = [word.form for word in context.words_after(self.text, mention[1])[:2]]
        in_question_tag = (
            after[0] == "?"
            and before[1] == ","
            and context.without_negation(before[0]) in english.AUXILIARIES
        )
        in_he_or_she = written.lower() in english.GENDERED_PRONOUNS and any(
            link in ("or", "/") and other in english.GENDERED_PRONOUNS
            for link, other in (before, after)
        )
        return not (in_question_tag or in_he_or_she)

    def _descriptions(self) -> list[CharRange]:
        found = []
        for entity in self.entities:
            main = self._written(entity.main)
            main = phrases.strip_possessive(phrases.core_phrase(main, plural=entity.plural))
            for position, mention in enumerate(entity.mentions):
                written = self._written(mention)
                first, *rest = written.lower().split() or [""]
                neighbours = entity.mentions[max(0, position - 1) : position + 2]
                if (
                    mention in self.entity_of
                    and mention != entity.main
                    and rest
                    and first in english.DEFINITE_DETERMINERS
                    and not phrases.is_pronoun(written)
                    and not (phrases.is_name(main) and main in written)
                    and not any(self._is_equated(mention, other) for other in neighbours)
                ):
                    found.append(mention)
        return found

    def _is_equated(self, mention: CharRange, other: CharRange) -> bool:
        """Whether replacing would give "Omar, Omar," or "Omar is Omar"."""
        (_, end), (start, _) = sorted([mention, other])
        return end <= start and _PREDICATION.fullmatch(self.text, end, start) is not None

    def _confidence(self, mention: CharRange) -> float | None:
        mentions = self.entity_of[mention].mentions
        # A pronoun that comes first is tied to its entity by the link of the next mention.
        return link_confidence(self.choices.get(mentions[1] if mention == mentions[0] else mention))

    def _rewrite(self, mention: CharRange, nesting: int) -> Rewrite | None:
        entity = self.entity_of[mention]
        phrase = self._phrase(entity, nesting)
        written = self._written(mention)
        if phrase is None or (written.lower() in ("it", "its") and self._is_event(entity.main)):
            return None
        start, end = mention
        if start > entity.main[0]:
            phrase = definite(phrase)
        plural = entity.plural and phrases.is_plural(phrase)
        if written[0].isupper():
            phrase = capitalized(phrase)
        if self._is_possessive(mention):
            return Rewrite(start, end, self.wording.possessive(phrase, plural=plural))
        if written.lower() == "they":
            return replace_they(self.text, start, end, phrase, plural=plural)
        if phrase.endswith(("'s", "’s")) and _CONTRACTED_S.match(self.text, end):
            return None
        return Rewrite(start, end, phrase)

    def _phrase(self, entity: _Entity, nesting: int) -> str | None:
        if (entity, nesting) not in self._phrases:
            self._phrases[entity, nesting] = self._make_phrase(entity, nesting)
        return self._phrases[entity, nesting]

    def _make_phrase(self, entity: _Entity, nesting: int) -> str | None:
        """What stands for the entity in mid-sentence; None if it has no name or description."""
        start, end = entity.main
        written = self._written(entity.main)
        if phrases.is_pronoun(written):
            return None
        phrase = phrases.core_phrase(written, plural=entity.plural)
        if phrase.split()[0].lower() in english.QUANTIFIERS and (
            " " not in phrase or not phrases.is_name(phrase)
        ):
            return None
        opening = phrase.split()[0]
        if nesting:
            phrase = self._resolve_inside(entity, phrase, nesting - 1)
        # An ending that owns nothing is part of the name: "McDonald's opened."
        if entity.person or not phrases.is_name(phrase) or context.noun_follows(self.text, end):
            phrase = phrases.strip_possessive(phrase)
        if opening.lower() in english.REPLACEABLE_PRONOUNS and not phrase.startswith(opening):
            return phrase
        return self.wording.mid_sentence(phrase, start, person=entity.person, plural=entity.plural)

    def _resolve_inside(self, entity: _Entity, core: str, nesting: int) -> str:
        """Turn the core phrase "Her brother" into "Lena's brother"."""
        start, end = entity.main
        rewrites = []
        first, last = (bisect_left(self.pronouns, (edge, 0)) for edge in entity.main)
        for pronoun in self.pronouns[first:last]:
            before = " ".join(self.text[start : pronoun[1]].split())
            owner = self._phrase(self.entity_of[pronoun], nesting)
            if owner is not None and core.startswith(before) and pronoun[1] <= end:
                owner = definite(owner)
                if self._is_possessive(pronoun):
                    plural = self.entity_of[pronoun].plural and phrases.is_plural(owner)
                    owner = self.wording.possessive(owner, plural=plural)
                offset = len(before) - len(self._written(pronoun))
                rewrites.append(Rewrite(offset, len(before), owner))
        return _apply(core, rewrites)

    def _is_possessive(self, mention: CharRange) -> bool:
        written = self._written(mention)
        if written.lower() != "her":
            return (
                written.lower() in english.POSSESSIVE_PRONOUNS
                or phrases.strip_possessive(written) != written
            )
        start, end = mention
        opens_mention = self.furthest_end[start] > end
        if opens_mention and context.words_after(self.text, end)[0].form not in ("and", "or", ","):
            return True
        tokens = covering_span(self.doc, mention)
        if tokens.text == written and tokens[0].tag_ in ("PRP", "PRP$"):
            return tokens[0].tag_ == "PRP$"
        return context.her_is_possessive(self.text, start, end)

    def _is_event(self, mention: CharRange) -> bool:
        """Whether this is a verb or a clause: "Prices rose. It hurt." has no noun for "It"."""
        first, *rest = self._written(mention).split()
        if rest:
            return first in ("why", "how", "whether")
        if not (first.isalpha() and first.islower()):
            return False
        tag = covering_span(self.doc, mention)[0].pos_
        if tag:
            return tag in ("VERB", "AUX")
        before = context.words_before(self.text, mention[0])[0].form
        return (
            first in english.AUXILIARIES
            or phrases.is_past_tense(first)
            or context.without_negation(before) in english.BEFORE_VERBS
            or context.is_adverb(before)
        )


def _apply(text: str, rewrites: Iterable[Rewrite]) -> str:
    pieces: list[str] = []
    position = 0
    for rewrite in rewrites:
        pieces += text[position : rewrite.start], rewrite.text
        position = rewrite.end
    return "".join([*pieces, text[position:]])
