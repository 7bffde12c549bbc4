"""Running a pipeline on a corpus without showing it the answers."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from tqdm import tqdm

from ..document.annotations import SPEAKERS_KEY
from ..errors import CorefError
from .alignment import copy_speakers


def predict(
    nlp: Language, references: Sequence[Doc], *, gold_tokens: bool = False, speakers: bool = False
) -> list[Example]:
    """Resolve each gold Doc's raw text; or its tokens, and with its speakers, on request."""

    def blank_copy(reference: Doc) -> Doc:
        if gold_tokens:
            words = [token.text for token in reference]
            doc = Doc(nlp.vocab, words, [bool(token.whitespace_) for token in reference])
        else:
            doc = _tokenize(nlp, reference.text)
        if speakers and SPEAKERS_KEY in reference.spans:
            copy_speakers(reference, doc)
        return doc

    predicted = resolve(nlp, map(blank_copy, references), len(references))
    return [Example(doc, reference) for doc, reference in zip(predicted, references, strict=True)]


def resolve(nlp: Language, texts: Iterable[str | Doc], total: int) -> Iterator[Doc]:
    """`nlp.pipe`, with progress shown on a terminal."""
    yield from tqdm(nlp.pipe(texts), total=total, unit="doc", leave=False, disable=None)


def _tokenize(nlp: Language, text: str) -> Doc:
    if len(text) > nlp.max_length:
        raise CorefError(f"A document has {len(text):,} characters, over {nlp.max_length:,}.")
    return nlp.make_doc(text)
