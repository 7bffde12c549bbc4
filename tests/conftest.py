import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder with `corpora/`, `formats/` and `scorer-cases/`."""
    if not os.environ.get("COREF_RANK_DATA"):
        pytest.skip("COREF_RANK_DATA is not set")
    return Path(os.environ["COREF_RANK_DATA"])
