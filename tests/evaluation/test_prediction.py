import spacy
from spacy.tokens import Span

from spacy_coref_rank.document.annotations import SPEAKERS_KEY
from spacy_coref_rank.evaluation.prediction import predict


def test_the_pipeline_sees_only_what_is_asked_for(make_doc):
    gold = make_doc("Jo-Ann/1 left . I/1 know")
    gold.spans[SPEAKERS_KEY] = [Span(gold, 3, 5, label="Jo")]
    nlp = spacy.blank("en")

    raw = predict(nlp, [gold])[0].predicted
    assert (raw.text, len(raw), len(raw.spans)) == (gold.text, 7, 0)
    tokenized = predict(nlp, [gold], gold_tokens=True)[0].predicted
    assert (tokenized.text, len(tokenized), len(tokenized.spans)) == (gold.text, 5, 0)
    spoken = predict(nlp, [gold], speakers=True)[0].predicted
    assert [(turn.text, turn.label_) for turn in spoken.spans[SPEAKERS_KEY]] == [("I know", "Jo")]
