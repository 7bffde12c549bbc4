"""Mentions as a dependency parse describes them."""

from enum import IntEnum
from functools import cached_property

import numpy as np
from spacy import symbols
from spacy.tokens import Doc

from ..errors import CorefError
from ..model.lexicon import Form
from ..model.mentions import Mentions


class Kind(IntEnum):
    PRONOUN = 0
    NOMINAL = 1
    PROPER = 2
    LIST = 3
    OTHER = 4  # such as a number


def require_parse(doc: Doc) -> None:
    if len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
        raise CorefError(
            "This resolver needs a tagged and parsed Doc. Put it after a tagger and a parser, such"
            " as en_core_web_md's, and train it on the output of `coref-rank parse`."
        )


class ParsedMentions(Mentions):
    """Heads, lists and sentences come from the parse, and so do the keys that rest on them."""

    @classmethod
    def of(cls, mentions: Mentions) -> "ParsedMentions":
        if isinstance(mentions, cls):
            return mentions
        require_parse(mentions.words.doc)
        return cls(mentions.words, mentions.spans, mentions.logits)

    def word_attribute(self, name: str) -> np.ndarray:
        """[words]: a column of `Doc.to_array`, as signed numbers."""
        return self.words.doc.to_array(name).astype(np.int64)[self.words.tokens]

    @cached_property
    def parents(self) -> np.ndarray:
        """[words]: each word's parent; a root is its own."""
        tokens = self.words.tokens
        parents = np.searchsorted(tokens, tokens + self.word_attribute("HEAD"))
        return parents.clip(max=len(tokens) - 1)

    @cached_property
    def parts_of_speech(self) -> np.ndarray:
        """[words]"""
        return self.word_attribute("POS")

    @cached_property
    def word_sentences(self) -> np.ndarray:
        """[words]: numbered from 0."""
        starts = self.words.doc.to_array("SENT_START") == 1
        return np.unique(starts.cumsum()[self.words.tokens], return_inverse=True)[1]

    @cached_property
    def sentences(self) -> np.ndarray:
        return self.word_sentences[self.first]

    @cached_property
    def heads(self) -> np.ndarray:
        """The first word that has no parent inside its mention."""
        members, offsets = self.bags
        parents = self.parents[members]
        first, last = np.repeat(self.spans, self.lengths, axis=0).T
        is_top = (parents < first) | (parents > last) | (parents == members)
        return np.minimum.reduceat(np.where(is_top, members, last), offsets)

    @cached_property
    def is_list(self) -> np.ndarray:
        members, offsets = self.bags
        is_conjunct = (self.word_attribute("DEP") == symbols.conj)[members]
        under_head = self.parents[members] == np.repeat(self.heads, self.lengths)
        return np.logical_or.reduceat(is_conjunct & under_head, offsets)

    @cached_property
    def kinds(self) -> np.ndarray:
        pos = self.parts_of_speech[self.heads]
        tests = {
            Kind.LIST: self.is_list,
            Kind.PRONOUN: (self.forms >= Form.I) | (pos == symbols.PRON),
            Kind.PROPER: pos == symbols.PROPN,
            Kind.NOMINAL: pos == symbols.NOUN,
        }
        return np.select(list(tests.values()), list(tests), Kind.OTHER)

    @cached_property
    def is_nested(self) -> np.ndarray:
        """Whether each lies in another mention."""
        return self.last <= np.append(-1, np.maximum.accumulate(self.last)[:-1])
