"""The shipped weights on the kinds of input that break other resolvers."""

import random
import textwrap

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_coref_rank

KAYAK = "Mara bought a kayak. She loves it."
STORY = (
    "Omar opened a bakery in the old town. He runs it with his sister, and she keeps the books. "
    "The bakery is closed on Mondays, when Omar visits his parents. They live by the sea."
)
FILLER = "Rain fell all day. Prices rose again in spring. Nobody expected snow so early. "


def test_clusters_are_numbered_span_groups(shipped):
    doc = shipped(KAYAK)
    assert {key: [span.text for span in group] for key, group in doc.spans.items()} == {
        "coref_clusters_1": ["Mara", "She"],
        "coref_clusters_2": ["a kayak", "it"],
    }
    assert [(each.i, each.main.text) for each in doc._.coref_clusters] == [
        (0, "Mara"),
        (1, "a kayak"),
    ]


def test_a_second_pass_replaces_the_first(shipped, configured):
    doc = shipped(KAYAK)
    doc.spans["mine"] = [doc[0:1]]
    doc.spans["coref_clusters_7"] = [doc[1:2], doc[5:6]]
    assert set(shipped(doc).spans) == {"mine", "coref_clusters_1", "coref_clusters_2"}


def test_tiny_texts_have_no_clusters_and_keep_their_place(shipped, texts_of):
    texts = ["", "Hi", KAYAK, "\n", " \t ", "\u200b", ".", '"', ":"]
    docs = list(shipped.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert [len(texts_of(doc)) for doc in docs] == [0, 0, 2, 0, 0, 0, 0, 0, 0]
    assert [texts_of(shipped(text)) for text in texts] == list(map(texts_of, docs))


@pytest.mark.parametrize(
    "text",
    [
        STORY.replace(" ", "  "),
        STORY.replace(" ", "\t"),
        STORY.replace(" ", "\u00a0"),
        STORY.replace(". ", ".\n\n\n"),
        textwrap.fill(STORY, 23),
        textwrap.fill(STORY, 31).replace("\n", "\r\n"),
        f"\n  {STORY}  \n",
    ],
)
def test_spacing_changes_nothing(shipped, texts_of, text):
    doc = shipped(text)
    assert texts_of(doc) == texts_of(shipped(STORY)) != []
    assert all(span.text == span.text.strip() for group in doc.spans.values() for span in group)


def test_curly_quotes_read_as_straight_ones(shipped, texts_of):
    straight = '"I can\'t find my keys," Lena said. She was late.'
    curly = "“I can’t find my keys,” Lena said. She was late."
    assert texts_of(shipped(curly)) == texts_of(shipped(straight)) == [["I", "my", "Lena", "She"]]


DEBRIS = [
    "\u200b",
    "\ufeff",
    "\u0301",
    "😀",
    "\x00",
    "\n",
    '"',
    "'",
    ":",
    ".",
    "and",
    "Ann:",
    "Bo:",
]


@given(st.lists(st.sampled_from([*DEBRIS, *STORY.split()]) | st.text(max_size=4), max_size=40))
def test_any_text_gives_sound_clusters(shipped, words):
    doc = shipped(" ".join(words))
    found = spacy_coref_rank.clusters(doc)
    mentions = [(span.start, span.end) for cluster in found for span in cluster]
    assert len(set(mentions)) == len(mentions)
    assert all(len(cluster) > 1 for cluster in found)
    assert all(doc[start].text.strip() and doc[end - 1].text.strip() for start, end in mentions)
    assert all(0 <= chance <= 1 for cluster in found for chance in cluster.confidences[1:])


def test_a_cluster_has_one_reading_of_a_phrase(configured):
    text = (
        "Crime boss Rusty Pirone (Armand Assante), a widower, fled. Pirone's wife hid Mr. Pirone. "
    )
    for cluster in configured(greedyness=0.9)(text * 3)._.coref_clusters:
        names = [token.i for span in cluster for token in span if token.text == "Pirone"]
        assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John bought him a car.", []),
        ("Aiko called her.", []),
        ("The neighbours sent them a card.", []),
        ("John bought himself a car.", [["John", "himself"]]),
        ("Lena lost her keys.", [["Lena", "her"]]),
    ],
)
def test_an_object_is_not_its_own_subject(shipped, texts_of, text, expected):
    assert texts_of(shipped(text)) == expected


