"""A Doc's clusters arranged for look-up, so that reading them for every token stays linear."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from .phrases import choose_main
from .store import CharRange, covering_span, find_prefix, get_char_choices, get_clusters

# Checking every group or span for every token would be quadratic. The lengths of the newest groups
# are enough to notice a new pass; other edits show after the next `fresh_index`.
_GROUPS_CHECKED = 16


class ClusterIndex:
    """Holds offsets but no Doc or Span, so it never keeps a Doc alive."""

    def __init__(self, doc: Doc) -> None:
        prefix = find_prefix(doc)
        clusters = get_clusters(doc, prefix)
        self.stamp = _stamp(doc)
        self.choices = get_char_choices(doc, prefix)
        self.mentions = [[(span.start_char, span.end_char) for span in spans] for spans in clusters]
        self.has_coref = any(len(cluster) > 1 for cluster in clusters)
        self._token_offsets = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2)
        self._token_ranges = [[(span.start, span.end) for span in spans] for spans in clusters]
        self._mains: dict[int, CharRange] = {}

    def main(self, doc: Doc, number: int) -> CharRange:
        if number not in self._mains:
            mentions = self.mentions[number]
            texts = [covering_span(doc, mention).text for mention in mentions]
            self._mains[number] = mentions[choose_main(texts)]
        return self._mains[number]

    def knows(self, token: Token) -> bool:
        """False if a merge and a split have moved the token and left the Doc as long as before."""
        return self._token_offsets[token.i].tolist() == [token.idx, len(token)]

    @cached_property
    def by_mention(self) -> dict[CharRange, int]:
        """The number of each mention's cluster."""
        return {
            mention: number for number, cluster in enumerate(self.mentions) for mention in cluster
        }

    @cached_property
    def by_token(self) -> dict[int, list[int]]:
        """The numbers of the clusters that have a mention over each token."""
        numbers = defaultdict(list)
        for number, cluster in enumerate(self._token_ranges):
            for token in {token for start, end in cluster for token in range(start, end)}:
                numbers[token].append(number)
        return dict(numbers)


# Threads that race here build equal indexes, so it does not matter whose is kept.
_indexes: WeakKeyDictionary[Doc, ClusterIndex] = WeakKeyDictionary()


def fresh_index(doc: Doc) -> ClusterIndex:
    """Read the groups again, in time linear in the Doc."""
    index = _indexes[doc] = ClusterIndex(doc)
    return index


def cached_index(doc: Doc) -> ClusterIndex:
    """The last index, unless a constant-time check shows that groups or tokens have changed."""
    index = _indexes.get(doc)
    return index if index is not None and index.stamp == _stamp(doc) else fresh_index(doc)


def _stamp(doc: Doc) -> tuple:
    # Groups compare by identity, and hold their Doc weakly.
    newest = (item for item in reversed(doc.spans.data.items()) if item[0][-1:].isdigit())
    groups = [(group, len(group)) for _, group in islice(newest, _GROUPS_CHECKED)]
    return len(doc), len(doc.spans), groups
