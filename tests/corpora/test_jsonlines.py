import json

import pytest

from spacy_coref_rank.document.annotations import SPEAKERS_KEY, get_info
from spacy_coref_rank.errors import CorefError

WORDS = {
    "doc_key": "nw/paper_0007_1",
    "sentences": [["Anouk", "sang"], ["She", "left"]],
    "speakers": [["Mia", "Mia"], ["-", "-"]],
    "clusters": [[[2, 2], [0, 0]]],
}
PIECES = {
    "doc_key": "nw/paper_0007_1",
    "sentences": [["[CLS]", "An", "##ouk", "sang", "She", "left", "[SEP]"]],
    "speakers": [["[SPL]", "Mia", "Mia", "Mia", "-", "-", "[SPL]"]],
    "subtoken_map": [0, 0, 0, 1, 2, 3, 3],
    "sentence_map": [0, 0, 0, 0, 1, 1, 1],
    "clusters": [[[1, 2], [4, 4]]],
}
UNCASED_PIECES = PIECES | {
    "sentences": [["<s>", "▁an", "ouk", "▁sang", "▁she", "▁left", "</s>"]],
    "tokens": ["Anouk", "sang", "She", "left"],
}


@pytest.mark.parametrize("fields", [WORDS, PIECES, UNCASED_PIECES])
def test_words_and_pieces_give_the_same_doc(read, mentions, fields):
    (doc,) = read("a.jsonlines", f"\ufeff\r\n{json.dumps(fields)}\r\n\r\n")
    assert [sentence.text for sentence in doc.sents] == ["Anouk sang", "She left"]
    assert mentions(doc) == [["Anouk", "She"]]
    assert [(turn.label_, turn.text) for turn in doc.spans[SPEAKERS_KEY]] == [("Mia", "Anouk sang")]
    assert get_info(doc) == {"id": "nw/paper_0007", "part": 1, "genre": "nw"}


@pytest.mark.parametrize(
    "value, message",
    [
        ([WORDS], "expected a JSON object"),
        ({"text": "Hi"}, "the document has no 'sentences'"),
        (WORDS | {"sentences": ["Anouk sang"]}, "'sentences' must be a list of lists"),
        (WORDS | {"sentences": [["a", None]]}, "'sentences' must hold words"),
        (WORDS | {"sentences": [["a", " "]]}, "'sentences' must hold words"),
        (WORDS | {"sentences": [["a", "\ud83d"], ["b", "c"]]}, "the escape .*ud83d. is only half"),
        (WORDS | {"doc_key": "\udc00"}, "the escape .*udc00. is only half"),
        (WORDS | {"speakers": [["Mia"]]}, "'speakers' has 1 entries"),
        (WORDS | {"clusters": [[[0, 4]]]}, r"the mention \[0, 4\] is not"),
        (WORDS | {"clusters": [[[-1, 0]]]}, r"the mention \[-1, 0\] is not"),
        (WORDS | {"clusters": [[0, 1]]}, "a mention must be two whole numbers"),
        (PIECES | {"subtoken_map": [0, 1]}, "'subtoken_map' must have a whole number for each"),
        (PIECES | {"subtoken_map": [0, 1, 0, 1, 2, 3, 3]}, "'subtoken_map' must count upwards"),
        (PIECES | {"tokens": ["Anouk"]}, "'tokens' must have a word for each"),
    ],
)
def test_malformed_documents_are_named_with_line_and_cause(read, value, message):
    with pytest.raises(CorefError, match=f"bad.jsonl, line 2: {message}"):
        read("bad.jsonl", f"{json.dumps(WORDS)}\n{json.dumps(value)}\n")


def test_a_line_cut_short(read):
    with pytest.raises(CorefError, match="line 1: expected a whole JSON object"):
        read("bad.jsonl", json.dumps(WORDS)[:-5])
