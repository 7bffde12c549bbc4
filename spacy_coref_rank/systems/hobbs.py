"""Hobbs' (1978) search for a pronoun's antecedent, on dependency trees.

A word that heads a mention stands for a noun phrase, and a verb or a root for a clause. What is
left of the path at such a node is the subtrees of its dependents before the one climbed from.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from spacy.tokens import Token

from ..model.lexicon import Form
from .parse import Kind, ParsedMentions

_THIRD_PERSON = (Form.HE, Form.SHE, Form.IT, Form.THEY)
_SENTENCES_BACK = 10
_PROPOSALS = 8
_NOUN_FORMS = {
    word: forms
    for forms, words in {
        (Form.HE,): "man boy guy father dad son brother husband uncle grandfather king mr mr. sir",
        (Form.SHE,): "woman girl lady mother mom mum daughter sister wife aunt grandmother queen"
        " mrs mrs. ms ms. miss",
        (Form.HE, Form.SHE): "person child kid baby friend neighbor neighbour colleague partner"
        " parent student teacher professor doctor nurse lawyer judge officer president minister"
        " senator leader author writer artist scientist driver owner manager director player",
    }.items()
    for word in words.split()
}


def hobbs_proposals(mentions: ParsedMentions) -> dict[int, list[int]]:
    """For each third-person pronoun, the first mentions that agree with it, in Hobbs' order."""
    search = _Search(mentions)
    is_pronoun = np.isin(mentions.forms, _THIRD_PERSON) & (mentions.lengths == 1)
    return {
        pronoun: list(islice(search.proposals(pronoun), _PROPOSALS))
        for pronoun in np.flatnonzero(is_pronoun).tolist()
    }


def hobbs_ranks(
    mentions: ParsedMentions, anaphors: np.ndarray, antecedents: np.ndarray
) -> np.ndarray:
    """[pairs]: where one mention comes among the other's proposals, from 1; 0 if it does not."""
    ranks: dict[tuple[int, int], int] = {}
    for pronoun, proposals in hobbs_proposals(mentions).items():
        for rank, other in enumerate(proposals, start=1):
            ranks[max(pronoun, other), min(pronoun, other)] = rank
    pairs = zip(anaphors.tolist(), antecedents.tolist(), strict=True)
    return np.array([ranks.get(pair, 0) for pair in pairs], dtype=np.int64)


class _Search:
    def __init__(self, mentions: ParsedMentions) -> None:
        self.mentions = mentions
        doc = mentions.words.doc
        self.heads = [doc[index] for index in mentions.words.tokens[mentions.heads].tolist()]
        self.headed: dict[int, list[int]] = defaultdict(list)
        for mention, head in enumerate(self.heads):
            self.headed[head.i].append(mention)
        self.roots = [token for token in doc if token.head == token]
        self.sentence_of_root = {root.i: number for number, root in enumerate(self.roots)}

    def proposals(self, pronoun: int) -> Iterator[int]:
        form = self.mentions.forms[pronoun]
        for token in self._walk(self.heads[pronoun]):
            for mention in self.headed.get(token.i, ()):
                if form in self._pronouns_for(mention):
                    yield mention

    def _walk(self, pronoun: Token) -> Iterator[Token]:
        is_reflexive = pronoun.lower_.endswith(("self", "selves"))
        below, is_first = pronoun, True
        for node in pronoun.ancestors:
            if self._is_node(node):
                is_phrase = node.i in self.headed
                # "A driver in his truck" may be "his", but not "the driver of his truck".
                if is_phrase and not is_first and below.lower_ != "of":
                    yield node
                left = [child for child in node.children if child.i < below.i]
                # At the first node, a phrase needs another node above it: "John saw him".
                shielded = is_first and not is_reflexive
                for token, is_deep in self._breadth_first(left):
                    if is_deep or not shielded:
                        yield token
                if not is_phrase and not is_first:
                    right = [child for child in node.children if child.i > below.i]
                    yield from (each for each, is_deep in self._breadth_first(right) if not is_deep)
                is_first = False
            below = node
        sentence = self.sentence_of_root[below.i]
        for root in reversed(self.roots[max(0, sentence - _SENTENCES_BACK) : sentence]):
            yield from (token for token, _ in self._breadth_first([root]))

    def _breadth_first(self, tops: Iterable[Token]) -> Iterator[tuple[Token, bool]]:
        """Each word of these subtrees, and whether it is below a phrase or a clause in them."""
        level = [(token, False) for token in tops]
        while level:
            yield from level
            level = [
                (child, is_deep or self._is_node(token))
                for token, is_deep in level
                for child in token.children
            ]

    def _is_node(self, token: Token) -> bool:
        return token.i in self.headed or token.pos_ in ("VERB", "AUX") or token.head == token

    def _pronouns_for(self, mention: int) -> tuple[Form, ...]:
        """By person, number and gender."""
        head, kind = self.heads[mention], self.mentions.kinds[mention]
        if kind == Kind.PRONOUN:
            return (Form(self.mentions.forms[mention]),)
        if kind == Kind.LIST or head.tag_ in ("NNS", "NNPS"):
            return (Form.THEY,)
        titles = (child for child in head.lefts if kind == Kind.PROPER)
        for word in (head, *titles):
            if word.lower_ in _NOUN_FORMS:
                return _NOUN_FORMS[word.lower_]
        if head.ent_type_ == "PERSON":
            return Form.HE, Form.SHE
        if kind == Kind.PROPER and not head.ent_type_:
            return Form.HE, Form.SHE, Form.IT
        return () if head.ent_type_ in ("DATE", "TIME") else (Form.IT,)
