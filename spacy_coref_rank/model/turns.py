"""Finding the speakers of a transcript that is written as "Name: what they said"."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .lexicon import Shape

_MAX_NAME_WORDS = 3
# An article has a label or two, such as "Photo:" and "Update:"; a transcript has them throughout.
_MAX_MEAN_TURN_WORDS = 120


class Turn(NamedTuple):
    speaker: str
    start: int  # in words
    end: int


def find_turns(
    texts: list[str], shapes: np.ndarray, starts_line: Callable[[int], bool]
) -> list[Turn]:
    labels = {}
    for colon in (index for index, text in enumerate(texts) if text == ":" and index):
        start = _label_start(texts, shapes, starts_line, colon)
        if start is not None:
            labels[start] = " ".join(texts[start:colon])
    speakers = set(labels.values())
    recur_or_open = len(speakers) < len(labels) or 0 in labels
    if len(speakers) < 2 or not recur_or_open or len(texts) > _MAX_MEAN_TURN_WORDS * len(labels):
        return []
    ends = [*list(labels)[1:], len(texts)]
    return [Turn(name, start, end) for (start, name), end in zip(labels.items(), ends, strict=True)]


def _label_start(
    texts: list[str], shapes: np.ndarray, starts_line: Callable[[int], bool], colon: int
) -> int | None:
    """A label is capitalized words that open a line or sentence, or any word that opens a line."""
    for start in range(colon - 1, max(-1, colon - 1 - _MAX_NAME_WORDS), -1):
        is_last, is_capital = start == colon - 1, shapes[start] >= Shape.TITLE
        if is_last and texts[start].isdigit():  # "Speaker 2"
            continue
        if starts_line(start) and (is_capital or is_last and texts[start][0].isalpha()):
            return start
        if not is_capital:
            return None
        if not texts[start - 1][-1].isalnum() and shapes[start - 1] < Shape.TITLE:
            return start
    return None
