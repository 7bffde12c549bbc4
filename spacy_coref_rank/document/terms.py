"""What Docs and corpus files have in common. Importing this does not import spaCy."""

from typing import TypedDict

DEFAULT_PREFIX = "coref_clusters"

TokenRange = tuple[int, int]  # start, and end exclusive


class DocumentInfo(TypedDict, total=False):
    id: str
    part: int
    genre: str
    # The labels cover only some mentions: what they do not mark is unknown, not negative.
    partial: bool
