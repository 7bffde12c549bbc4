"""Positions in a text that depend on neither its tokens nor its spacing."""

from collections.abc import Iterable
from itertools import accumulate

Place = tuple[int, int]  # start and end in the text with its whitespace removed
KeyAndResponse = tuple[list[list[Place]], list[list[Place]]]


def word_offsets(words: Iterable[str]) -> list[int]:
    """Where each word starts, and then where the last one ends."""
    return list(accumulate((len("".join(word.split())) for word in words), initial=0))
