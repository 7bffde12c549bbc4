"""The `coref_ranker` pipeline component."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Optimizer, set_dropout_rate
from torch import Tensor

from . import registered, saving  # noqa: F401 (importing `registered` fills the registries)
from .document.extensions import register_extensions
from .document.store import DEFAULT_PREFIX, set_clusters
from .errors import CorefError
from .hints import Aliases, given_mentions
from .model.decoding import Decoded, Decoder
from .model.prediction import Calibration, Prediction, to_prediction
from .model.ranking import Query, Ranking
from .model.wrapper import CorefModel
from .processes import one_thread_in_workers
from .training.checks import check_examples, check_readers
from .training.mention_loss import mention_loss
from .training.objectives import Objective
from .training.targets import make_targets
from .training.twins import twin_loss, twin_queries

_WORDS_A_BATCH = 10_000
_SAMPLE_EXAMPLES = 1000
_LOADING = threading.Lock()


@Language.factory(
    "coref_ranker",
    assigns=["doc.spans"],
    default_config={
        "model": Config().from_disk(Path(__file__).parent / "default_model.cfg")["model"],
        "objective": {"@losses": "spacy_coref_rank.Likelihood.v1"},
        "decoder": {"@misc": "spacy_coref_rank.EntityDecoder.v1"},
        "scorer": {"@scorers": "spacy_coref_rank.Scorer.v1"},
        "prefix": DEFAULT_PREFIX,
        "extension_prefix": "coref",
        "greedyness": 0.5,
        "singletons": False,
        "mentions": None,
        "find_mentions": True,
        "aliases": [],
    },
    default_score_weights={
        "coref_conll_f": 1.0,
        "coref_muc_f": 0.0,
        "coref_bcub_f": 0.0,
        "coref_ceafe_f": 0.0,
        "coref_mention_f": 0.0,
    },
)
def make_coref_ranker(
    nlp: Language,
    name: str,
    model: CorefModel,
    objective: Objective,
    decoder: Callable,
    scorer: Callable | None,
    prefix: str,
    extension_prefix: str,
    greedyness: float,
    singletons: bool,
    mentions: str | None,
    find_mentions: bool,
    aliases: list[list[str]],
) -> "CorefRanker":
    return CorefRanker(
        nlp.vocab,
        model,
        name,
        objective=objective,
        decoder=decoder,
        scorer=scorer,
        prefix=prefix,
        extension_prefix=extension_prefix,
        greedyness=greedyness,
        singletons=singletons,
        mentions=mentions,
        find_mentions=find_mentions,
        aliases=Aliases(aliases, nlp.make_doc),
    )


class CorefRanker(TrainablePipe):
    """Resolves coreference. Until it is given other weights, it uses the shipped ones."""

    def __init__(
        self,
        vocab: Vocab,
        model: CorefModel,
        name: str,
        *,
        objective: Objective,
        decoder: Decoder,
        scorer: Callable | None,
        prefix: str,
        extension_prefix: str,
        greedyness: float,
        singletons: bool,
        mentions: str | None,
        find_mentions: bool,
        aliases: Aliases,
    ) -> None:
        if mentions is None and not find_mentions:
            raise CorefError("With find_mentions off, `mentions` must say where they come from.")
        register_extensions(extension_prefix)
        self.vocab, self.model, self.name = vocab, model, name
        self.objective, self.decoder, self.scorer = objective, decoder, scorer
        self.prefix, self.extension_prefix = prefix, extension_prefix
        self.greedyness, self.singletons = greedyness, singletons
        self.mentions, self.find_mentions, self.aliases = mentions, find_mentions, aliases
        self.cfg: dict[str, Any] = {}  # saved with the weights; empty while there are none
        self._made_by = os.getpid()

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)  # type: ignore[misc]
        register_extensions(self.extension_prefix)

    @property
    def greedyness(self) -> float:
        """From 0 to 1: the higher, the more links."""
        return self._greedyness

    @greedyness.setter
    def greedyness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise CorefError(f"greedyness must be from 0 to 1, not {value}.")
        self._greedyness = value

    @property
    def calibration(self) -> Calibration:
        self.ensure_weights()
        return Calibration(**self.cfg["calibration"])

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Batches are bounded in words too, since a thousand Docs may be a thousand books."""
        batch: list[Doc] = []
        words = 0
        for doc in stream:
            batch.append(doc)
            words += len(doc)
            if len(batch) >= batch_size or words >= _WORDS_A_BATCH:
                yield from super().pipe(batch, batch_size=batch_size)
                batch, words = [], 0
        yield from super().pipe(batch, batch_size=batch_size)

    def rank(self, docs: Iterable[Doc]) -> list[tuple[Ranking, Decoded]]:
        """Each Doc's scores, and the entities that they give."""
        docs = list(docs)
        aliased = [self.aliases(doc) for doc in docs]
        queries = [self._query(doc, known) for doc, known in zip(docs, aliased, strict=True)]
        with one_thread_in_workers(self._made_by):
            new_odds = self.calibration.new_odds * 1000 ** (1 - 2 * self.greedyness)
            return [
                (ranking, self.decoder(ranking, new_odds=new_odds, aliases=known))
                for ranking, known in zip(self.model.predict(queries), aliased, strict=True)
            ]

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        return [
            to_prediction(ranking.mentions, decoded, self.singletons, self.calibration)
            for ranking, decoded in self.rank(docs)
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Prediction]) -> None:
        for doc, (clusters, choices) in zip(docs, scores, strict=True):
            set_clusters(doc, clusters, prefix=self.prefix, choices=choices)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{"prefix": self.prefix, **kwargs})

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, "CorefRanker.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        self.ensure_weights()
        set_dropout_rate(self.model, drop)
        queries = [self._query(example.predicted) for example in examples]
        queries += twin_queries(examples, self.prefix)
        rankings, backprop = self.model.begin_update(queries)
        value, loss = self.get_loss(examples, rankings)
        if loss.requires_grad:
            backprop(loss)  # type: ignore[arg-type]
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += value
        return losses

    def get_loss(  # type: ignore[override]
        self, examples: Iterable[Example], scores: Sequence[Ranking]
    ) -> tuple[float, Tensor]:
        """The loss a mention, as a number and as the tensor that the model backpropagates."""
        examples = list(examples)
        rankings, twins = scores[: len(examples)], scores[len(examples) :]
        total = twin_loss(twins)
        for example, ranking in zip(examples, rankings, strict=True):
            if len(ranking.mentions):
                targets = make_targets(example, ranking, self.prefix)
                total = total + self.objective(ranking, targets) + mention_loss(ranking, targets)
        loss = total / max(1, sum(len(ranking.mentions) for ranking in rankings))
        return loss.item(), loss

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        init_from: str | None = None,
    ) -> None:
        """Start afresh, or from `init_from`: "shipped", or a saved pipeline's name or path."""
        validate_get_examples(get_examples, "CorefRanker.initialize")
        examples = list(islice(get_examples(), _SAMPLE_EXAMPLES))
        # A bare `nlp.initialize()` passes this dummy. It must not leave random weights behind.
        if [example.text for example in examples] == ["x y z "] and not init_from:
            self.ensure_weights()
            return
        check_readers(nlp.config.get("corpora", {}) if nlp else {})
        check_examples(examples, self.prefix, is_fresh=not init_from)
        if init_from:
            saving.load_start(self.model, init_from, self.vocab.lang)
        else:
            self.model.initialize(X=[Query(example.predicted) for example in examples[:10]])
        self.cfg = {"calibration": Calibration()._asdict()}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._dump(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "CorefRanker":
        if "model" not in exclude:
            self.cfg = saving.load(self.model, saving.read_bytes(bytes_data), "The data")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        saving.write_folder(Path(path), self._dump(exclude))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CorefRanker":
        if "model" not in exclude:
            self.cfg = saving.load(self.model, saving.read_folder(Path(path)), path)
        return self

    def _dump(self, exclude: Iterable[str]) -> dict[str, bytes]:
        self.ensure_weights()
        parts = saving.dump(self.model, self.cfg)
        return {name: part for name, part in parts.items() if name not in exclude}

    def ensure_weights(self) -> None:
        """Load the shipped weights now, unless the pipe has some. The factory must do no I/O."""
        if not self.cfg and not self.model.attrs.get("has_weights", True):
            self.cfg = {"calibration": Calibration()._asdict()}
        if not self.cfg:
            with _LOADING:
                self.cfg = self.cfg or saving.load_start(self.model, "shipped", self.vocab.lang)

    def _query(self, doc: Doc, aliased: Iterable[tuple[int, int]] = ()) -> Query:
        return Query(doc, [*given_mentions(doc, self.mentions), *aliased], self.find_mentions)