def test_a_huge_token_is_one_word(shipped, texts_of):
    doc = shipped(f"Mara saw https://example.com/{'a1-' * 1700} today. She loves kayaks.")
    assert ["Mara", "She"] in texts_of(doc)


def test_sentence_splitters_change_nothing(shipped, configured, texts_of):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    for text in ("We met Dr. and Mrs. Q. She thanked the doctor", STORY):
        assert texts_of(configured(nlp)(text)) == texts_of(shipped(text))
        nlp.remove_pipe("coref_ranker")


def test_it_follows_a_full_pipeline(configured, texts_of):
    nlp = configured(pytest.importorskip("en_core_web_sm").load())
    assert texts_of(nlp(KAYAK)) == [["Mara", "She"], ["a kayak", "it"]]


def test_a_text_is_resolved_alike_in_any_batch(shipped):
    texts = [KAYAK, STORY, STORY * 12, FILLER]
    alone = [spacy_coref_rank.clusters(shipped(text)) for text in texts]
    for doc, expected in zip(shipped.pipe(texts), alone, strict=True):
        found = spacy_coref_rank.clusters(doc)
        assert [each.confidences for each in found] == [each.confidences for each in expected]


@pytest.mark.parametrize("stop", [".", ""])
def test_a_long_text_is_resolved_to_its_end(shipped, stop):
    doc = shipped(f"Mara lost her keys{stop} " * 1200)
    assert max(cluster[-1].end for cluster in doc._.coref_clusters) > len(doc) - 5


def test_names_reach_across_a_long_gap(shipped, texts_of):
    sentences = (FILLER * 430).split(". ")
    random.Random(0).shuffle(sentences)
    found = texts_of(
        shipped(f"Karl Berg met Piet Vos. {'. '.join(sentences)}. Berg smiled. He thanked Vos.")
    )
    assert ["Karl Berg", "Berg", "He"] in found
    assert ["Piet Vos", "Vos"] in found


def test_two_named_people_are_never_one_entity(configured, texts_of):
    text = (
        "Karl Berg came in. He sat. Piet Vos came in. He sat. He was Berg, he said, and Vos. " * 6
    )
    for cluster in texts_of(configured(greedyness=1.0)(text)):
        assert not {"Karl Berg", "Piet Vos"} <= set(cluster)


@pytest.mark.parametrize("title", ["Senator", "Chancellor", "Justice", "Prime Minister", "Provost"])
def test_a_title_can_stand_for_a_given_name(shipped, texts_of, title):
    found = texts_of(shipped(f"Susan Holm opposed the plan. {title} Holm said that she was angry."))
    assert ["Susan Holm", f"{title} Holm", "she"] in found


@pytest.mark.parametrize("name", ["Carole King", "Anna Prince", "Mary Lord", "Ruth King Jr."])
def test_a_surname_that_is_a_title_shows_no_gender(shipped, texts_of, name):
    assert [name, "she"] in texts_of(shipped(f"{name} said that she was tired."))


@pytest.mark.parametrize(
    "text",
    [
        "Karl Berg met Piet Berg. Berg smiled. Berg left. " * 4,
        "Karl Berg opposed the plan. Piet Berg said that he was angry.",
    ],
)
def test_a_shared_surname_does_not_join_a_family(shipped, texts_of, text):
    for cluster in texts_of(shipped(text)):
        assert not {"Karl Berg", "Piet Berg"} <= set(cluster)


@pytest.mark.parametrize(
    ("woman", "man"), [("My aunt", "My uncle"), ("Ngozi", "Kwabena"), ("Xiuying", "Venkatesh")]
)
def test_swapping_gender_keeps_the_links(shipped, texts_of, woman, man):
    for person, pronoun in ((woman, "She"), (man, "He")):
        found = texts_of(shipped(f"{person} has a parrot. {pronoun} feeds it."))
        assert found == [[person, pronoun], ["a parrot", "it"]]
