import pytest
import spacy
from typer.testing import CliRunner

from spacy_coref_rank.cli import app
from spacy_coref_rank.corpora import everyday, gap, read_corpus
from spacy_coref_rank.document.annotations import MENTIONS_KEY, get_info
from spacy_coref_rank.errors import CorefError

GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    'x-1\t"Ana  met Mia. She sang.\tShe\t15\tAna\t1\tFALSE\tMia\t10\tTRUE\t-\n'
)


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def gum_file(*entities):
    rows = enumerate(zip(["Ana", "she", "cats"], entities, strict=True), start=1)
    return "".join(f"{n} {word} _ _ _ _ _ _ _ {misc}\n" for n, (word, misc) in rows)


@pytest.fixture
def prepare(tmp_path, coref_rank, vocab):
    """Prepare `tmp_path` as a corpus, for the command's output and the training Docs."""

    def prepare(corpus, *options):
        result = coref_rank("prepare", corpus, tmp_path, tmp_path / "out", *options)
        assert result.exit_code == 0, result.output
        return result.output, list(read_corpus(tmp_path / "out" / "train.spacy", vocab))

    return prepare


@pytest.fixture
def gum_names(tmp_path):
    splits = {"dev": ["whow_a"], "test": ["bio_b"], "train": ["bio_c", "fiction_d", "reddit_e"]}
    lines = ["## test2", "  * GENTLE_poetry_absent"]
    for split, names in splits.items():
        lines += [f"## {split}", *(f"  * GUM_{name}" for name in names)]
    save(tmp_path / "splits.md", "\n".join(lines))
    files = [f"GUM_{name}.conllu" for names in splits.values() for name in names]
    for name in files:
        save(tmp_path / "coref/ontogum/conllu" / name, gum_file("Entity=(1)", "Entity=(1)", "_"))
    return files


@pytest.mark.usefixtures("gum_names")
def test_gum_trains_on_commercial_genres_unless_asked(prepare):
    output, docs = prepare("gum")
    assert [get_info(doc)["genre"] for doc in docs] == ["bio"]
    assert "non-commercial licence, skipped: 1" in output
    assert "masked, skipped: 1" in output
    assert "dev.spacy: 1 documents" in output
    _, docs = prepare("gum", "--non-commercial")
    assert [get_info(doc)["genre"] for doc in docs] == ["bio", "fiction"]


def test_gum_adds_its_own_mentions_to_ontogum_clusters(tmp_path, gum_names, prepare, mentions):
    for name in gum_names:
        text = gum_file("Entity=(1-person)", "_", "Entity=(2-animal)")
        save(tmp_path / "dep" / name, text)
    _, (doc,) = prepare("gum")
    assert mentions(doc) == [["Ana", "she"]]
    typed = [(span.text, span.label_) for span in doc.spans[MENTIONS_KEY]]
    assert typed == [("Ana", "person"), ("cats", "animal")]


@pytest.mark.usefixtures("gum_names")
def test_a_bad_split_leaves_no_other(tmp_path, coref_rank):
    (tmp_path / "coref/ontogum/conllu/GUM_bio_b.conllu").unlink()
    result = coref_rank("prepare", "gum", tmp_path, tmp_path / "out")
    assert result.exit_code == 1
    assert "GUM_bio_b" in result.output
    assert not list((tmp_path / "out").iterdir())


def test_litbank_follows_the_fold(tmp_path, prepare, mentions):
    for split in "train", "dev", "test":
        save(tmp_path / "lists" / "3" / f"{split}.ids", f"{split}_brat.tsv\n")
        save(tmp_path / "coref/conll" / f"{split}_brat.conll", f"d\t0\t0\t{split}\t_\t(0)\n")
    _, (doc,) = prepare("litbank", "--fold", 3, "--folds", tmp_path / "lists")
    assert mentions(doc) == [["train"]]
    assert get_info(doc)["partial"]


def test_genres_are_for_training_only_and_count_what_they_lose(tmp_path, prepare, mentions):
    save(tmp_path / "train" / "a.txt", "# news\n[Ana|1] [sa]ng.\n[She|1] left.\n")
    output, (doc,) = prepare("genres")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["train.spacy"]
    assert [sentence.text for sentence in doc.sents] == ["Ana sang.", "She left."]
    assert mentions(doc) == [["Ana", "She"]]
    assert "do not align with tokens, dropped: 1" in output


def test_gap_links_the_pronoun_to_its_name(tmp_path, prepare, mentions):
    for name in "development", "validation", "test":
        save(tmp_path / f"gap-{name}.tsv", GAP)
    _, (doc,) = prepare("gap")
    assert mentions(doc) == [["Ana"], ["Mia", "She"]]
    assert get_info(doc)["partial"]
    assert list(gap.read_rows(tmp_path / "gap-test.tsv")) == [
        ("x-1", '"Ana  met Mia. She sang.', (15, 18), (1, 4), (10, 13), False, True)
    ]


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("A-offset", "Offset", "line 1: .* missing a-offset"),
        ("\t15\t", "\t14\t", "line 2: the text does not have 'She' at offset 14"),
        (GAP, "", "there are no GAP rows"),
        ("FALSE", "maybe", "line 2: a-coref must be TRUE or FALSE"),
        ("\tTRUE\t-", "", "line 2: expected 11 columns"),
    ],
)
def test_malformed_gap_rows(tmp_path, old, new, message):
    save(tmp_path / "gap.tsv", GAP.replace(old, new))
    with pytest.raises(CorefError, match=message):
        list(gap.read_rows(tmp_path / "gap.tsv"))


def test_ontonotes_in_the_shared_tasks_layout(tmp_path):
    for split in ("train", "development", "test"):
        folder = tmp_path / "data" / split / "data/english/annotations/nw/wsj/00"
        folder.mkdir(parents=True)
        words = [("Ana", "(0)"), ("hurt", "-"), ("herself", "(0)")]
        rows = [
            f"nw/wsj/00/{split} 0 {n} {word} NN * - - - Bo * {label}"
            for n, (word, label) in enumerate(words)
        ]
        lines = [f"#begin document (nw/wsj/00/{split}); part 000", *rows, "", "#end document"]
        (folder / "wsj_0001.v4_gold_conll").write_text("\n".join(lines))
    arguments = ["prepare", "ontonotes", str(tmp_path / "data"), str(tmp_path / "out")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    (doc,) = read_corpus(tmp_path / "out/dev.spacy", spacy.Vocab())
    assert get_info(doc) == {"id": "nw/wsj/00/development", "part": 0, "genre": "nw"}
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Ana", "herself"]


def test_everyday_texts(tmp_path):
    marked = "\ufeff# pets\r\n\r\n[Ana|1] fed [[her|1]\r\ncat].\r\n\r\n\r\n[It|1] rained."
    (tmp_path / "dev.txt").write_text(marked, encoding="utf-8", newline="")
    first, second = everyday.read_texts(tmp_path / "dev.txt")
    assert first == ("pets", "Ana fed her\ncat.", [[(0, 3), (8, 11)], [(8, 15)]])
    assert second.text == "It rained."
    for broken in ("Hi.\n\nA\n[cat.", "Hi.\n\nA\ncat]."):
        (tmp_path / "dev.txt").write_text(broken)
        with pytest.raises(CorefError, match="dev.txt, line 4: a bracket"):
            list(everyday.read_texts(tmp_path / "dev.txt"))
