"""The package as users install it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = """
import spacy, spacy_coref_rank
nlp = spacy.blank("en")
nlp.add_pipe("coref_ranker")
doc = nlp("Mara bought a kayak. She loves it.")
print(spacy_coref_rank.__file__, doc._.coref_clusters[0].mentions, spacy_coref_rank.render(doc))
"""


def test_a_built_wheel_has_all_that_it_needs(tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT / "spacy_coref_rank", source / "spacy_coref_rank")
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", target, source], check=True)

    def files(root):
        found = (root / "spacy_coref_rank").rglob("*")
        return {path.relative_to(root) for path in found if "__pycache__" not in path.parts}

    assert files(target) == files(ROOT)
    environment = os.environ | {"PYTHONPATH": str(target)}
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, text=True
    )
    assert printed.startswith(str(target)) and "[Mara, She]" in printed
