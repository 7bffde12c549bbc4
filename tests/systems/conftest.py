from pathlib import Path

import pytest
import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config
from typer.testing import CliRunner

from spacy_coref_rank.cli import app

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def parser(tmp_path_factory):
    """The folder of a parser with few vectors, since en_core_web_md is slow to load and save."""
    for name in ("en_core_web_sm", "en_core_web_md"):
        if not spacy.util.is_package(name):
            pytest.skip(f"{name} is not installed")
    nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer", "senter"])
    source = spacy.vectors.Vectors().from_disk(
        next(spacy.util.get_package_path("en_core_web_md").glob("*/vocab")), exclude=["strings"]
    )
    lines = (line for path in (ROOT / "assets/smoke").rglob("*.conllu") for line in path.open())
    words = {line.split("\t")[1].lower() for line in lines if line[0].isdigit()}
    for word in sorted(word for word in words if nlp.vocab.strings[word] in source):
        nlp.vocab.set_vector(word, source[nlp.vocab.strings[word]][:50])
    folder = tmp_path_factory.mktemp("parser")
    nlp.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def parse(parser):
    return spacy.load(parser)


@pytest.fixture(scope="session")
def run():
    def invoke(*arguments, fails=False):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == fails, result.output
        return result.output

    return invoke


@pytest.fixture(scope="session")
def corpus(parser, run, tmp_path_factory):
    """Four documents, parsed."""
    folder = tmp_path_factory.mktemp("corpus")
    run("split", ROOT / "assets/smoke/coref/ontogum/conllu", folder, "--dev", 22)
    run("parse", folder / "train.spacy", folder / "parsed.spacy", "--parser", parser)
    return folder / "parsed.spacy"


@pytest.fixture(scope="session")
def make_config(parser, corpus):
    """A config of configs/systems with small layers. Settings of the pipe start with a dot."""

    def make(name, steps=8, rate=0.004, alone=False, **settings):
        config = load_config(ROOT / f"configs/systems/{name}.cfg")
        config["paths"].update(parser=str(parser), train=str(corpus), dev=str(corpus))
        _shrink(config["components"]["coref_ranker"]["model"])
        config["training"].update(max_steps=steps, eval_frequency=steps, dropout=0.1)
        config["training"]["optimizer"]["learn_rate"].update(initial_rate=rate, warmup_steps=2)
        if alone:  # spares loading the parser
            config["nlp"]["pipeline"] = ["coref_ranker"]
            config["components"] = {"coref_ranker": config["components"]["coref_ranker"]}
            config["training"]["frozen_components"] = []
        for key, value in settings.items():
            key = "components.coref_ranker" * key.startswith(".") + key
            spacy.util.set_dot_to_object(config, key, value)
        return config

    return make


def _shrink(block):
    for key, value in block.items():
        if isinstance(value, dict):
            _shrink(value)
        elif key == "hidden":
            block[key] = [size // 10 for size in value]
        elif key in ("word_width", "width"):
            block[key] = 16


@pytest.fixture(scope="session")
def pretrained(make_config, tmp_path_factory):
    """The folder of a mention ranker that `spacy train`'s loop has trained and saved."""
    config = make_config("all_pairs", steps=16)
    return train(init_nlp(config), tmp_path_factory.mktemp("pretrained"))[1]


@pytest.fixture(scope="session")
def fit(make_config):
    return lambda name, **settings: train(init_nlp(make_config(name, alone=True, **settings)))[0]
