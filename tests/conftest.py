import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings
from typer.testing import CliRunner

from spacy_coref_rank import clusters
from spacy_coref_rank.cli import app

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder with `corpora/`, `formats/` and `scorer-cases/`."""
    if not os.environ.get("COREF_RANK_DATA"):
        pytest.skip("COREF_RANK_DATA is not set")
    return Path(os.environ["COREF_RANK_DATA"])


@pytest.fixture(scope="session")
def shipped():
    """The pipeline that a new user makes. Tests must not change it."""
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker")
    return nlp


@pytest.fixture
def configured(shipped):
    """Makes a pipeline with the shipped weights and other options, without loading them again."""

    def make(nlp=None, **options):
        nlp = nlp or spacy.blank("en")
        pipe, loaded = (
            nlp.add_pipe("coref_ranker", config=options),
            shipped.get_pipe("coref_ranker"),
        )
        loaded.ensure_weights()
        pipe.model, pipe.cfg = loaded.model, loaded.cfg
        return nlp

    return make


@pytest.fixture(scope="session")
def texts_of():
    """Gives a Doc's clusters as lists of strings, with white space made plain."""
    return lambda doc: [
        [" ".join(mention.text.split()) for mention in cluster] for cluster in clusters(doc)
    ]


@pytest.fixture(scope="session")
def smoke_corpus(tmp_path_factory):
    """A folder with train.spacy, dev.spacy and test.spacy."""
    folder = tmp_path_factory.mktemp("smoke")
    result = CliRunner().invoke(app, ["prepare", "gum", str(ROOT / "assets/smoke"), str(folder)])
    assert result.exit_code == 0, result.output
    return folder
