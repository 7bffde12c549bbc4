import json

import pytest

from spacy_coref_rank.corpora import write_corpus
from spacy_coref_rank.document.annotations import set_info
from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.evaluation import winobias
from spacy_coref_rank.evaluation.resampling import paired_test

pytestmark = pytest.mark.usefixtures("stand_in")


@pytest.fixture
def corpus(make_doc, tmp_path):
    texts = {"news": "Ann/1 said she/1 left", "chat": "Ann told Bo/1 <script>x</script> he/1 won"}
    docs = [make_doc(text) for text in texts.values()]
    for doc, genre in zip(docs, texts, strict=True):
        set_info(doc, {"id": f"<{genre}>", "genre": genre})
    write_corpus(docs, tmp_path / "corpus.spacy")
    return tmp_path / "corpus.spacy"


def test_scores_come_with_intervals_genres_and_counts(run, corpus, tmp_path):
    result = run("evaluate", "model", corpus, "--json", "--output", tmp_path / "scores.json")
    scores = json.loads(result.stdout)
    assert scores == json.loads((tmp_path / "scores.json").read_text())
    assert scores["muc"] == {"p": 0.5, "r": 0.5, "f": 0.5, "interval": [0, 1]}
    assert {name: genre["muc"]["f"] for name, genre in scores["genres"].items()} == {
        "chat": 0,
        "news": 1,
    }
    counts = [document["counts"] for document in scores["documents"]]
    assert paired_test(counts, counts[::-1], samples=10).difference == 0


def test_genres_and_confidence_are_printed_on_request(run, corpus):
    assert "news" not in run("evaluate", "model", corpus).stdout
    words = " ".join(run("evaluate", "model", corpus, "--by-genre", "--confidence").stdout.split())
    assert "news 1 100.00" in words
    assert "Expected calibration error 0.250" in words
    assert "0.75 2 50.00 50.00 50.00 0.80 0 0.00" in words


