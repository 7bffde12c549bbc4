"""Score a pipeline's links on short marked-up texts, such as those in assets/everyday.

A predicted mention stands for the gold mention with the same span, or else for one such that each
contains the other's head. The head is found without a parser: of the words before any preposition
or relative pronoun, it is "and", or else the last before a comma or a bracket.

A link is each gold mention but the first of its entity. It is right if its predicted cluster has
an earlier mention of that entity, and no earlier mention of another gold entity.

A false link is a mention that has another before it in its predicted cluster, though it is
unmarked, or the first of its gold entity.
"""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import typer
from spacy.tokens import Doc, Span

import spacy_coref_rank
from spacy_coref_rank.cli._pipeline import load_pipeline
from spacy_coref_rank.corpora.everyday import MarkedText, read_texts

MODIFIER_OPENERS = set("about at by for from in near of on that to which who whose with".split())
COLUMNS = ("links", "right", "false: unmarked", "false: first")


class Mention(NamedTuple):
    start_char: int
    end_char: int
    entity: int


def gold_mentions(case: MarkedText) -> list[Mention]:
    numbered = enumerate(case.clusters)
    return sorted(Mention(*span, entity) for entity, spans in numbered for span in spans)


def head(span: Span) -> int:
    """The character offset of the head word."""
    words = [token for token in span if not token.is_space]
    openers = (i for i, word in enumerate(words) if i and word.lower_ in MODIFIER_OPENERS)
    core = words[: next(openers, None)]
    if conjunction := next((word for word in core if word.lower_ == "and"), None):
        return conjunction.idx
    core = core[: next((i for i, word in enumerate(core) if i and word.text in ",("), None)]
    nouns = [word for word in core if not word.is_punct and word.norm_ != "'s"]
    return (nouns or core)[-1].idx


def match_mentions(doc: Doc, gold: list[Mention], found: list[Span]) -> dict[Span, Mention]:
    """Pair each mention at most once, exact spans first."""
    by_offsets = {(mention.start_char, mention.end_char): mention for mention in gold}
    matched = {
        span: by_offsets.pop(offsets)
        for span in found
        if (offsets := (span.start_char, span.end_char)) in by_offsets
    }
    for (start, end), mention in by_offsets.items():
        words = doc.char_span(start, end, alignment_mode="expand")
        assert words is not None
        for span in found:
            holds_head = span.start_char <= head(words) < span.end_char
            if span not in matched and holds_head and start <= head(span) < end:
                matched[span] = mention
                break
    return matched


def judge(case: MarkedText, doc: Doc) -> tuple[Counter[str], list[str]]:
    """The counts of `COLUMNS`, and each error in words."""
    clusters = [cluster.mentions for cluster in spacy_coref_rank.clusters(doc)]
    gold = gold_mentions(case)
    matched = match_mentions(doc, gold, [span for spans in clusters for span in spans])
    firsts = {mention.entity: mention for mention in reversed(gold)}
    missed = set(gold) - set(firsts.values())
    counts, errors = Counter(links=len(missed)), []
    for spans in clusters:
        entities: set[int] = set()
        for position, span in enumerate(spans):
            mention = matched.get(span)
            if mention in missed:
                if entities == {mention.entity}:
                    missed.remove(mention)
                    counts["right"] += 1
            elif position:
                column = "false: first" if mention else "false: unmarked"
                counts[column] += 1
                errors.append(f"{column} {span.text!r}")
            if mention:
                entities.add(mention.entity)
    errors += [f"wrong {case.text[start:end]!r} at {start}" for start, end, _ in sorted(missed)]
    return counts, errors


def main(
    pipeline: str = typer.Argument(..., help="A package, a folder, or blank:en."),
    texts: Path = typer.Argument(..., exists=True, dir_okay=False),
    errors: bool = typer.Option(False, "--errors", help="List the texts that have an error."),
) -> None:
    """Print the share of links that are right, and the false links, by kind of text."""
    nlp = load_pipeline(pipeline)
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for doc, case in nlp.pipe(((case.text, case) for case in read_texts(texts)), as_tuples=True):
        counts, found = judge(case, doc)
        by_kind[case.kind] += counts
        if errors and found:
            print(f"({case.kind}) {case.text}\n  {spacy_coref_rank.clusters(doc)}")
            print(f"  {'; '.join(found)}\n")
    by_kind["all"] = sum(by_kind.values(), Counter())
    print("| Kind | Links | Right | False: unmarked | False: first |\n|---|--:|--:|--:|--:|")
    for kind, counts in by_kind.items():
        links, right, unmarked, first = (counts[column] for column in COLUMNS)
        print(f"| {kind} | {links} | {right / max(links, 1):.1%} | {unmarked} | {first} |")


if __name__ == "__main__":
    typer.run(main)
