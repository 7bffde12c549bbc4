"""Loading the pipeline that a command runs."""

from typing import Any

import spacy
from spacy.language import Language

from ..errors import CorefError

FACTORY = "coref_ranker"
MAX_CHARACTERS = 5_000_000


def load_pipeline(name: str, *, gpu_id: int = -1, **options: object) -> Language:
    """Load a package, a folder or `blank:xx`, adding the shipped resolver if it has none.

    `options` are set as attributes of the resolver. One that is None keeps the pipeline's value.
    """
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise CorefError(f"Cannot use GPU {gpu_id}: {error}") from error
    nlp = load(name)
    if not _resolver_names(nlp):
        nlp.add_pipe(FACTORY)
    for option, value in options.items():
        if value is not None:
            setattr(get_resolver(nlp), option, value)
    return nlp


def load(name: str, **arguments: Any) -> Language:
    """`spacy.load`, with our limit on length and our kind of error."""
    try:
        nlp = spacy.load(name, **arguments)
    except (OSError, ImportError, ValueError) as error:
        raise CorefError(f"Cannot load the pipeline {name!r}: {error}") from error
    nlp.max_length = MAX_CHARACTERS
    return nlp


def get_resolver(nlp: Language) -> Any:
    """The resolver whose clusters the pipeline ends with."""
    return nlp.get_pipe(_resolver_names(nlp)[-1])


def _resolver_names(nlp: Language) -> list[str]:
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == FACTORY]
