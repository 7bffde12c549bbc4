import pytest
import spacy

from spacy_coref_rank.evaluation.analysis import analyze


def test_each_kind_of_error_is_told_apart(make_example):
    example = make_example("Ann/1 Bo/2 she/1 he/2 it", "Ann/1 Bo/2 she he/1 it/2")
    found = {error["kind"]: error for error in analyze([example])["costliest"]}
    assert {kind: error["mention"]["text"] for kind, error in found.items()} == {
        "false_new": "she",
        "wrong_link": "he",
        "false_anaphor": "it",
    }
    wrong = found["wrong_link"]
    assert (wrong["chosen"]["text"], wrong["expected"]["text"]) == ("Ann", "Bo")
    assert "".join(wrong["mention"].values()) == "Ann Bo she he it"


def test_regret_is_the_b_cubed_that_mending_the_link_would_gain(make_example):
    example = make_example("Ann/1 she/1 her/1 hers/1", "Ann/1 she/1 her/2 hers/2")
    errors = analyze([example])["errors"]
    assert [found["count"] for found in errors.values()] == [1, 0, 0]
    assert errors["false_new"]["mean_regret"] == pytest.approx((1 - 2 / 3) * 8 / 10)


def test_nominals_are_split_by_whether_their_head_came_before(make_example):
    example = make_example(
        "gun/1 Gun/1 rifle/1 it/1 Bo/2 Bo/2",
        "gun/1 Gun/1 rifle it/1 Bo/1 Bo/1",
        pos=["NOUN", "NOUN", "NOUN", "PRON", "PROPN", "PROPN"],
        heads=list(range(6)),
        deps=["ROOT"] * 6,
    )
    found = analyze([example])["anaphors"]
    assert {kind: (links["p"], links["r"], links["gold"]) for kind, links in found.items()} == {
        "pronoun": (1, 1, 1),
        "name": (0.5, 1, 1),
        "nominal_head_match": (1, 1, 1),
        "nominal_no_head_match": (0, 0, 1),
        "other": (0, 0, 0),
        "all": (0.75, 0.75, 4),
    }


def test_a_parser_stands_in_for_the_corpus_parse(make_example):
    parser = spacy.blank("en")
    parser.add_pipe("attribute_ruler").add([[{}]], {"POS": "PRON", "DEP": "ROOT"})
    examples = [make_example("Jo-Ann/1 she/1", "Jo-Ann/1 she/1")]
    assert analyze(examples)["anaphors"] is None
    assert analyze(examples, parser=parser)["anaphors"]["pronoun"]["f"] == 1


def test_a_document_without_mentions_has_no_errors(make_example):
    assert analyze([make_example("Hello", "Hello")])["costliest"] == []
