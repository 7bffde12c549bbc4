"""Finding mentions by rules over a parse with the labels of spaCy's English pipelines."""

import hashlib
from collections.abc import Iterator

import numpy as np
from spacy.tokens import Doc, Token
from torch import Tensor, nn

from ..document.store import TokenRange
from ..model.finder import Found
from ..model.lexicon import Form, look_up
from ..model.words import Words
from .parse import require_parse

_NAMED = frozenset(
    "PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE DATE".split()
)
_NEVER_HEADS = frozenset("det predet nummod quantmod amod expl intj case".split())
_OUTSIDE_PHRASE = frozenset("cc conj preconj intj mark aux nsubj parataxis dep".split())
_NOT_REFERRING = frozenset("nothing nobody none percent % etc etc.".split())
_PLEONASTIC_VERBS = frozenset("seem seems seemed appear appears appeared rains rained".split())
_BRACKETS = {")": "(", "]": "[", '"': '"', "”": "“"}
_REMEMBERED_DOCS = 4096


class RuleFinder(nn.Module):
    """Noun phrases, pronouns and names, less pleonastic "it" and the like."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self._remembered: dict[bytes, list[TokenRange]] = {}

    def forward(self, words: Words, vectors: Tensor) -> Found:
        find = self._remember if self.training else rule_mentions
        spans = words.from_tokens(np.array(find(words.doc), dtype=np.int64))
        return Found(spans[spans[:, 0] <= spans[:, 1]], None)

    def _remember(self, doc: Doc) -> list[TokenRange]:
        """Every epoch brings a new copy of each Doc, so they are known by their parse."""
        parse = doc.to_array(["ORTH", "TAG", "POS", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"])
        key = hashlib.blake2b(parse.tobytes()).digest()
        found = self._remembered.get(key) or rule_mentions(doc)
        if len(self._remembered) < _REMEMBERED_DOCS:
            self._remembered[key] = found
        return found


def rule_mentions(doc: Doc) -> list[TokenRange]:
    require_parse(doc)
    phrases = {span for token in doc if _heads_mention(token) for span in _phrases(token)}
    return sorted(phrases | set(_names(doc, phrases)))


def _heads_mention(token: Token) -> bool:
    if token.dep_ in _NEVER_HEADS or token.lower_ in _NOT_REFERRING or token.tag_.startswith("W"):
        return False
    if look_up(token.text).form >= Form.I:
        return token.dep_ != "mark" and not _is_pleonastic(token)
    if token.dep_ in ("compound", "nmod"):
        # "Boston" counts in "a Boston lawyer", but not in "Boston College".
        is_name = token.pos_ == "PROPN" or token.is_upper
        return is_name and token.head.pos_ != "PROPN"
    # A determiner makes a noun phrase of any word: "the first".
    is_determined = any(child.dep_ in ("det", "poss") for child in token.lefts)
    return is_determined or token.pos_ in ("NOUN", "PROPN", "PRON", "NUM")


def _is_pleonastic(token: Token) -> bool:
    """As in "it seems that", "it is easy to" and the filler "you know"."""
    verb = token.head
    if token.dep_ != "nsubj":
        return False
    labels = {child.dep_ for child in verb.rights}
    if token.lower_ == "you":
        return verb.lower_ == "know" and verb.dep_ in ("parataxis", "intj")
    has_clause = bool(labels & {"ccomp", "xcomp"})
    return (
        token.lower_ == "it"
        and has_clause
        and ("acomp" in labels or verb.lower_ in _PLEONASTIC_VERBS and "ccomp" in labels)
    )


def _phrases(head: Token) -> Iterator[TokenRange]:
    """The phrase under a word, and the list that it starts, if it does."""
    if look_up(head.text).form >= Form.I and head.lower_ not in ("those", "these"):
        yield head.i, head.i + 1
        start = head.i
    else:
        start, end = head.i, head.i + 1
        for child in reversed(list(head.lefts)):
            if child.dep_ in _OUTSIDE_PHRASE:
                break
            start = child.left_edge.i
        for child in head.rights:
            if child.dep_ in _OUTSIDE_PHRASE:
                break
            end = child.right_edge.i + 1
        yield _trimmed(head, start, end)
    labels = {child.dep_ for child in head.rights}
    if "conj" in labels and head.dep_ != "conj":
        yield _trimmed(head, start, head.right_edge.i + 1)


def _trimmed(head: Token, start: int, end: int) -> TokenRange:
    """Without punctuation at its edges, but for a mark that pairs with one inside."""
    doc = head.doc
    while end - 1 > head.i and _is_loose(doc[end - 1]):
        opener = _BRACKETS.get(doc[end - 1].text)
        if opener and any(token.text == opener for token in doc[start : end - 1]):
            break
        end -= 1
    while start < head.i and _is_loose(doc[start]):
        if any(_BRACKETS.get(token.text) == doc[start].text for token in doc[start + 1 : end]):
            break
        start += 1
    return start, end


def _is_loose(token: Token) -> bool:
    return token.is_space or token.is_punct and token.tag_ != "POS" and token.text != "%"


def _names(doc: Doc, phrases: set[TokenRange]) -> Iterator[TokenRange]:
    """The named entities that no phrase ends with."""
    ends = {end for _, end in phrases}
    for entity in doc.ents:
        if entity.label_ in _NAMED and entity.root.pos_ != "ADJ" and entity.end not in ends:
            is_possessive = entity.end < len(doc) and doc[entity.end].tag_ == "POS"
            yield entity.start, entity.end + is_possessive
