import pytest
import spacy
from spacy.util import fix_random_seed

from spacy_coref_rank.training.corpus import Corpus

TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 2,
    "embed_size": 300,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}


@pytest.fixture
def untrained():
    """Makes a pipeline with a tiny encoder: its own, or a shared one that it listens to."""

    def make(listener=False, **options):
        fix_random_seed(0)
        nlp, encoder = spacy.blank("en"), TOK2VEC
        if listener:
            nlp.add_pipe("tok2vec", config={"model": TOK2VEC})
            encoder = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32, "upstream": "*"}
        model = {"encoder": encoder, "mention_encoder": {"width": 48}, "finder": {"width": 32}}
        nlp.add_pipe("coref_ranker", config={"model": model, **options})
        return nlp

    return make


@pytest.fixture
def examples_for(smoke_corpus):
    return lambda nlp, **options: list(Corpus(smoke_corpus / "dev.spacy", **options)(nlp))
