import conllu as independent_parser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_coref_rank.corpora import Report, conll, conllu, jsonlines, read_corpus, write_corpus
from spacy_coref_rank.document.annotations import SPEAKERS_KEY, get_info, set_info
from spacy_coref_rank.document.store import get_clusters, set_clusters

WRITERS = {"conll": conll.write, "conllu": conllu.write, "jsonlines": jsonlines.write}
WORDS = ["Ana", "#", "_", "-", "(", ")", "|", "(1)", "7", "é", "现", '"', "a=b", "#end"]


def cross(a, b):
    return a[0] < b[0] < a[1] < b[1]


@st.composite
def documents(draw):
    rows = st.tuples(st.sampled_from(WORDS), st.booleans(), st.sampled_from(["", "Mia", "Raj"]))
    words, starts, speakers = zip(*draw(st.lists(rows, min_size=1, max_size=12)), strict=True)
    ranges = st.sets(st.integers(0, len(words)), min_size=2, max_size=2).map(sorted).map(tuple)
    cluster = st.sets(ranges, min_size=1, max_size=4).filter(
        lambda mentions: not any(cross(a, b) for a in mentions for b in mentions)
    )
    return words, [True, *starts[1:]], speakers, draw(st.lists(cluster, max_size=4))


def describe(doc):
    return (
        get_info(doc),
        [[token.text for token in sentence] for sentence in doc.sents],
        [(token.i, turn.label_) for turn in doc.spans.get(SPEAKERS_KEY, []) for token in turn],
        [[(span.start, span.end) for span in cluster] for cluster in get_clusters(doc)],
    )


@pytest.mark.parametrize("format", [*WRITERS, "spacy", "conll.gz"])
@given(document=documents(), part=st.integers(0, 2))
def test_documents_survive(tmp_path_factory, vocab, format, document, part):
    words, starts, speakers, clusters = document
    doc = Doc(vocab, words=words, sent_starts=starts)
    doc.spans[SPEAKERS_KEY] = [Span(doc, i, i + 1, name) for i, name in enumerate(speakers) if name]
    set_clusters(doc, clusters)
    set_info(doc, {"id": "nw/paper_0001", "part": part, "genre": "nw"})
    path = tmp_path_factory.getbasetemp() / f"round-trip.{format}"
    write_corpus([doc, doc], path)
    assert [describe(copy) for copy in read_corpus(path, vocab)] == [describe(doc)] * 2


@pytest.mark.parametrize("format", WRITERS)
def test_any_doc_can_be_written(vocab, read, mentions, format):
    doc = Doc(vocab, words=["\n", "Ana", "\n\n", "Roy", "sang", "\t", "She", "left"])
    set_clusters(doc, [[(0, 4), (5, 7)], [(2, 3)]], prefix="mine")
    report = Report()
    docs = [doc, Doc(vocab), Doc(vocab, words=["\n"]), doc]
    copies = read(f"a.{format}", "".join(WRITERS[format](docs, prefix="mine", report=report)))
    assert [get_info(copy)["id"] for copy in copies] == ["doc1", "doc2", "doc3", "doc4"]
    assert [copy.text.strip() for copy in copies[:2]] == ["Ana Roy sang She left", ""]
    assert mentions(copies[3]) == [["Ana Roy", "She"]]
    assert report.losses == {"mentions of white space only, dropped": 2}


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_crossing_mentions_of_one_cluster_are_counted_not_garbled(vocab, read, mentions, format):
    doc = Doc(vocab, words=list("abcde"))
    set_clusters(doc, [[(0, 3), (1, 4), (4, 5)]])
    report = Report()
    (copy,) = read(f"a.{format}", "".join(WRITERS[format]([doc], report=report)))
    assert mentions(copy) == [["a b c", "e"]]
    assert report.losses == {"mentions that cross another of their cluster, dropped": 1}


def test_conllu_has_the_text_the_parse_and_mention_heads(vocab):
    doc = Doc(
        vocab,
        words=["The", "\n", "cat", "sat", "."],
        spaces=[False, False, True, False, False],
        heads=[1, 2, 3, 3, 3],
        deps=["det", "dep", "nsubj", "ROOT", "punct"],
    )
    set_clusters(doc, [[(0, 3)]])
    first, second = independent_parser.parse("".join(conllu.write([doc, doc])))
    assert first.metadata["text"] == "The cat sat."
    assert [word["head"] for word in first] == [2, 3, 0, 3]
    assert [word["misc"]["Entity"] for word in first[:2]] == ["(e1--2", "e1)"]
    assert second[0]["misc"]["Entity"] == "(e2--2"
