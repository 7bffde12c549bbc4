import pytest

from spacy_coref_rank.corpora import Report
from spacy_coref_rank.document.annotations import SPEAKERS_KEY, get_info
from spacy_coref_rank.errors import CorefError

PARSED = """\
# newdoc id = chat
# global.Entity = GRP-etype
# meta::genre = conversation
# speaker = Mia Roy
1-2 Ana's _ _ _ _ _ _ _ _
1 Ana Ana PROPN NNP Number=Sing 3 nsubj _ Entity=(1-person)
2 's be AUX VBZ _ 3 cop _ _
3 here here ADV RB _ 0 root _ SpaceAfter=No
4 . . PUNCT . _ 3 punct _ _

1 She she PRON PRP _ 2 nsubj _ Entity=(1-person)
2 sings sing VERB VBZ _ 0 root _ _
"""


def bare(*rows):
    """A sentence from `id form misc` rows."""
    return "".join("{} {} _ _ _ _ _ _ _ {}\n".format(*row.split()) for row in rows)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace(" ", "\t").replace("Mia\t", "Mia "),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("Entity", "ENTITY").replace("SpaceAfter=No", "spaceafter=no"),
    ],
)
def test_text_syntax_speakers_and_clusters(read, mentions, resave):
    (doc,) = read("a.conllu", resave(PARSED))
    assert [sentence.text for sentence in doc.sents] == ["Ana's here.", "She sings"]
    assert mentions(doc) == [["Ana", "She"]]
    assert [token.head.i for token in doc] == [2, 2, 2, 2, 5, 5]
    assert (doc[1].lemma_, doc[1].pos_, doc[1].tag_, doc[1].dep_) == ("be", "AUX", "VBZ", "cop")
    assert str(doc[0].morph) == "Number=Sing"
    assert [(turn.label_, turn.text) for turn in doc.spans[SPEAKERS_KEY]] == [
        ("Mia Roy", "Ana's here.")
    ]
    assert get_info(doc) == {"id": "chat", "part": 0, "genre": "conversation"}


def test_heads_that_are_no_tree_leave_the_sentences_alone(read):
    report = Report()
    (doc,) = read("a.conllu", PARSED.replace("_ 3 cop", "_ 2 cop"), report)
    assert not doc.has_annotation("DEP")
    assert len(list(doc.sents)) == 2
    assert "not one tree" in str(report)


def test_what_a_doc_cannot_hold_is_counted(read, mentions):
    report = Report()
    text = bare(
        "0.1 il Entity=(e1--1)",
        "1 parle Entity=(e2[1/2]--1)",
        "2-3 du _",
        "2 de _",
        "3 le Entity=(e2[2/2]--1",
        "4 chat Entity=e2[2/2])",
        "4.1 il Entity=(e1--1",
        "5 noir Entity=e1)|Bridge=e2<e1",
    )
    (doc,) = read("a.conllu", text, report)
    assert mentions(doc) == [["parle de le chat"], ["noir"]]
    assert report.losses == {
        "empty nodes, dropped": 2,
        "mentions of empty nodes only, dropped": 1,
        "discontinuous mentions, widened to cover their gaps": 1,
        "multiword tokens, replaced in the text by their words": 1,
        "bridging and split antecedents, dropped": 1,
    }


def test_the_declared_fields_hold_for_later_documents(read, mentions):
    sentence = bare("1 a Entity=(person-1)", "2 b Entity=(person-2", "3 c Entity=person-2)")
    text = f"# newdoc id = x\n# global.Entity = entity-GRP\n{sentence}\n# newdoc\n{sentence}"
    assert [mentions(doc) for doc in read("a.conllu", text)] == [[["a"], ["b c"]]] * 2


@pytest.mark.parametrize(
    "text, message",
    [
        ("Ana\tB-PER\n", "line 1: expected the 10 columns"),
        (bare("one a _"), "line 1: expected an id"),
        (bare("1 a _", "3 b _"), "line 2: expected word 2"),
        (bare("1-2 ab _", "1 a _"), "line 1: the sentence does not have the words 1-2"),
        (bare("1 a _", "2 b Entity=(e1-x"), "line 2: .* never closed"),
        (bare("1 a Entity=e1)"), "line 1: .* never opened"),
        (bare("1 a Entity=(e1[1/2])"), "line 1: .* no last piece"),
        (bare("1 a Entity=(e1[2/2])"), "line 1: .* no first piece"),
    ],
)
def test_malformed_files_are_named_with_line_and_cause(read, text, message):
    with pytest.raises(CorefError, match=f"bad.conllu, {message}"):
        read("bad.conllu", text)
