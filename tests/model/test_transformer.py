"""Our encoder against the `transformers` one, and its fast and pruned forms against it."""

import random

import numpy
import pytest
import spacy
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.training import Example
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from typer.testing import CliRunner

from spacy_coref_rank import CorefError
from spacy_coref_rank.cli import app
from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.model.int8 import WEIGHT_LIMIT
from spacy_coref_rank.model.transformer import build_transformer
from spacy_coref_rank.model.windows import Windower
from spacy_coref_rank.model.words import Words

VOCABULARY = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "she", "sold", "it", "kayak", "##s", "."]
TEXT = "she sold kayaks . she sold it ."
BLANK = spacy.blank("en")


def make_tokenizer():
    ids = {piece: number for number, piece in enumerate(VOCABULARY)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    return tokenizer


def save_reference(folder, family):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(VOCABULARY),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=64,
        max_position_embeddings=66,
        initializer_range=0.2,
        pad_token_id=1,
    )
    reference = transformers.AutoModelForMaskedLM.from_config(config).eval()
    reference.save_pretrained(folder)
    make_tokenizer().save(str(folder / "tokenizer.json"))
    return reference.base_model


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta"])
def test_it_computes_what_transformers_does(tmp_path, family):
    reference = save_reference(tmp_path, family)
    states = reference(torch.tensor([make_tokenizer().encode(TEXT).ids]))[0][0].detach()
    first, last = [1, 2, 3, 5, 6, 7, 8, 9], [1, 2, 4, 5, 6, 7, 8, 9]
    expected = ((states[first] + states[last]) / 2).numpy()
    for precision, tolerance in {"full": 1e-4, "half": 0.05, "fast": 0.05}.items():
        model = build_transformer(str(tmp_path), precision=precision).initialize()
        _, vectors = model.predict([BLANK("it ."), BLANK(TEXT)])
        assert numpy.abs(vectors - expected).mean() < tolerance


def test_the_fast_path_follows_training(tmp_path):
    save_reference(tmp_path, "bert")
    model = build_transformer(str(tmp_path)).initialize()
    docs, optimizer = [BLANK(TEXT)], spacy.util.create_default_optimizer()
    optimizer.learn_rate = 0.03
    (before,) = model.predict(docs)
    outputs, backprop = model.begin_update(docs)
    backprop([numpy.sin(before)])
    model.finish_update(optimizer)
    (after,), ((trained,), _) = model.predict(docs), model.begin_update(docs)
    assert numpy.abs(after - trained).mean() < 0.05 < numpy.abs(after - before).mean()


def test_weights_cannot_saturate_avx2():
    assert numpy.iinfo(numpy.int16).max >= 2 * 255 * WEIGHT_LIMIT


def test_other_architectures_are_refused(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(CorefError, match="not a standard encoder"):
        build_transformer(str(tmp_path)).initialize()


@given(
    st.lists(st.sampled_from(["she", "kayaks", ".", "kayak" + "s" * 30, "\n"]), max_size=120),
    st.integers(0, 12),
)
def test_windows_hold_every_word_once(tokens, overlap):
    words = Words(spacy.tokens.Doc(BLANK.vocab, tokens))
    windows = Windower(make_tokenizer().to_str(), size=overlap + 16, overlap=overlap)(words)
    assert all(len(window.pieces) <= overlap + 16 for window in windows)
    firsts = [VOCABULARY[piece] for each in windows for piece in each.pieces[each.word_edges[:, 0]]]
    assert firsts == [word[:5] for word in tokens if word != "\n"]


@pytest.fixture
def redundant(tmp_path, monkeypatch):
    """Saves text, and a pipeline in which each layer's last 8 units only repeat its first 8."""
    monkeypatch.chdir(tmp_path)
    save_reference(tmp_path / "encoder", "bert")
    nlp, draw = spacy.blank("en"), random.Random(0)
    pipe = nlp.add_pipe("coref_ranker", config={"model": {"encoder": {"name": "encoder"}}})
    docs = [nlp.make_doc(" ".join(draw.choices(TEXT.split(), k=40))) for _ in range(20)]
    for doc in docs:
        set_clusters(doc, [[(0, 1), (2, 3)]])
    nlp.initialize(lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs])
    for layer in pipe.model.get_ref("tok2vec").shims[0].module.layers:
        for weight in layer.widen.parameters():
            weight.data[-8:] = weight.data[:8]
    nlp.to_disk("wide")
    DocBin(docs=docs).to_disk("train.spacy")


def prune(*options):
    return CliRunner().invoke(app, ["prune", "wide", "train.spacy", "narrow", *options])


@pytest.mark.usefixtures("redundant")
def test_pruning_loses_nothing_that_other_units_can_make_up_for():
    assert prune("--units", "56").exit_code == 0

    def encoder(path, precision):
        config = {"components.coref_ranker.model.encoder.precision": precision}
        return spacy.load(path, config=config).get_pipe("coref_ranker").model.get_ref("tok2vec")

    (expected,) = encoder("wide", "full").predict([BLANK(TEXT)])
    for precision, tolerance in {"full": 0.005, "fast": 0.05}.items():
        narrow = encoder("narrow", precision)
        assert narrow.shims[0].module.layers[0].widen.out_features == 56
        assert numpy.abs(narrow.predict([BLANK(TEXT)])[0] - expected).mean() < tolerance


@pytest.mark.usefixtures("redundant")
@pytest.mark.parametrize(
    "options, message", [("--units 64", "keep fewer"), ("--units 8 --words 1", "word pieces")]
)
def test_pruning_that_cannot_work_is_refused(tmp_path, options, message):
    result = prune(*options.split())
    assert result.exit_code == 1 and message in result.output
    assert not (tmp_path / "narrow").exists()
