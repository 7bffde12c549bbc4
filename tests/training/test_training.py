"""Training through spaCy's own interfaces."""

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_coref_rank import CorefError
from spacy_coref_rank.document.annotations import set_info

RESCALING = {"@losses": "spacy_coref_rank.RewardRescaling.v1"}


def train(nlp, examples, steps):
    optimizer = Adam(0.01, use_averages=False)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp.evaluate(examples)["coref_conll_f"]


@pytest.mark.parametrize(
    "options",
    [{}, {"listener": True}, {"prefix": "other"}],
    ids=["likelihood", "listener", "prefix"],
)
def test_it_overfits_and_reloads(untrained, examples_for, tmp_path, texts_of, options):
    nlp = untrained(**options)
    examples = examples_for(nlp, speakers=False)[:2]
    nlp.initialize(lambda: examples)
    assert train(nlp, examples, steps=70) > 0.9
    nlp.to_disk(tmp_path)
    text = examples[0].text
    assert texts_of(spacy.load(tmp_path)(text)) == texts_of(nlp(text)) != []


def test_reward_rescaling_continues_from_saved_weights(untrained, examples_for, tmp_path, texts_of):
    first, second = untrained(), untrained(objective=RESCALING)
    examples = examples_for(first)
    first.initialize(lambda: examples)
    warmed = train(first, examples, steps=4)
    first.to_disk(tmp_path)
    pipe = second.get_pipe("coref_ranker")
    pipe.initialize(lambda: examples, nlp=second, init_from=str(tmp_path))
    assert texts_of(second(examples[0].text)) == texts_of(first(examples[0].text)) != []
    assert train(second, examples, steps=40) > max(warmed, 0.9)
    with pytest.raises(CorefError, match="not a saved pipeline"):
        pipe.initialize(lambda: examples, nlp=second, init_from=str(tmp_path / "nothing"))


def test_empty_documents_in_a_batch_are_harmless(untrained, examples_for):
    nlp = untrained()
    examples = examples_for(nlp)[:1]
    nlp.initialize(lambda: examples)
    empty = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in ("", "\n")]
    assert nlp.update(empty)["coref_ranker"] == 0
    assert nlp.update([*empty, *examples])["coref_ranker"] > 0


def test_data_that_would_teach_nothing_is_refused(untrained, examples_for):
    nlp = untrained()
    with pytest.raises(CorefError, match="no clusters"):
        nlp.initialize(lambda: [Example(nlp.make_doc("A cat."), nlp.make_doc("A cat."))])
    examples = examples_for(nlp)
    for example in examples:
        set_info(example.reference, {"partial": True})
    with pytest.raises(CorefError, match="partly labelled"):
        nlp.initialize(lambda: examples)


@pytest.mark.parametrize("setting", [{"max_length": 100}, {"gold_preproc": True}])
def test_a_reader_that_drops_gold_spans_is_refused(untrained, examples_for, setting):
    nlp = untrained()
    nlp.config["corpora"]["train"].update(setting)
    with pytest.raises(CorefError, match="drops the gold clusters"):
        nlp.initialize(lambda: examples_for(nlp))
