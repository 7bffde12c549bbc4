"""What a user can tell the component."""

import pytest
import spacy
from spacy.tokens import Span

from spacy_coref_rank import CorefError

KAYAK = "Mara bought a kayak in Oslo. She loves it."
STORY = "The firm hired a lawyer. The group said it was glad, but she said this was unfair to them."
STORY += " A judge read the contract. The court fined the business, and the case made the news."


def test_any_prefix_is_found_by_the_attributes(configured):
    doc = configured(prefix="people")(KAYAK)
    assert list(doc.spans) == ["people_1", "people_2"]
    assert doc._.coref_clusters[0].main.text == "Mara"


def test_greedyness_adds_links(configured):
    def links(greedyness):
        return sum(
            len(each) - 1 for each in configured(greedyness=greedyness)(STORY)._.coref_clusters
        )

    assert links(0.0) < links(0.5) < links(1.0)
    with pytest.raises(CorefError, match="from 0 to 1"):
        configured(greedyness=1.5)


def test_singletons(configured, texts_of):
    assert ["Oslo"] in texts_of(configured(singletons=True)(KAYAK))
    assert ["Oslo"] not in texts_of(configured()(KAYAK))


def test_speakers_say_who_i_and_you_are(shipped):
    def resolve(second_speaker):
        doc = shipped.make_doc("I saw the dog. I fed it for you.")
        doc[:5]._.coref_speaker = "Paul"
        doc[5:]._.coref_speaker = second_speaker
        return [[span.start for span in cluster] for cluster in shipped(doc)._.coref_clusters]

    assert [0, 9] in resolve("Mia")
    assert [0, 5] in resolve("Paul")


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_transcript_names_its_own_speakers(shipped, texts_of, between):
    found = texts_of(shipped(f"Paul: I saw the dog.{between}Mia: I fed it for you."))
    assert found == [["Paul", "I", "you"], ["the dog", "it"], ["Mia", "I"]]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("anna: seen it\nbob77: yes\nanna: good", ["anna", "bob77"]),
        ("Speaker 1: Thanks Bob\nDr. Li Wei: Fine. Speaker 1: Go on.", ["Speaker 1", "Dr. Li Wei"]),
        ("She had two rules: be kind. He had one thing to say to Tom: leave.", []),
        ("We met at 10:30 today. Photo: Ann Lee. Update: it rained.", []),
    ],
)
def test_only_transcripts_have_turns(shipped, text, speakers):
    ((ranking, _),) = shipped.get_pipe("coref_ranker").rank([shipped.make_doc(text)])
    assert ranking.mentions.words.speaker_names == speakers


def test_given_mentions_in_place_of_ours(configured, texts_of):
    nlp = configured(mentions="mine", find_mentions=False)
    doc = nlp.make_doc(KAYAK)
    doc.spans["mine"] = [doc[0:1], doc[7:8]]
    assert texts_of(nlp(doc)) == [["Mara", "She"]]
    doc.spans["mine"] = []
    assert texts_of(nlp(doc)) == []
    with pytest.raises(CorefError, match="has no doc.spans"):
        nlp(KAYAK)
    with pytest.raises(CorefError, match="must say where"):
        configured(find_mentions=False)


def test_entities_as_well_as_ours(configured, texts_of):
    nlp = configured(mentions="ents", singletons=True)
    doc = nlp.make_doc(KAYAK)
    doc.ents = [Span(doc, 1, 2, "EVENT")]
    found = texts_of(nlp(doc))
    assert ["bought"] in found and ["Mara", "She"] in found


def test_aliases_join_a_group_and_part_two(configured, texts_of):
    text = "Bruce Wayne gave a speech. Later Batman saved a cat. Wayne thanked Bruce Wayne."
    found = texts_of(configured(aliases=[["Bruce Wayne", "Batman"], ["Wayne"]])(text))
    assert ["Bruce Wayne", "Batman", "Bruce Wayne"] in found


@pytest.mark.parametrize("aliases", [["Liz", "Beth"], [["Liz"], ["Liz", "Beth"]]])
def test_unclear_aliases_are_refused(aliases):
    with pytest.raises(Exception, match="alias"):
        spacy.blank("en").add_pipe("coref_ranker", config={"aliases": aliases})


def test_another_language_is_told_that_the_weights_are_english():
    nlp = spacy.blank("de")
    nlp.add_pipe("coref_ranker")
    with pytest.raises(CorefError, match="English.*docs/training.md"):
        nlp("Mara kaufte ein Kajak.")
