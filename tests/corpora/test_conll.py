import gzip

import pytest

from spacy_coref_rank.corpora import Report
from spacy_coref_rank.document.annotations import SPEAKERS_KEY, get_info
from spacy_coref_rank.errors import CorefError

ONTONOTES = """\
#begin document (bc/show/00/show_0001); part 002
bc/show/00/show_0001 2 0   Ana NNP (TOP(S(NP*) - - - Mia_Roy (PERSON) (ARG0*) (4)
bc/show/00/show_0001 2 1   fed VBD (VP* feed 01 - Mia_Roy * (V*) -
bc/show/00/show_0001 2 2   her PRP$ (NP* - - - Mia_Roy * (ARG1* (7|(4)
bc/show/00/show_0001 2 3   cat NN *)) - - - Mia_Roy * *) 7)
bc/show/00/show_0001 2 4    /. . *)) - - - Mia_Roy * * -

bc/show/00/show_0001 2 0 -LRB- -LRB- (TOP* - - - - * -
bc/show/00/show_0001 2 1    It PRP *) - - - - * (7)

#end document
"""


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\t \n"),
        lambda text: "\n\n" + text.replace("\n\n", "\n\n \n\n").rstrip(),
        lambda text: "\n".join("\t".join(line.split()) for line in text.splitlines()),
        lambda text: text.replace("#begin document", "# BEGIN Document").replace("#end", "#END"),
    ],
)
def test_ontonotes_however_it_is_saved(read, mentions, resave):
    (doc,) = read("show.V4_GOLD_CONLL", resave(ONTONOTES))
    assert [sentence.text for sentence in doc.sents] == ["Ana fed her cat .", "( It"]
    assert mentions(doc) == [["Ana", "her"], ["her cat", "It"]]
    assert get_info(doc) == {"id": "bc/show/00/show_0001", "part": 2, "genre": "bc"}
    assert [(turn.label_, len(turn)) for turn in doc.spans[SPEAKERS_KEY]] == [("Mia_Roy", 5)]


def test_gzipped_and_concatenated_files(read):
    assert len(read("two.conll.gz", gzip.compress(("\ufeff" + ONTONOTES).encode() * 2))) == 2


@pytest.mark.parametrize("front", ["", "{n}\t", "d\t{n}\t", "d\t0\t{n}\t"])
def test_dialects_with_fewer_columns(read, mentions, front):
    rows = ["her\t(thing-2(person-1-Ana)", "#\t_", "cat\tthing-2)", "Ana\t(person-1-Ana)"]
    (doc,) = read("pets.conll", "\n".join(front.format(n=n) + row for n, row in enumerate(rows)))
    assert mentions(doc) == [["her", "Ana"], ["her # cat"]]
    assert get_info(doc)["id"] == "pets"
    assert SPEAKERS_KEY not in doc.spans


def test_a_word_between_tabs_may_hold_a_space(read, mentions):
    (doc,) = read("a.conll", "0\tNew York\t(1)\n1\tit\t(1)\n")
    assert mentions(doc) == [["New York", "it"]]


def test_a_mention_may_be_in_two_clusters_but_not_twice_in_one(read, mentions):
    report = Report()
    (doc,) = read("a.conll", "0 a (1)|(1)|(2)\n1 b (1)\n2 c (2)", report)
    assert mentions(doc) == [["a", "b"], ["a", "c"]]
    assert report.losses == {"mentions repeated in their cluster, kept once": 1}
    assert (report.documents, report.mentions, report.clusters) == (1, 4, 2)


@pytest.mark.parametrize(
    "text, message",
    [
        ("Ana B-PER\nsang O\n", "line 1: expected coreference brackets.*B-PER"),
        ("Ana NNP B-NP B-PER\n", "line 1: expected a word's number"),
        ("Ana\nsang\n", "line 1: expected columns"),
        ("0 a -\n1 b (3\n2 c -\n", r"line 2: the bracket '\(3' is never closed"),
        ("0 a -\n1 b 3)\n", "line 2: .* never opened"),
        ("0 a -\n1 b\n", "line 2: found 2 columns"),
        ("0\t\t-\n", "line 1: the word .* is empty"),
        ("#begin document (a)\n0 a -\n", "line 1: .*no '#end document'"),
        ("#begin document (a)\n0 a -\n#begin document (b)\n", "line 1: .*no '#end document'"),
        ("d 0 0 [WORD] NN -\n", "line 1: this is a skeleton"),
        ("0 a -\n1 café -\n".encode("latin-1"), "line 2: this is not UTF-8"),
        ("a 0 0 Mara NNP\t(1)\na 0 1 rows VBZ\t-\n", "line 1: .*both tabs and spaces"),
        ("0 Mara\t(1)\n1 rows\t-\n", "line 1: .*both tabs and spaces"),
        ("a\t0\t0\tMara NNP\t(1)\na\t0\t1\trows VBZ\t-\n", "line 1: .*both tabs and spaces"),
        ("a 0 0 Mara NNP\t(1)\na 0 1 rows VBZ -\n", "line 2: found 6 columns"),
        ("\n\n", "there are no documents"),
    ],
)
def test_malformed_files_are_named_with_line_and_cause(read, text, message):
    with pytest.raises(CorefError, match=f"bad.conll[,:] {message}"):
        read("bad.conll", text)