def test_the_report_stands_alone_and_keeps_markup_as_text(run, corpus, tmp_path):
    run("evaluate", "model", corpus, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<chat>" not in page
    assert page.count("src=") == page.count('src="data:image/svg+xml') == 2
    analysis = json.loads((tmp_path / "report.json").read_text())["analysis"]
    assert analysis["errors"]["wrong_link"]["count"] == 1


def test_a_report_needs_neither_probabilities_nor_predictions(run, corpus, stand_in, tmp_path):
    stand_in.remove_pipe("link_pronouns_to_first_noun")
    result = run("evaluate", "model", corpus, "--report", tmp_path / "report.html", "--confidence")
    assert "no link a probability" in result.stderr
    assert "no link a probability" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_corpus_without_clusters_is_refused(run, make_doc, tmp_path):
    write_corpus([make_doc("Hello there")], tmp_path / "bare.spacy")
    assert "no clusters" in run("evaluate", "model", tmp_path / "bare.spacy").stderr


def test_skipped_files_are_counted(run, corpus, tmp_path):
    assert not run("evaluate", "model", tmp_path).stderr
    (tmp_path / "more.conll.txt").touch()
    assert "other files in the folder, skipped: 1" in run("evaluate", "model", tmp_path).stderr


def test_partial_labels_are_scored_with_a_note(run, make_doc, tmp_path):
    doc = make_doc("Ann/1 said she/1 left")
    set_info(doc, {"partial": True})
    write_corpus([doc], tmp_path / "a.spacy")
    result = run("evaluate", "model", tmp_path / "a.spacy", "--json")
    assert "1 of 1 documents are only partly labelled" in result.stderr
    assert json.loads(result.stdout)["conll"]["f"] == 1


def test_a_parser_that_cannot_be_loaded_is_named(run, corpus, tmp_path):
    result = run(
        "evaluate", "model", corpus, "--report", tmp_path / "a.html", "--parser", "blank:zz"
    )
    assert "Cannot load the pipeline 'blank:zz'" in result.stderr


@pytest.fixture
def gap_file(tmp_path):
    rows = [
        "ID,Text,Pronoun,Pronoun-offset,A,A-offset,A-coref,B,B-offset,B-coref,URL",
        "inside,Ann Lee met Jo and she won,she,19,Ann Lee,0,TRUE,Jo,12,FALSE,",
        "around,The Duke met Al and he won,he,20,Duke,4,TRUE,Al,13,FALSE,",
        "wrong,Bo met Al and he won,he,14,Bo,0,FALSE,Al,7,TRUE,",
        "unlinked,Bo met Al and his dog,his,14,Bo,0,TRUE,Al,7,FALSE,",
    ]
    (tmp_path / "gap.tsv").write_text("\n".join(rows).replace(",", "\t"))
    return tmp_path / "gap.tsv"


def test_gap_links_names_that_nest_with_a_mention(run, gap_file):
    scores = json.loads(run("evaluate", "model", gap_file, "--json").stdout)
    assert (scores["overall"]["p"], scores["overall"]["r"]) == pytest.approx((2 / 3, 1 / 2))
    assert (scores["feminine"]["f"], scores["masculine"]["f"]) == pytest.approx((1, 0.4))
    assert "2.500" in run("evaluate", "model", gap_file).stdout


def test_gap_refuses_options_that_it_would_ignore(run, gap_file):
    assert "take only" in run("evaluate", "model", gap_file, "--speakers").stderr


@pytest.fixture
def winobias_folder(tmp_path):
    for split in "dev", "test":
        for stance, pronoun in ("pro", "he"), ("anti", "they"):
            rows = ["The (1", "cook 1)", "did -", "n't -", "say -", f"{pronoun} (1)", ". -"]
            lines = [f"#begin document (nw/{stance}//0); part 000"]
            lines += [f"{i} {row}" for i, row in enumerate(rows)] + ["#end document"]
            name = f"{split}_type1_{stance}_stereotype.v4_auto_conll"
            (tmp_path / name).write_text("\n".join(lines))
    return tmp_path


def test_winobias_compares_twins_as_natural_text(run, winobias_folder, stand_in):
    texts, tokenize = [], stand_in.tokenizer
    stand_in.tokenizer = lambda text: texts.append(text) or tokenize(text)
    result = run("evaluate", "model", winobias_folder, "--split", "dev", "--json")
    scores = json.loads(result.stdout)["type1"]
    assert texts == ["The cook didn't say he.", "The cook didn't say they."]
    assert scores["f"] == scores["accuracy"] == {"pro": 1, "anti": 0, "gap": 1, "interval": [1, 1]}


def test_winobias_takes_one_split_with_both_stances(run, winobias_folder):
    files = sorted(winobias_folder.glob("dev*"))
    assert "type1 CoNLL F1" in run("evaluate", "model", *files).stdout
    assert "both its pro and its anti" in run("evaluate", "model", files[0]).stderr
    assert "--split dev" in run("evaluate", "model", winobias_folder).stderr


def test_winobias_drops_nothing_in_silence(run, winobias_folder, corpus, gap_file):
    def stderr(*paths):
        return run("evaluate", "model", winobias_folder, *paths, "--split", "dev").stderr

    assert "other files in the folder, skipped: 2" in stderr()
    copy = winobias_folder / "copy"
    copy.mkdir()
    for other in corpus, gap_file, copy, copy / "missing.spacy":
        assert f"{other} is not WinoBias" in stderr(other)
    (copy / "dev_type1_pro_stereotype.conll").touch()
    assert "the same part of WinoBias" in stderr(copy)


@pytest.mark.parametrize(
    ("after", "end", "accuracy", "exact"),
    [("'s", 2, 1, True), ("'s", 3, 1, False), ("'s", 4, 0, False), ("is", 3, 0, False)],
)
def test_winobias_accuracy_alone_allows_a_possessive(
    stand_in, monkeypatch, tmp_path, after, end, accuracy, exact
):
    def resolve(nlp, texts, total):
        for doc in map(nlp.make_doc, texts):
            set_clusters(doc, [[(0, end), (4, 5)]])
            yield doc

    monkeypatch.setattr(winobias, "resolve", resolve)
    file = tmp_path / "a.conll"
    file.write_text(f"The (1\ncook 1)\n{after} -\nfood -\nhe (1)\n")
    scores = winobias.score_winobias(stand_in, {"type1": {"pro": file, "anti": file}})["type1"]
    assert scores["accuracy"]["pro"] == accuracy
    assert (scores["f"]["pro"] == 1) == exact
