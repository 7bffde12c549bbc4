"""Fresh processes, worker processes and threads."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

FRESH = """
import os, socket, sys
def refuse(*args, **kwargs):
    raise AssertionError("the network was used")
socket.socket.connect = socket.getaddrinfo = refuse

import numpy, spacy, torch
nlp = spacy.blank("en")
assert not spacy.tokens.Doc.has_extension("coref_clusters")
assert not {"onnxruntime", "tokenizers"} & set(sys.modules)
state = torch.get_rng_state(), numpy.random.get_state()[1], torch.get_num_threads()
environment = dict(os.environ)
nlp.add_pipe("coref_ranker")
doc = nlp("Mara bought a kayak. She loves it.")
print(doc.spans["coref_clusters_1"])
assert dict(os.environ) == environment
assert torch.equal(state[0], torch.get_rng_state()) and state[2] == torch.get_num_threads()
assert (state[1] == numpy.random.get_state()[1]).all() and torch.is_grad_enabled()
assert not {"transformers", "onnx", "huggingface_hub"} & set(sys.modules)
"""

WORKERS = """
import multiprocessing, sys
import spacy, torch

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    torch.set_num_threads(2)
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker")
    texts = [f"Mara bought {n} kayaks. She loves them. " * 40 for n in range(2, 6)]
    expected = [doc._.coref_resolved for doc in nlp.pipe(texts)]
    found = [doc._.coref_resolved for doc in nlp.pipe(texts, n_process=2, batch_size=1)]
    print(found == expected != texts)
"""


def run(tmp_path, program, *arguments):
    (tmp_path / "program.py").write_text(program)
    (tmp_path / "home").mkdir()
    # ONNX Runtime would keep quiet for these, which a user's machine does not have.
    unset = ("CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    return subprocess.run(
        [sys.executable, "program.py", *arguments],
        cwd=tmp_path,
        env=environment | {"OMP_NUM_THREADS": "2", "HOME": str(tmp_path / "home")},
        stdout=subprocess.PIPE,
        text=True,
        timeout=180,
        check=True,
    ).stdout.strip()


def test_a_fresh_process_resolves_offline_and_changes_no_global_state(tmp_path):
    assert run(tmp_path, FRESH) == "[Mara, She]"
    # Native code bypasses Python's sockets, but telemetry first queues its events in this folder.
    assert not list((tmp_path / "home").rglob("*"))


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_workers_agree_with_a_parent_that_used_two_threads(tmp_path, start_method):
    assert run(tmp_path, WORKERS, start_method) == "True"


def test_threads_can_share_a_pipeline(shipped, texts_of):
    texts = [f"Omar has {n} hens. He feeds them, and they thank him. " * n for n in range(2, 26)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda text: texts_of(shipped(text)), texts))
    assert found == [texts_of(shipped(text)) for text in texts]
