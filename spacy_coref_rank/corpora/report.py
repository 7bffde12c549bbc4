"""The tally of a conversion, so that nothing is lost without a count."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..document.terms import DEFAULT_PREFIX

if TYPE_CHECKING:
    from spacy.tokens import Doc


@dataclass
class Report:
    documents: int = 0
    tokens: int = 0
    mentions: int = 0
    clusters: int = 0
    # What was skipped or changed, in words, and how often.
    losses: Counter[str] = field(default_factory=Counter)

    def add(self, doc: Doc, prefix: str = DEFAULT_PREFIX) -> None:
        from ..document.store import get_clusters

        clusters = get_clusters(doc, prefix)
        self.documents += 1
        self.tokens += len(doc)
        self.mentions += sum(map(len, clusters))
        self.clusters += len(clusters)

    def lose(self, what: str, count: int = 1) -> None:
        if count:
            self.losses[what] += count

    def loss_lines(self, prefix: str) -> list[str]:
        return [f"{prefix}{what}: {n:,}" for what, n in self.losses.items()]

    def __str__(self) -> str:
        totals = (
            f"{self.documents:,} documents, {self.tokens:,} tokens, "
            f"{self.mentions:,} mentions in {self.clusters:,} clusters"
        )
        return "\n".join([totals, *self.loss_lines("  ")])
