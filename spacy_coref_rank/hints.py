"""What a user already knows: mentions that an earlier component found, and aliases."""

from collections.abc import Callable, Sequence

from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from .document.store import TokenRange
from .errors import CorefError

ENTS = "ents"


def given_mentions(doc: Doc, key: str | None) -> list[TokenRange]:
    if key is None:
        return []
    if key != ENTS and key not in doc.spans:
        raise CorefError(
            f"`mentions` is {key!r}, but the Doc has no doc.spans[{key!r}]. Set it before the"
            " resolver runs, to an empty list if there are none."
        )
    return [(span.start, span.end) for span in (doc.ents if key == ENTS else doc.spans[key])]


class Aliases:
    """Finds the names in `groups`, each of which lists the names of one entity."""

    def __init__(self, groups: Sequence[Sequence[str]], make_doc: Callable[[str], Doc]) -> None:
        if any(isinstance(group, str) for group in groups):
            raise CorefError('`aliases` is a list of lists, such as [["Elizabeth", "Lizzy"]].')
        self._groups: dict[str, int] = {}
        self._matcher = PhraseMatcher(make_doc("").vocab)
        for number, group in enumerate(groups):
            for name in group:
                if self._groups.setdefault(name, number) != number:
                    raise CorefError(f"The alias {name!r} is in two groups.")
                self._matcher.add(name, [make_doc(name)])

    def __call__(self, doc: Doc) -> dict[TokenRange, int]:
        """The group of each occurrence; of overlapping ones, the longest."""
        matches: list[Span] = self._matcher(doc, as_spans=True) if self._groups else []
        return {(span.start, span.end): self._groups[span.label_] for span in filter_spans(matches)}
