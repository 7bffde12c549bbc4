import json
import runpy
import site
from pathlib import Path

import pytest
import spacy

EXAMPLE = Path(__file__).parents[1] / "examples" / "ray_corpus.py"
# A file each. The second has no clusters at all.
FILES = [
    ["Mara bought a kayak. She loves it.", "Zoë said that she’d lost her keys."],
    ["", "Hi"],
    [f"Omar baked {number} loaves. He sold them to his friends." for number in range(2, 72)],
]


@pytest.fixture
def local_ray(tmp_path, monkeypatch):
    """A Ray instance that talks to nothing but loopback."""
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on Linux too: use 127.0.0.1
    # Even with usage stats off, Ray asks cloud metadata servers where it runs, unless this says.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    monkeypatch.setenv("PYTHONUSERBASE", site.getuserbase())
    monkeypatch.setenv("HOME", str(tmp_path))
    import ray

    ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000)
    yield
    ray.shutdown()


def test_ray_gives_what_one_process_gives(local_ray, tmp_path):
    from pyarrow import parquet

    (tmp_path / "corpus").mkdir()
    for number, texts in enumerate(FILES):
        lines = (json.dumps({"file": number, "text": text}) + "\n" for text in texts)
        (tmp_path / "corpus" / f"{number}.jsonl").write_text("".join(lines))

    runpy.run_path(str(EXAMPLE))["resolve_corpus"](str(tmp_path / "corpus"), str(tmp_path / "out"))

    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker")
    expected = [
        {
            "file": number,
            "text": doc.text,
            "clusters": [
                [{"start_char": span.start_char, "end_char": span.end_char} for span in cluster]
                for cluster in doc._.coref_clusters
            ],
            "resolved": doc._.coref_resolved,
        }
        for number, texts in enumerate(FILES)
        for doc in map(nlp, texts)
    ]
    rows = parquet.read_table(tmp_path / "out").to_pylist()
    assert any(row["clusters"] for row in rows)
    assert sorted(rows, key=lambda row: row["text"]) == sorted(
        expected, key=lambda row: row["text"]
    )
