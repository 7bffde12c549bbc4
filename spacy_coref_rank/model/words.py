"""A Doc as the model sees it: its visible tokens, so that spacing cannot change the answer."""

from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..document.annotations import SPEAKERS_KEY
from .lexicon import Role, look_up
from .turns import Turn, find_turns


class Words:
    """Arrays with an entry for each word. Sentences come from punctuation, not from a parser."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        strings = doc.vocab.strings
        orths, types = np.unique(doc.to_array("ORTH"), return_inverse=True)
        entries = [look_up(strings[orth]) for orth in orths.tolist()]
        table = np.array([entry[1:] for entry in entries], dtype=np.int64).reshape(-1, 4)[types]
        self.tokens = np.flatnonzero(table[:, 3] != Role.BLANK)  # each word's index in the Doc
        self.keys, self.forms, self.shapes, self.roles = table[self.tokens].T
        self.texts = [entries[index].text for index in types[self.tokens].tolist()]

    def __len__(self) -> int:
        return len(self.tokens)

    def from_tokens(self, ranges: np.ndarray) -> np.ndarray:
        """Token ranges [spans, 2] as first and last words; a blank range gets last < first."""
        return np.searchsorted(self.tokens, ranges.reshape(-1, 2)) - [0, 1]

    def to_tokens(self, spans: np.ndarray) -> np.ndarray:
        """First and last words [spans, 2] as token ranges."""
        return self.tokens[spans] + [0, 1]

    @cached_property
    def turns(self) -> list[Turn]:
        """The speakers set on the Doc or, failing that, those that a transcript names."""
        spans = self.doc.spans.get(SPEAKERS_KEY)
        if not spans:
            return find_turns(self.texts, self.shapes, self._starts_line)
        edges = np.searchsorted(self.tokens, [(span.start, span.end) for span in spans]).tolist()
        return [Turn(span.label_, *edge) for span, edge in zip(spans, edges, strict=True)]

    @cached_property
    def speaker_names(self) -> list[str]:
        return list(dict.fromkeys(turn.speaker for turn in self.turns if turn.speaker))

    @cached_property
    def speakers(self) -> np.ndarray:
        """Who says each word, as a number from 1 in `speaker_names`; 0 if unknown."""
        numbers = {name: number for number, name in enumerate(self.speaker_names, start=1)}
        speakers = np.zeros(len(self), dtype=np.int64)
        for speaker, start, end in self.turns:
            speakers[start:end] = numbers.get(speaker, 0)
        return speakers

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        ended = self.roles == Role.ENDS_SENTENCE
        closes_quote = (self.roles == Role.QUOTE) & (self.quotes == 0)
        ended[1:] |= ended[:-1] & closes_quote[1:]
        starts = np.ones(len(self), dtype=bool)
        starts[1:] = ended[:-1] & ~ended[1:] | (np.diff(self.speakers) != 0)
        return starts

    @cached_property
    def quotes(self) -> np.ndarray:
        """The quotation that each word is in, numbered from 1; 0 outside."""
        quotes = np.zeros(len(self), dtype=np.int64)
        opened_at, open_mark = 0, ""
        for index in np.flatnonzero(self.roles == Role.QUOTE).tolist():
            mark = self.texts[index]
            before, after = self._is_spaced(index - 1), self._is_spaced(index)
            opens = before and not after
            # Spaced on both sides, as in tokenized text, a double quote opens if none is open.
            # An open single quote gives way to a double one: it may have been an apostrophe.
            starts = (opens or before == after) if mark == '"' else (opens and not open_mark)
            if mark == open_mark:
                quotes[opened_at:index] = opened_at + 1
                # A speech of several paragraphs opens each without closing the last.
                opened_at, open_mark = index, mark if opens else ""
            elif starts:
                opened_at, open_mark = index, mark
        return quotes

    def _starts_line(self, index: int) -> bool:
        between = range(self.tokens[index - 1] + 1, self.tokens[index])
        return index == 0 or any("\n" in self.doc[token].text for token in between)

    def _is_spaced(self, index: int) -> bool:
        """Whether white space, or an end of the text, follows this word."""
        if not 0 <= index < len(self) - 1:
            return True
        token = int(self.tokens[index])
        return bool(self.doc[token].whitespace_ or self.tokens[index + 1] > token + 1)
