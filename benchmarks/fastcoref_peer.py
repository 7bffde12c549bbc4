"""Time fastcoref on a JSON list of texts. This runs in fastcoref's own environment.

Its time does not depend on its weights, so the model is F-coref's architecture with random ones:
distilroberta-base, which is roberta-base with six layers, under F-coref's head.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import spacy
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from transformers import AutoConfig, AutoTokenizer

ENCODER = "FacebookAI/roberta-base"
HEAD = {
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "max_span_length": 30,
    "max_segment_len": 512,
    "dropout_prob": 0.3,
}


def main(path: Path) -> None:
    texts = json.loads(path.read_text(encoding="utf-8"))
    config = AutoConfig.from_pretrained(ENCODER, num_hidden_layers=6)
    config.coref_head = HEAD
    with tempfile.TemporaryDirectory() as folder:
        FCorefModel(config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
        model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
        model.predict(["Mara bought a kayak. She loves it."])
        start = time.perf_counter()
        model.predict(texts)
        seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
