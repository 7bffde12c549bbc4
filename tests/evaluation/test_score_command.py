import json

import pytest

from spacy_coref_rank.corpora import write_corpus
from spacy_coref_rank.document.annotations import set_info


@pytest.fixture
def score(run, make_doc, tmp_path):
    def write(name, documents):
        docs = [make_doc(text) for _, text in documents]
        for doc, (part, _) in zip(docs, documents, strict=True):
            set_info(doc, {"id": "story", "part": part})
        write_corpus(docs, tmp_path / name)
        return tmp_path / name

    def invoke(key, response, *options):
        return run("score", write("key.conll", key), write("response.spacy", response), *options)

    return invoke


def test_every_case_of_the_reference_scorer_agrees(run, public_data):
    folder = public_data / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 36
    for response, case in cases.items():
        result = run("score", folder / case.pop("key"), folder / response, "--json")
        assert result.exit_code == 0, result.output
        for metric, percent in case.items():
            expected = {part: value / 100 for part, value in percent.items()}
            found = json.loads(result.stdout)[metric]
            assert found == pytest.approx(expected, abs=0.0002), (response, metric)


def test_singletons_count_unless_dropped(score):
    files = [(0, "Ann/1 she/1 Bo/2")], [(0, "Ann/1 she/1 Bo")]
    assert json.loads(score(*files, "--json").stdout)["ceafe"]["r"] == 0.5
    assert json.loads(score(*files, "--json", "--no-singletons").stdout)["ceafe"]["r"] == 1


@pytest.mark.parametrize("text", ["Ann/1 ca n't/2 she/1", "_/1 _ _/2 _/1", "Ann/1 c a n't/2 she/1"])
def test_order_spelling_and_tokens_may_differ(score, text):
    result = score([(0, "Ann/1 ca n't/2 she/1"), (1, "Bo/1 he/1")], [(1, "Bo/1 he/1"), (0, text)])
    assert result.stdout.split()[-4:] == ["CoNLL", "100.00", "100.00", "100.00"]


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([(0, "a b")], "The response lacks 1 of 2 documents: story (part 1)."),
        ([(0, "a b"), (1, "c"), (2, "d")], "The key lacks 1 of 3 documents: story (part 2)."),
        ([(0, "a b"), (0, "a b")], "has document story (part 0) twice"),
        ([(0, "a"), (1, "c")], "2 tokens in the key and 1 in the response"),
    ],
)
def test_a_mismatch_is_named(score, response, message):
    result = score([(0, "a b"), (1, "c")], response)
    assert result.exit_code == 1
    assert message in result.stderr
