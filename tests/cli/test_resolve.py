import json

import pytest
import spacy
from spacy.language import Language
from typer.testing import CliRunner

from spacy_coref_rank.cli import _pipeline, app
from spacy_coref_rank.document.store import Choice, set_clusters

TEXT = "Mara rows. She is fit."
RESOLVED = "Mara rows. Mara is fit."


class LinkSheToMara:
    """Stands in for the model, so that these tests hold whatever the weights are."""

    prefix = "chains"
    greedyness = 0.5
    singletons = False

    def ensure_weights(self):
        pass

    def __call__(self, doc):
        found = [(token.i, token.i + 1) for token in doc if token.text in ("Mara", "She")]
        choices = {mention: [Choice(found[0], 0.75)] for mention in found[1:]}
        linked = self.greedyness > 0 and len(found) > (0 if self.singletons else 1)
        set_clusters(doc, [found] if linked else [], prefix=self.prefix, choices=choices)
        return doc


Language.factory("link_she_to_mara", func=lambda nlp, name: LinkSheToMara())


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.setattr(_pipeline, "FACTORY", "link_she_to_mara")
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(app, ["resolve", *arguments], stdin, catch_exceptions=False)

    return invoke


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "[Mara]1 rows. [She]1 is fit."),
        (["-f", "resolved"], RESOLVED),
        (["--greedyness", "0"], TEXT),
        (["--min-confidence", "0.8"], TEXT),
        (["--min-confidence", "0.7", "-f", "resolved"], RESOLVED),
        (["--min-confidence", "0.8", "--singletons"], "[Mara]1 rows. [She]2 is fit."),
    ],
)
def test_text_and_standard_input(run, options, expected):
    for result in run("--text", TEXT, *options), run(*options, stdin=TEXT):
        assert (result.exit_code, result.stdout, result.stderr) == (0, expected + "\n", "")


def test_control_characters_are_spelt_out(run):
    assert run("-t", "a\x1b[2J\x9b\u202e\r\nb").stdout == "a\\x1b[2J\\x9b\\u202e\nb\n"


def test_json_lines_keep_their_fields(run):
    line = json.dumps({"id": 7, "body": TEXT, "year": 1901})
    result = run("--input-format", "jsonl", "--field", "body", "-f", "jsonl", stdin=line)
    (record,) = records(result)
    assert (record["id"], record["year"], record["resolved"]) == (7, 1901, RESOLVED)
    (cluster,) = record["clusters"]
    assert cluster["main"]["text"] == record["edits"][0]["replacement"] == "Mara"
    she = {"start_char": 11, "end_char": 14, "text": "She", "confidence": 0.75}
    assert cluster["mentions"][1] == she


def test_a_folder_saved_on_windows(run, tmp_path):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    text = "Mara rows. 🚣\r\n\r\nShe is fit.\r\n"
    (tmp_path / "in" / "A.TXT").write_bytes(text.encode("utf-8-sig"))
    lines = f"\r\n{json.dumps({'text': TEXT})}\r\n \r\n"
    (tmp_path / "in" / "sub" / "B.JSONL").write_bytes(lines.encode("utf-8-sig"))
    (tmp_path / "in" / "photo.png").write_bytes(b"\x89PNG")
    result = run("in", "-f", "jsonl")
    first, second = records(result)
    she = first["clusters"][0]["mentions"][1]
    assert first["text"] == text and text[she["start_char"] : she["end_char"]] == "She"
    assert second["id"].endswith("B.JSONL:2") and second["resolved"] == RESOLVED
    assert result.exit_code == 0 and "photo.png" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "not JSON"),
        (b'"Mara"', "not a JSON object"),
        (b'{"body": "Hi"}', 'no "text" field'),
        (b'{"text": null}', '"text" is not a string'),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"text": "\\ud800"}', "character 0 of the text is not valid Unicode"),
    ],
)
def test_a_bad_record_does_not_lose_the_rest(run, tmp_path, line, cause):
    good = json.dumps({"text": TEXT}).encode()
    (tmp_path / "in.jsonl").write_bytes(b"\n".join([good, line, good]))
    result = run("in.jsonl", "-o", "out.txt")
    assert result.exit_code == 1
    assert f"in.jsonl:2: {cause}" in result.stderr and "2 of 3" in result.stderr
    assert (tmp_path / "out.txt").read_text() == f"{RESOLVED}\n" * 2


def test_the_length_limit(run, tmp_path):
    assert _pipeline.load_pipeline("blank:en").max_length == 5_000_000
    (tmp_path / "long.txt").write_text("a" * 5_000_001)
    result = run("long.txt")
    assert result.exit_code == 1 and "long.txt: " in result.stderr and "5,000,000" in result.stderr


def test_a_failed_run_leaves_the_old_output(run, tmp_path, monkeypatch):
    output = tmp_path / "out.txt"
    output.write_text("old")
    assert "missing.txt: no such file" in run("missing.txt", "-o", "out.txt").stderr
    assert "also an input" in run("out.txt", "-o", "out.txt").stderr
    monkeypatch.setattr(LinkSheToMara, "__call__", lambda self, doc: 1 / len(doc) and doc)
    with pytest.raises(ZeroDivisionError):
        run("-t", TEXT, "-t", "", "-o", "out.txt")
    assert list(tmp_path.iterdir()) == [output] and output.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("out.conll", "(1)\n"), ("out.CONLLU", "Entity=("), ("out.html", 'data-confidence="75%"')],
)
def test_the_ending_of_the_output_chooses_the_format(run, tmp_path, name, expected):
    assert run("-t", TEXT, "-t", "", "-o", name).exit_code == 0
    assert expected in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.TXT.GZ"])
def test_compressed_output_reads_back(run, name):
    assert run("-t", TEXT, "-o", name).exit_code == 0
    assert "Mara rows." in run(name, "-f", "resolved").stdout


def test_conll_has_sentences(run):
    assert run("-t", TEXT, "-f", "conll").stdout.count("\n\n") == 2


def test_processes_keep_results_and_order(run):
    lines = "".join(json.dumps({"text": TEXT * n}) + "\n" for n in range(9))
    options = "--input-format", "jsonl", "-f", "jsonl"
    result = run(*options, "--processes", "2", "--progress", stdin=lines)
    assert result.stdout == run(*options, stdin=lines).stdout
    assert "9 texts" in result.stderr


def test_a_saved_pipeline_keeps_its_resolver(run):
    nlp = spacy.blank("en")
    nlp.add_pipe("link_she_to_mara", name="mine")
    nlp.to_disk("saved")
    assert _pipeline.load_pipeline("saved").pipe_names == ["mine"]
    assert run("-t", "Mara", "-m", "saved", "--singletons").stdout == "[Mara]1\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-m", "nowhere"], "Cannot load the pipeline 'nowhere'"),
        (["-o", "out.pdf"], "--format"),
        (["-o", ".", "-f", "jsonl"], "takes a file"),
        (["."], "has no file that ends in"),
    ],
)
def test_mistakes_get_a_message(run, options, message):
    result = run("-t", TEXT, *options)
    assert result.exit_code == 1 and message in result.stderr


@pytest.mark.parametrize("processes", ["1", "2"])
def test_missing_weights_get_one_message(processes):
    options = "-m", "blank:de", "-t", "Er kam.", "--processes", processes
    result = CliRunner().invoke(app, ["resolve", *options], catch_exceptions=False)
    assert result.exit_code == 1 and "weights are English" in result.stderr
