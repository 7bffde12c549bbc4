"""The readers and augmentation."""

import random
from itertools import islice

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_coref_rank import CorefError
from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.training.augment import Augment
from spacy_coref_rank.training.corpus import Corpus, Mix
from spacy_coref_rank.training.sample import Sample

NLP = spacy.blank("en")


def read(tmp_path, words, clusters, speakers=(), **options):
    doc = Doc(NLP.vocab, words.split())
    set_clusters(doc, clusters)
    doc.spans["coref_speakers"] = [spacy.tokens.Span(doc, *turn) for turn in speakers]
    DocBin(docs=[doc]).to_disk(tmp_path / "corpus.spacy")
    random.seed(0)
    return list(Corpus(tmp_path, **options)(NLP))


def test_speakers_reach_the_model_unless_turned_off(examples_for, smoke_corpus):
    def spoken(**options):
        examples = Corpus(smoke_corpus / "train.spacy", **options)(NLP)
        return sum("coref_speakers" in example.predicted.spans for example in examples)

    assert spoken() > 0 == spoken(speakers=False)


def test_a_long_document_is_split_and_counted_not_skipped(tmp_path, caplog):
    mentions = [(start, start + 1) for start in range(0, 6000, 3)]
    examples = read(tmp_path, "Ana ran . " * 2000, [mentions], max_words=2500)
    assert [len(example.reference) for example in examples] == [2000] * 3
    assert sum(len(each.reference.spans["coref_clusters_1"]) for each in examples) == 2000
    assert "1 documents are split" in caplog.text


def test_an_unfinished_shard_is_not_read(tmp_path):
    (tmp_path / ".00001.spacy.x").mkdir()
    (tmp_path / ".00001.spacy.x/00001.spacy").write_bytes(b"x")
    assert len(read(tmp_path, "Ana hurt herself", [[(0, 1), (2, 3)]])) == 1


def test_a_corpus_without_clusters_is_refused(tmp_path):
    with pytest.raises(CorefError, match="has no clusters"):
        read(tmp_path, "Ana ran", [])


def test_a_mix_keeps_its_shares_of_words(smoke_corpus):
    corpora = {name: Corpus(smoke_corpus / f"{name}.spacy") for name in ("train", "dev")}
    mixed = Mix(corpora | {"unused": Corpus(None)}, {"train": 1, "dev": 3, "unused": 0})
    dev = {example.text for example in corpora["dev"](NLP)}
    examples = list(islice(mixed(NLP), 80))
    share = sum(len(each) for each in examples if each.text in dev) / sum(map(len, examples))
    assert share == pytest.approx(0.75, abs=0.02)


def test_a_gender_swap_renames_people_and_keeps_the_grammar(tmp_path):
    words = "Mrs. Olga Berg lost her keys , so her son called her . Berg thanked him ."
    clusters = [[(0, 3), (4, 5), (8, 9), (11, 12), (13, 14)], [(8, 10), (15, 16)], [(4, 6)]]
    (example,) = read(tmp_path, words, clusters, augmenter=Augment(swap_gender=1))
    title, name, rest = example.text.split(" ", 2)
    assert (title, name != "Olga") == ("Mr.", True)
    assert rest == "Berg lost his keys , so his daughter called him . Berg thanked her . "


def test_a_gender_swap_needs_no_label_on_the_possessed(tmp_path):
    (example,) = read(tmp_path, "She lost her keys , so I called her .", [[(0, 1), (2, 3)]])
    sample = Sample.read(example.reference, "coref_clusters")
    sample.labels.partial = True
    (swapped,) = Augment(swap_gender=1)(sample)
    assert " ".join(swapped.words) == "He lost his keys , so I called him ."


def test_speakers_written_into_the_text_join_their_own_cluster(tmp_path, texts_of):
    turns = [(0, 3, "Paul"), (3, 7, "Mia")]
    (example,) = read(
        tmp_path,
        "I ran . I saw you .",
        [[(0, 1), (5, 6)]],
        turns,
        augmenter=Augment(write_speakers=1),
    )
    assert example.text == "Paul: I ran . Mia: I saw you . "
    assert ["Paul", "I", "you"] in texts_of(example.reference)


def test_excerpts_keep_every_word(examples_for):
    random.seed(0)
    whole, parts = examples_for(NLP), examples_for(NLP, augmenter=Augment(excerpts=1, lower_case=1))
    assert len(parts) > len(whole)
    assert "".join(each.text for each in parts) == "".join(each.text for each in whole).lower()
