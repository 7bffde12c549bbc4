"""The tally of a conversion, so that nothing is lost without a count."""

from collections import Counter
from dataclasses import dataclass, field

from spacy.tokens import Doc

from ..document.store import DEFAULT_PREFIX, get_clusters


@dataclass
class Report:
    documents: int = 0
    tokens: int = 0
    mentions: int = 0
    clusters: int = 0
    # What was skipped or changed, in words, and how often.
    losses: Counter[str] = field(default_factory=Counter)

    def add(self, doc: Doc, prefix: str = DEFAULT_PREFIX) -> None:
        clusters = get_clusters(doc, prefix)
        self.documents += 1
        self.tokens += len(doc)
        self.mentions += sum(map(len, clusters))
        self.clusters += len(clusters)

    def lose(self, what: str, count: int = 1) -> None:
        if count:
            self.losses[what] += count

    def __str__(self) -> str:
        totals = (
            f"{self.documents:,} documents, {self.tokens:,} tokens, "
            f"{self.mentions:,} mentions in {self.clusters:,} clusters"
        )
        return "\n".join([totals, *(f"  {what}: {n:,}" for what, n in self.losses.items())])
