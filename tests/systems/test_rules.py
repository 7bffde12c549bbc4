"""The rule-based mentions and Hobbs' algorithm, through a resolver that needs no training."""

import pytest
import spacy
from spacy.tokens import Doc

from spacy_coref_rank import clusters

HOBBS = {
    "model": {"@architectures": "spacy_coref_rank.Hobbs.v1"},
    "decoder": {"@misc": "spacy_coref_rank.BestFirst.v1"},
}
_PARTS_OF_SPEECH = {"NNP": "PROPN", "NN": "NOUN", "PRP": "PRON", "VB": "VERB", "DT": "DET"}


def resolve(tree, **settings):
    """tree: Words as text/tag/label/index of the head, so that no parser's error decides."""
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker", config=HOBBS | settings)
    words, tags, deps, heads = map(list, zip(*(w.split("/") for w in tree.split()), strict=True))
    pos = [_PARTS_OF_SPEECH.get(tag[:3], _PARTS_OF_SPEECH.get(tag[:2], "X")) for tag in tags]
    doc = nlp(Doc(nlp.vocab, words, tags=tags, pos=pos, deps=deps, heads=list(map(int, heads))))
    return [[mention.text for mention in cluster.mentions] for cluster in clusters(doc)]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("John/NNP/nsubj/1 saw/VBD/ROOT/1 him/PRP/dobj/1", []),
        ("John/NNP/nsubj/1 saw/VBD/ROOT/1 himself/PRP/dobj/1", [["John", "himself"]]),
        ("John/NNP/nsubj/1 sold/VBD/ROOT/1 his/PRP$/poss/3 car/NN/dobj/1", [["John", "his"]]),
        (  # a phrase inside the subject is far enough away
            "John/NNP/poss/2 's/POS/case/0 father/NN/nsubj/3 saw/VBD/ROOT/3 him/PRP/dobj/3",
            [["John 's", "him"]],
        ),
        (
            "Ali/NNP/nsubj/1 saw/VBD/ROOT/1 a/DT/det/3 driver/NN/dobj/1 in/IN/prep/3"
            " his/PRP$/poss/6 truck/NN/pobj/4",
            [["a driver in his truck", "his"]],
        ),
        (
            "Ali/NNP/nsubj/1 saw/VBD/ROOT/1 a/DT/det/3 driver/NN/dobj/1 of/IN/prep/3"
            " his/PRP$/poss/6 truck/NN/pobj/4",
            [["Ali", "his"]],
        ),
        (
            "Before/IN/mark/2 she/PRP/nsubj/2 left/VBD/advcl/4 Mara/NNP/nsubj/4 ate/VBD/ROOT/4",
            [["she", "Mara"]],
        ),
        (  # the previous sentence, breadth first, by number and gender
            "Dogs/NNS/nsubj/1 chased/VBD/ROOT/1 a/DT/det/3 ball/NN/dobj/1"
            " It/PRP/nsubj/5 beat/VBD/ROOT/5 them/PRP/dobj/5",
            [["Dogs", "them"], ["a ball", "It"]],
        ),
        (
            "Ali/NNP/nsubj/3 and/CC/cc/0 Mara/NNP/conj/0 sang/VBD/ROOT/3"
            " They/PRP/nsubj/5 left/VBD/ROOT/5",
            [["Ali and Mara", "They"]],
        ),
    ],
)
def test_hobbs_finds_the_antecedent(tree, expected):
    assert resolve(tree) == expected


def test_mentions_are_phrases_and_lists_less_pleonastic_it():
    tree = (
        "It/PRP/nsubj/1 seems/VBZ/ROOT/1 a/DT/det/4 Boston/NNP/compound/4 lawyer/NN/nsubj/8"
        " and/CC/cc/4 Mara/NNP/compound/7 Berg/NNP/conj/4 won/VBD/ccomp/1"
    )
    found = {text for cluster in resolve(tree, singletons=True) for text in cluster}
    assert found == {"a Boston lawyer and Mara Berg", "a Boston lawyer", "Boston", "Mara Berg"}


def test_aliases_are_linked_whatever_the_scores():
    tree = "Liz/NNP/nsubj/1 sang/VBD/ROOT/1 Beth/NNP/nsubj/3 bowed/VBD/ROOT/3"
    assert resolve(tree, aliases=[["Liz", "Beth"]]) == [["Liz", "Beth"]]


def test_hobbs_is_saved_and_loaded(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker", config=HOBBS)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("coref_ranker").model.name == "coref_hobbs"
