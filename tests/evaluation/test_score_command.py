import json

import pytest

from spacy_coref_rank.corpora import write_corpus
from spacy_coref_rank.document.annotations import set_info

MARA = {"sentences": [["Mara", "rows"], ["She", "wins"]], "clusters": [[[0, 0], [2, 2]]]}
TOM = {"sentences": [["Tom", "said", "he", "won"]], "clusters": [[[0, 0], [2, 2]]]}


def jsonlines(path, *documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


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


@pytest.mark.parametrize(
    ("predicted", "f"), [([[[1, 1], [3, 3]]], 0), ([], 0), (MARA["clusters"], 1)]
)
def test_a_response_is_its_predicted_clusters(run, tmp_path, predicted, f):
    both = jsonlines(tmp_path / "both.jsonl", MARA | {"predicted_clusters": predicted})
    bare = {"sentences": MARA["sentences"], "predicted_clusters": predicted}
    for response in both, jsonlines(tmp_path / "bare.jsonl", bare):
        assert json.loads(run("score", both, response, "--json").stdout)["conll"]["f"] == f


@pytest.mark.parametrize("step", [1, -1])
def test_gold_does_not_stand_in_for_a_missing_prediction(run, tmp_path, step):
    file = jsonlines(tmp_path / "a.jsonl", *[MARA | {"predicted_clusters": []}, TOM][::step])
    assert "a.jsonl, line 2: either every document" in run("score", file, file).stderr


def test_documents_without_ids_are_matched_in_order(run, tmp_path):
    key = jsonlines(tmp_path / "key.jsonl", MARA, TOM)
    assert "100.00" in run("score", key, jsonlines(tmp_path / "same.jsonl", MARA, TOM)).stdout
    assert "lacks 2" in run("score", key, jsonlines(tmp_path / "other.jsonl", TOM, MARA)).stderr


def test_skipped_files_are_counted_for_each_side(run, tmp_path):
    for name in "a.jsonl", "b.jsonl.txt":
        jsonlines(tmp_path / name, MARA)
    result = run("score", tmp_path, tmp_path)
    assert result.stderr == f"{tmp_path}: other files in the folder, skipped: 1\n" * 2
