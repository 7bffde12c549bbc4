import pytest
import spacy
from typer.testing import CliRunner

from spacy_coref_rank.cli import app
from spacy_coref_rank.corpora import read_corpus
from spacy_coref_rank.document.store import get_clusters


@pytest.fixture(scope="session")
def vocab():
    return spacy.blank("en").vocab


@pytest.fixture
def read(tmp_path, vocab):
    """Read a text as the corpus file `name`."""

    def read(name, text, report=None):
        path = tmp_path / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return list(read_corpus(path, vocab, report=report))

    return read


@pytest.fixture(scope="session")
def mentions():
    """The text of each mention of a Doc, by cluster."""
    return lambda doc: [[span.text for span in cluster] for cluster in get_clusters(doc)]


@pytest.fixture(scope="session")
def coref_rank():
    return lambda *arguments: CliRunner().invoke(app, [str(item) for item in arguments])
