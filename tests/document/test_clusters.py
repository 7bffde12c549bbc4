import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span, Token
from spacy.tokens.underscore import Underscore

from spacy_coref_rank import CorefError, clusters, drop_weak_links, realign, register_extensions
from spacy_coref_rank.document import index
from spacy_coref_rank.document.store import Choice, get_choices, set_clusters

SISTER = "{My sister}1 has {a dog}2. {She}1@0.9 loves {him}2@0.6"


def texts(doc):
    return [[mention.text for mention in cluster] for cluster in clusters(doc)]


def test_neuralcoref_attributes(annotate):
    doc = annotate(SISTER)
    sister, dog = doc._.coref_clusters
    assert doc._.has_coref
    assert repr(doc._.coref_clusters) == "[My sister: [My sister, She], a dog: [a dog, him]]"
    assert (sister.i, dog.i, len(dog)) == (0, 1, 2)
    assert dog.mentions == list(dog) == dog[:] == [doc[3:5], doc[-1:]]
    assert dog[-1]._.coref_cluster.main._.coref_cluster == dog
    assert doc[-1:] in dog and doc[-1:] not in sister
    assert [token.i for token in doc if token._.in_coref] == [0, 1, 3, 4, 6, 8]
    assert doc[-1]._.coref_clusters == [dog]
    assert doc[3:5]._.is_coref and not doc[4:5]._.is_coref
    assert doc[4:5]._.coref_cluster is None
    assert doc._.coref_scores[doc[6:7]] == doc[6:7]._.coref_scores == {doc[:2]: 0.9, doc[6:7]: 0.1}
    assert doc[2:3]._.coref_scores == {}


def test_links_have_probabilities_and_runners_up(annotate):
    doc = annotate(SISTER)
    assert doc[-1:]._.coref_link == (doc[-1:], doc[3:5], 0.6, [(None, 0.4)])
    assert clusters(doc)[1].links == [doc[-1:]._.coref_link]
    assert clusters(doc)[1].confidences == [None, 0.6]
    drop_weak_links(doc, 0.7)
    assert texts(doc) == [["My sister", "She"]]
    assert clusters(doc)[0].confidences == [None, 0.9]


def test_a_singleton_is_a_cluster_but_no_coreference(annotate):
    doc = annotate("{Mara}1 left.")
    assert texts(doc) == [["Mara"]]
    assert not (doc._.has_coref or doc[:1]._.is_coref or doc[0]._.in_coref)


@pytest.mark.parametrize(
    ("marked", "main"),
    [
        ("{She}1 is {the pilot}1, {Ada}1.", "Ada"),
        ("{She}1 met {a pilot}1 and {the woman}1.", "a pilot"),
        ("{Her}1 boat is {hers}1.", "Her"),
        ("{Ada's}1 boat suits {Ada}1.", "Ada"),
        ("{Quill}1, {Ada Quill}1, {Quill}1.", "Ada Quill"),
        ("{Sir Tom Vos}1, {Ada}1, {Ada}1.", "Ada"),
        ("{It}1 is {the US}1 or {US}1.", "the US"),
        ("Sales {dropped}1. {The fall}1 hurt.", "The fall"),
    ],
)
def test_main(annotate, marked, main):
    assert clusters(annotate(marked))[0].main.text == main


def through_docbin(doc):
    data = DocBin(docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))


