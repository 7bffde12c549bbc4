"""A labelled text in plain lists, which are easy to cut and to rewrite."""

from dataclasses import dataclass
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..document.annotations import SPEAKERS_KEY, DocumentInfo, get_info, set_info
from ..document.store import TokenRange
from ..evaluation.alignment import copy_speakers
from .labels import Labels
from .twins import TWIN_KEY


@dataclass
class Sample:
    words: list[str]
    spaces: list[bool]
    sentence_starts: list[bool]
    speakers: list[str]  # "" if unknown
    labels: Labels
    info: DocumentInfo
    twin: list[str] | None = None  # other words that should get the same links

    @classmethod
    def read(cls, doc: Doc, prefix: str) -> "Sample":
        speakers = [""] * len(doc)
        for span in doc.spans.get(SPEAKERS_KEY, ()):
            speakers[span.start : span.end] = [span.label_] * len(span)
        return cls(
            [token.text for token in doc],
            [bool(token.whitespace_) for token in doc],
            [bool(token.is_sent_start) for token in doc],
            speakers,
            Labels.read(doc, prefix),
            get_info(doc),
        )

    def __len__(self) -> int:
        return len(self.words)

    def cut(self, start: int, end: int) -> "Sample":
        def move(span: TokenRange) -> TokenRange | None:
            return (
                (span[0] - start, span[1] - start) if start <= span[0] and span[1] <= end else None
            )

        part = slice(start, end)
        return Sample(
            self.words[part],
            self.spaces[part],
            self.sentence_starts[part],
            self.speakers[part],
            self.labels.moved(move),
            self.info,
        )

    def to_example(self, nlp: Language, *, gold_tokens: bool) -> Example:
        def tokenized() -> Doc:
            return Doc(nlp.vocab, self.words, self.spaces, sent_starts=list(self.sentence_starts))

        reference = tokenized()
        predicted = tokenized() if gold_tokens else nlp.make_doc("".join(self._texts()))
        set_info(reference, self.info)
        set_info(predicted, self.info)
        self.labels.write(reference)
        if self.twin:
            reference.user_data[TWIN_KEY] = self.twin
        if any(self.speakers):
            reference.spans[SPEAKERS_KEY] = self._turns(reference)
            copy_speakers(reference, predicted)
        return Example(predicted, reference)

    def _texts(self) -> list[str]:
        return [word + " " * space for word, space in zip(self.words, self.spaces, strict=True)]

    def _turns(self, doc: Doc) -> list[Span]:
        turns, start = [], 0
        for speaker, run in groupby(self.speakers):
            end = start + len(list(run))
            if speaker:
                turns.append(Span(doc, start, end, speaker))
            start = end
        return turns
