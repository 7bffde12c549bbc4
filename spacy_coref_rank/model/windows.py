"""Cutting a text of any length into windows of word pieces for a transformer."""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np

from .words import Words

MAX_WORD_PIECES = 8
_CACHED_WORDS = 2**15
# Pretraining saw these with no space before them.
_ATTACHED = frozenset([*".,;:!?)]%'", "'s", "n't", "'re", "'ve", "'ll", "'d", "'m", "..."])


class Window(NamedTuple):
    pieces: np.ndarray  # [pieces], with the tokenizer's start and end marks
    shapes: np.ndarray  # [pieces]
    word_edges: np.ndarray  # [words, 2]: first and last piece of the words that it speaks for


class Windower:
    """Windows of at most `size` pieces, which repeat up to `overlap` pieces as left context."""

    def __init__(self, tokenizer_json: str, *, size: int, overlap: int) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start_mark, self._end_mark = self._tokenizer.encode("").ids
        self._overlap = overlap
        self._room = size - 2
        self._cache: dict[str, list[int]] = {}

    def __call__(self, words: Words) -> list[Window]:
        cached = self._cache.get
        by_word = [cached(text) or self._split(text) for text in words.texts]
        counts = np.fromiter(map(len, by_word), np.int64, len(by_word))
        pieces = np.fromiter(chain.from_iterable(by_word), np.int64)
        shapes = np.repeat(words.shapes, counts)
        offsets = np.append(0, counts.cumsum())  # [words + 1]
        windows = []
        start = 0
        while start < len(words):
            first = max(0, offsets[start] - self._overlap)
            end = self._end(offsets, words, start, first + self._room)
            held = slice(first, offsets[end])
            edges = np.stack([offsets[start:end] + 1, offsets[start + 1 : end + 1]], axis=1)
            windows.append(
                Window(
                    np.concatenate([[self._start_mark], pieces[held], [self._end_mark]]),
                    np.concatenate([[0], shapes[held], [0]]),
                    edges - first,
                )
            )
            start = end
        return windows

    @staticmethod
    def _end(offsets: np.ndarray, words: Words, start: int, limit: int) -> int:
        """End at the sentence break that best evens out the windows, else at the limit."""
        if offsets[-1] <= limit:
            return len(words)
        left, room = offsets[-1] - offsets[start], limit - offsets[start]
        even = offsets[start] + left / math.ceil(left / room)
        furthest = int(np.searchsorted(offsets, limit, side="right")) - 1
        nearest = (start + furthest) // 2 + 1
        breaks = nearest + np.flatnonzero(words.sentence_starts[nearest : furthest + 1])
        return int(breaks[np.abs(offsets[breaks] - even).argmin()]) if len(breaks) else furthest

    def _split(self, text: str) -> list[int]:
        spaced = text if text in _ATTACHED else f" {text}"
        pieces = self._tokenizer.encode(spaced, add_special_tokens=False).ids
        if len(self._cache) >= _CACHED_WORDS:
            self._cache.clear()
        # A word that the tokenizer drops whole, such as a lone accent, still needs a vector.
        self._cache[text] = pieces = pieces[:MAX_WORD_PIECES] or [self._end_mark]
        return pieces