@pytest.mark.parametrize(
    "copy",
    [
        through_docbin,
        lambda doc: Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
)
def test_saving_keeps_everything_under_any_prefix(annotate, copy):
    doc = annotate(SISTER, prefix="chains")
    doc[:2]._.coref_speaker = "Dr. Ö (host)"
    assert doc[0]._.in_coref
    loaded = copy(doc)
    assert texts(loaded) == [["My sister", "She"], ["a dog", "him"]]
    assert get_choices(loaded, "chains")[6, 7] == [Choice((0, 2), 0.9), Choice(None, 0.1)]
    assert loaded[1]._.coref_speaker == "Dr. Ö (host)"


def test_a_second_pass_replaces_the_first_and_nothing_else(annotate):
    doc = annotate(SISTER)
    doc.spans["coref_clusters_notes"] = doc.spans["other_1"] = [doc[2:3]]
    assert doc[0]._.in_coref
    set_clusters(doc, [[(3, 5), (8, 9)]])
    assert not doc[0]._.in_coref
    assert set(doc.spans) == {"coref_clusters_1", "coref_clusters_notes", "other_1"}
    assert doc._.coref_scores == {}


def test_groups_set_by_users_are_read_and_followed(nlp):
    doc = nlp("Mara said she lost her hat")
    assert not doc[0]._.in_coref
    doc.spans["coref_clusters_1"] = [doc[2:3], doc[0:1]]
    assert doc[0]._.in_coref and not doc[4]._.in_coref
    doc.spans["coref_clusters_1"].append(doc[4:5])
    assert doc[4]._.in_coref
    assert doc._.coref_resolved == "Mara said Mara lost Mara's hat"


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("in_place", [True, False])
def test_reading_the_clusters_refreshes_tokens_and_spans(annotate, count, in_place):
    doc = annotate(" ".join(f"{{Mara}}{n} said {{she}}{n} won." for n in range(count)))
    assert doc[2]._.in_coref
    if in_place:
        doc.spans["coref_clusters_1"][1] = doc[3:4]
    else:
        doc.spans["coref_clusters_1"] = [doc[:1], doc[3:4]]
    assert doc._.coref_clusters[0].mentions == [doc[:1], doc[3:4]]
    assert doc[3]._.in_coref and doc[3:4]._.is_coref
    assert not (doc[2]._.in_coref or doc[2:3]._.is_coref)


@pytest.mark.parametrize(("merge", "split"), [(True, False), (False, True), (True, True)])
def test_retokenizing(annotate, merge, split):
    doc = annotate("{The old grey mare}1 slept because {she}1@0.9 was overtired.")
    assert doc[6]._.in_coref
    with doc.retokenize() as retokenizer:
        if merge:
            retokenizer.merge(doc[1:4])
        if split:
            retokenizer.split(doc[8], ["over", "tire", "d"], heads=[doc[7]] * 3)
    in_mentions = " ".join(token.text for token in doc if token._.in_coref)
    assert in_mentions == "The old grey mare she"
    assert texts(doc) == [["The old grey mare", "she"]]
    assert clusters(doc)[0][1]._.coref_link.antecedent.text == "The old grey mare"


def test_merging_that_leaves_a_group_past_the_end(annotate):
    doc = annotate("{The old grey mare}1 hurt {herself}1@0.9")
    doc[4:]._.coref_speaker = "Mia"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:4])
    assert texts(doc) == [["The old grey mare", "herself"]]
    realign(doc)
    loaded = through_docbin(doc)
    assert [span.text for span in loaded.spans["coref_clusters_1"]] == texts(doc)[0]
    assert clusters(loaded)[0].confidences == [None, 0.9]
    assert [token._.coref_speaker for token in loaded] == [None, "Mia", "Mia"]


def test_a_mention_merged_into_a_longer_token_is_left_out(annotate):
    doc = annotate("{Lena}1 said {she}1 lost {her}1 keys")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:6])
    assert texts(doc) == [["Lena", "she"]]
    assert doc._.coref_resolved == "Lena said Lena lost Lena's keys"


def test_a_span_as_a_doc_and_an_empty_doc_have_no_clusters(annotate):
    for doc in annotate(SISTER)[6:].as_doc(copy_user_data=True), annotate(""):
        assert (doc._.coref_clusters, doc._.has_coref, doc._.coref_scores) == ([], False, {})
        assert doc._.coref_resolved == doc.text


@pytest.mark.parametrize("prefix", ["coref_clusters", "chains"])
def test_joined_docs_keep_their_entities_apart(annotate, prefix):
    parts = [annotate(text, prefix=prefix) for text in (SISTER, "{Omar}1 says {he}1 won.")]
    joined = through_docbin(Doc.from_docs(parts))
    assert texts(joined) == [["My sister", "She"], ["a dog", "him"], ["Omar", "he"]]


def test_reading_every_token_builds_one_index(annotate, monkeypatch):
    doc = annotate(" ".join(f"{{Mara}}{n} said {{she}}{n} won." for n in range(100)))
    built = []
    build = index.ClusterIndex
    monkeypatch.setattr(index, "ClusterIndex", lambda doc: built.append(1) or build(doc))
    assert sum(token._.in_coref for token in doc) == 200
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda token: len(token._.coref_clusters), doc)) == 200
    assert len(built) == 1


def test_reading_does_not_keep_a_doc_alive(annotate):
    doc = annotate(SISTER)
    doc[0]._.coref_speaker = "Mia"
    assert doc[0]._.coref_clusters[0].main._.coref_speaker is None
    reference = weakref.ref(doc)
    del doc
    assert reference() is None


def test_later_speakers_win(nlp):
    doc = nlp("I saw it . I fed it")
    doc[:]._.coref_speaker = "Paul"
    assert doc[:]._.coref_speaker == "Paul"
    doc[4:]._.coref_speaker = "Mia"
    doc[3]._.coref_speaker = None
    assert [token._.coref_speaker for token in doc] == ["Paul"] * 3 + [None] + ["Mia"] * 3
    assert doc[:]._.coref_speaker is None
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert [token._.coref_speaker for token in doc] == ["Paul", None] + ["Mia"] * 3
    with pytest.raises(CorefError, match="string"):
        doc[0]._.coref_speaker = 1


def test_a_name_that_another_package_owns(annotate, monkeypatch):
    for table in "doc_extensions", "span_extensions", "token_extensions":
        monkeypatch.setattr(Underscore, table, {})
    Doc.set_extension("coref_clusters", default="theirs")
    with pytest.raises(CorefError, match=r"Doc\._\.coref_clusters.*extension_prefix"):
        register_extensions()
    assert not Span.has_extension("is_coref") and not Token.has_extension("in_coref")
    register_extensions("x")
    register_extensions("x")
    doc = annotate(SISTER)
    assert doc._.coref_clusters == "theirs"
    assert doc._.has_x and len(doc._.x_clusters) == 2 and doc[:2]._.is_x and doc[0]._.in_x
