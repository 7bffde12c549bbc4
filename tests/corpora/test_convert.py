import gzip

import pytest
from spacy.tokens import Doc, DocBin

from spacy_coref_rank.corpora import Report, read_corpus
from spacy_coref_rank.document.annotations import get_info
from spacy_coref_rank.errors import CorefError

GOOD = "0 Ana (1)\n1 sang -\n\n0 She (1)\n"


def test_convert_reports_what_it_wrote(tmp_path, coref_rank, vocab, mentions):
    (tmp_path / "in.txt").write_text(GOOD)
    output = tmp_path / "new" / "out.bin"
    options = "--from", "CoNLL", "--to", "spacy", "--lang", "ja"
    result = coref_rank("convert", tmp_path / "in.txt", output, *options)
    assert "1 documents, 3 tokens, 2 mentions in 1 clusters" in result.output
    (doc,) = read_corpus(output, vocab, format="spacy")
    assert mentions(doc) == [["Ana", "She"]]


@pytest.mark.parametrize("name", ["out.spacy", "out.conllu"])
def test_a_bad_file_leaves_no_output(tmp_path, coref_rank, name):
    (tmp_path / "a.conll").write_text(GOOD)
    (tmp_path / "b.conll").write_text("0 Ana (1\n")
    result = coref_rank("convert", tmp_path, tmp_path / name)
    assert result.exit_code == 1
    assert "b.conll, line 1" in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.conll", "b.conll"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("missing.conll out.spacy", "no such file"),
        ("a.txt out.spacy", "the name does not show a format"),
        ("a.conll out.txt", "the name does not show a format"),
        ("a.conll .", "is a folder"),
        ("a.conll a.conll", "would be read as input"),
        (". a.conll", "would be read as input"),
        ("a.spacy out.conll", "not a DocBin"),
        ("a.conll.gz out.conll", "not a complete gzip file"),
        ("a.v4_gold_skel out.spacy", "skeleton2conll"),
        (". out.spacy --from conllu", "no files in this folder are named as conllu"),
        ("a.conll out.spacy --lang klingon", "no language 'klingon'"),
    ],
)
def test_mistakes_are_explained(tmp_path, monkeypatch, coref_rank, arguments, message):
    monkeypatch.chdir(tmp_path)
    for name in "a.conll", "a.txt", "a.spacy", "a.conll.gz", "a.v4_gold_skel":
        (tmp_path / name).write_text(GOOD)
    result = coref_rank("convert", *arguments.split())
    assert result.exit_code == 1
    assert message in result.output


def test_an_ontonotes_tree_gives_each_document_once(tmp_path, vocab):
    names = (
        "nw/a.v4_auto_conll nw/a.v4_gold_conll nw/a.v4_gold_skel bc/b.v9_auto_conll nw/._a.conll"
    )
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"#begin document ({name}); part 000\n{GOOD}#end document\n")
    report = Report()
    docs = list(read_corpus(tmp_path, vocab, report=report))
    assert [get_info(doc)["id"] for doc in docs] == ["bc/b.v9_auto_conll", "nw/a.v4_gold_conll"]
    assert report.losses == {
        "other files in the folder, skipped": 1,
        "further editions of OntoNotes files, skipped": 1,
    }


@pytest.mark.parametrize("gold, auto", [(".gz", ".gz"), (".gz", ""), ("", ".gz")])
def test_gzipped_editions_are_editions(tmp_path, vocab, gold, auto):
    for edition, suffix in ("gold", gold), ("auto", auto):
        data = f"#begin document ({edition})\n{GOOD}#end document\n".encode()
        path = tmp_path / f"a.v4_{edition}_conll{suffix}"
        path.write_bytes(gzip.compress(data) if suffix else data)
    assert [get_info(doc)["id"] for doc in read_corpus(tmp_path, vocab)] == ["gold"]


def test_links_that_are_not_read_are_counted(tmp_path, vocab):
    tree, elsewhere = tmp_path / "tree", tmp_path / "elsewhere"
    tree.mkdir()
    elsewhere.mkdir()
    (elsewhere / "a.conll").write_text(GOOD)
    for name, target in ("bc", elsewhere), ("loop", tree), ("b.conll", tmp_path / "missing"):
        (tree / name).symlink_to(target)
    with pytest.raises(CorefError, match="links to folders are not followed"):
        list(read_corpus(tree, vocab))
    (tree / "a.conll").symlink_to(elsewhere / "a.conll")
    report = Report()
    assert len(list(read_corpus(tree, vocab, report=report))) == 1
    assert report.losses == {"links to folders or to nothing, skipped": 3}


def test_a_docbin_keeps_its_user_data(tmp_path, coref_rank, vocab):
    doc = Doc(vocab, ["Ana"], user_data={"source": "radio", ("._.", "age", 0, None): 7})
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "a.spacy")
    coref_rank("convert", tmp_path / "a.spacy", tmp_path / "b.spacy")
    (copy,) = read_corpus(tmp_path / "b.spacy", vocab)
    assert copy.user_data == doc.user_data


@pytest.mark.parametrize(
    "name, documents, count",
    [
        ("corefud-discontinuous.conllu", 1, 5),
        ("corefud-empty-nodes.conllu", 1, 5),
        ("democrat-fr.jsonlines", 3, 1462),
        ("gum-named-ids.conll", 1, 227),
        ("mmc-zh.jsonlines", 5, 170),
        ("ontogum-3-columns.conll", 1, 102),
    ],
)
def test_public_dialects(public_data, vocab, mentions, name, documents, count):
    docs = list(read_corpus(public_data / "formats" / name, vocab))
    assert len(docs) == documents
    assert sum(len(cluster) for doc in docs for cluster in mentions(doc)) == count


@pytest.mark.parametrize(
    "one, other",
    [
        ("formats/gum-named-ids.conll", "corpora/gum/dep/GUM_bio_byron.conllu"),
        ("formats/mmc-zh.jsonlines", "corpora/mmc/dev.chinese.v4_gold_conll"),
    ],
)
def test_two_public_editions_of_a_document_agree(public_data, vocab, one, other):
    def content(name):
        doc = next(read_corpus(public_data / name, vocab))
        clusters = [group for key, group in doc.spans.items() if key.startswith("coref_clusters")]
        return [token.text for token in doc], [[(s.start, s.end) for s in c] for c in clusters]

    assert content(one) == content(other)
