"""Check that each main character of a novel stays one entity, apart from the others.

An occurrence is the name as a whole word, unless the word before it is a title or a name that the
character does not bear: "Mr. Darcy" is Darcy, and "Miss Darcy" and "Georgiana Darcy" are not. Its
mention is the shortest that it heads, which "poor Darcy", "Darcy's" and "Darcy, who left" are, and
"Darcy's sister", "a friend of Darcy" and "Darcy and Bingley" are not. An occurrence with no mention
in any cluster counts against the character.

Two characters share a cluster if it is the largest of both. Strays are occurrences that lie in the
largest cluster of another character.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer
from spacy.tokens import Doc, Span

import spacy_coref_rank
from spacy_coref_rank.cli._pipeline import load_pipeline

PRIDE_AND_PREJUDICE = [
    "Elizabeth=Miss,Bennet",
    "Darcy=Mr.,Fitzwilliam",
    "Jane=Miss,Bennet",
    "Bingley=Mr.,Charles",
    "Wickham=Mr.,George",
]
TITLES = set("Captain Colonel Dr. Lady Lord Miss Mr. Mrs. Ms. Sir".split())
# What may follow a name in a mention of that person, and what may not come before it.
TAIL = re.compile(r"(['’]s?|\s+(him|her)self|\s*,(?!\s*(and|or)\b).*)?[\W_]*", re.DOTALL)
JOINING_WORD = re.compile(r"\b(and|or|of|to|with|for|from|by|who|that)\b")
WORD_BEFORE = re.compile(r"([^\W_]+\.?)\s+$")


def occurrences(text: str, name: str, own_words: list[str]) -> Iterator[re.Match[str]]:
    """Found in the text, not in tokens, so that a name that is stuck to a dash counts too."""
    words = set(re.findall(r"[^\W\d_]+", text))
    names = {word for word in words if word.istitle() and word.lower() not in words}
    anothers = (TITLES | names) - set(own_words)
    later_names = "".join(rf"(\s+{re.escape(word)}\b)?" for word in own_words if word in names)
    for match in re.finditer(rf"(?<![^\W_]){re.escape(name)}(?![^\W_]){later_names}", text):
        before = WORD_BEFORE.search(text, max(0, match.start() - 40), match.start())
        if not (before and before[1] in anothers):
            yield match


def mentions_by_offset(doc: Doc) -> dict[int, list[tuple[Span, int]]]:
    """The mentions over each character, with their clusters' numbers, shortest first."""
    mentions = [(span, cluster.i) for cluster in spacy_coref_rank.clusters(doc) for span in cluster]
    covering = defaultdict(list)
    for span, number in sorted(mentions, key=lambda pair: len(pair[0])):
        for offset in range(span.start_char, span.end_char):
            covering[offset].append((span, number))
    return covering


def cluster_of(name: re.Match[str], covering: list[tuple[Span, int]]) -> int | None:
    for span, number in covering:
        before = name.string[span.start_char : name.start()]
        if TAIL.fullmatch(name.string[name.end() : span.end_char]) and not JOINING_WORD.search(
            before
        ):
            return number
    return None


def main(
    pipeline: str = typer.Argument(..., help="A package, a folder, or blank:en."),
    novel: Path = typer.Argument(..., exists=True, dir_okay=False, help="A UTF-8 text file."),
    characters: list[str] = typer.Option(
        PRIDE_AND_PREJUDICE,
        "--character",
        help="A name, and after = the titles and other names that go with it. Repeatable.",
    ),
) -> None:
    """Print the share of each name's occurrences that lie in one cluster."""
    text = novel.read_text(encoding="utf-8-sig")
    covering = mentions_by_offset(load_pipeline(pipeline)(text))
    spread: dict[str, Counter[int | None]] = {}
    for character in characters:
        name, _, own_words = character.partition("=")
        found = occurrences(text, name, own_words.split(","))
        spread[name] = Counter(cluster_of(match, covering[match.start()]) for match in found)
        if not spread[name]:
            raise typer.BadParameter(f"{name} does not occur in {novel}.")
    largest = {
        name: max(numbers, key=counts.__getitem__)
        for name, counts in spread.items()
        if (numbers := sorted(number for number in counts if number is not None))
    }
    print("| Name | Occurrences | In its largest cluster | In none | Strays | Shares it with |")
    print("|---|--:|--:|--:|--:|---|")
    for name, counts in spread.items():
        own, total = largest.get(name, -1), counts.total()
        strays = sum(counts[number] for number in set(largest.values()) - {own})
        sharers = [other for other, number in largest.items() if other != name and number == own]
        print(
            f"| {name} | {total} | {counts[own] / total:.1%} | {counts[None] / total:.1%} "
            f"| {strays} | {', '.join(sharers) or 'nobody'} |"
        )


if __name__ == "__main__":
    typer.run(main)
