"""Giving the people in an English text other genders and names, so that neither decides a link."""

import random
from dataclasses import replace
from itertools import accumulate

from ..document.context import her_is_possessive
from ..model.lexicon import TITLES, Form, look_up
from .sample import Sample

_PAIRS = """he:she himself:herself mr:ms mr.:ms. mr:mrs mr.:mrs. mr.:miss sir:madam lord:lady
man:woman men:women boy:girl boys:girls guy:gal gentleman:lady gentlemen:ladies male:female
father:mother fathers:mothers dad:mom dad:mum daddy:mommy papa:mama son:daughter sons:daughters
brother:sister brothers:sisters husband:wife husbands:wives uncle:aunt nephew:niece widower:widow
grandfather:grandmother grandpa:grandma grandson:granddaughter stepfather:stepmother
boyfriend:girlfriend groom:bride fiancé:fiancée king:queen kings:queens prince:princess
emperor:empress duke:duchess earl:countess baron:baroness monk:nun hero:heroine
chairman:chairwoman spokesman:spokeswoman businessman:businesswoman policeman:policewoman
congressman:congresswoman landlord:landlady"""
_OPPOSITES = {
    word: other
    for pair in reversed(_PAIRS.split())
    for word, other in (pair.split(":"), pair.split(":")[::-1])
} | {"him": "her", "his": "her", "hers": "his", "actress": "actor", "waitress": "waiter"}
_NOT_NAMES = {*_OPPOSITES, *TITLES, "the", "a", "an", "my", "our", "your", "their", "her"}
_NAMES = {
    Form.HE: """Adam Ahmed Akira Ali Amir Anders Andrei Antonio Arjun Ben Bilal Bruno Carlos Chidi
    Daniel David Diego Dmitri Edward Emeka Emre Farid Felix Frank George Giorgio Hamid Hans Hassan
    Henry Hiroshi Ibrahim Igor Ivan Jack Jamal James Javier John Jorge Juan Kenji Kofi Kwame Lars
    Luca Luis Malik Marco Mark Mehmet Michael Miguel Mohammed Nikolai Olaf Omar Pablo Paul Pedro
    Peter Pierre Rahul Raj Ravi Robert Samir Sanjay Sean Sergei Sipho Stefan Takeshi Tariq Thabo
    Thomas Tom Tunde Viktor Vikram William Yusuf""".split(),
    Form.SHE: """Aisha Akiko Alice Amara Amina Ana Anjali Anna Astrid Ayesha Beatriz Carmen Chiara
    Chioma Claire Deepa Elena Elif Emily Emma Esther Eva Fatima Freya Grace Hana Helen Ingrid Irina
    Isabel Jane Julia Karen Katya Keiko Lakshmi Laura Leila Lena Linda Lucia Margaret Maria Mariam
    Marta Mary Maya Mei Mia Nadia Naomi Natasha Ngozi Nina Noura Olga Olivia Priya Rachel Rosa Ruth
    Sakura Salma Samira Sarah Siobhan Sofia Sunita Susan Svetlana Thandi Valentina Yasmin Yuki
    Zainab Zara Zeynep""".split(),
}


def swap_people(sample: Sample, *, swap_gender: bool) -> Sample:
    """Rename each person that the text calls he or she, word for word."""
    genders = _given_names(sample)
    new_names: dict[str, str] = {}
    for gender, other in ((Form.HE, Form.SHE), (Form.SHE, Form.HE)):
        unused = sorted(set(_NAMES[other if swap_gender else gender]) - set(sample.words))
        old = [name for name in genders if genders[name] == gender]
        new_names |= dict(zip(old, random.sample(unused, len(unused)), strict=False))
    words = [new_names.get(word, word) for word in sample.words]
    if swap_gender:
        words = [
            _opposite(word, following)
            for word, following in zip(words, [*words[1:], "."], strict=True)
        ]
        for index in _possessive_hers(sample):
            words[index] = _cased("his", like=sample.words[index])
    return replace(
        sample, words=words, speakers=[new_names.get(each, each) for each in sample.speakers]
    )


def gender_twin(sample: Sample) -> list[str] | None:
    """The words with the other gender, if pronouns alone show it: no name, and no "aunt"."""
    forms = [look_up(word).form for word in sample.words]
    ends = (end - 1 - (sample.words[end - 1] in ("'s", "’s")) for _, end in sample.labels.mentions)
    if any(forms[last] == Form.NAME for last in ends):
        return None
    words = swap_people(sample, swap_gender=True).words
    changed = {
        form for form, old, new in zip(forms, sample.words, words, strict=True) if old != new
    }
    return words if changed and changed <= _NAMES.keys() else None


def _possessive_hers(sample: Sample) -> list[int]:
    """Those that open a longer mention or, where the labels may lack it, that seem to."""
    hers = [index for index, word in enumerate(sample.words) if word.lower() == "her"]
    if sample.labels.partial:
        text = " ".join(sample.words)
        starts = list(accumulate((len(word) + 1 for word in sample.words), initial=0))
        return [at for at in hers if her_is_possessive(text, starts[at], starts[at + 1] - 1)]
    openers = {start for start, end in sample.labels.mentions if end - start > 1}
    return [at for at in hers if at in openers and sample.words[at + 1] != "and"]


def _given_names(sample: Sample) -> dict[str, Form]:
    """The first word of the longest name in each cluster that has "he" or "she"."""
    genders = {}
    for cluster in sample.labels.clusters:
        mentions = [sample.words[start:end] for start, end in cluster]
        pronouns = {look_up(words[0]).form for words in mentions if len(words) == 1} & _NAMES.keys()
        name = max(map(_name, mentions), key=len)
        if len(pronouns) == 1 and name:
            genders[name[0]] = pronouns.pop()
    lower_case = set(sample.words)
    return {name: gender for name, gender in genders.items() if name.lower() not in lower_case}


def _name(words: list[str]) -> list[str]:
    """The first run of capitalized words before any comma or preposition, less titles."""
    name: list[str] = []
    for word in words:
        if look_up(word).form == Form.NAME and word.lower().rstrip(".") not in _NOT_NAMES:
            name.append(word)
        elif name or word in (",", "of", "in", "at", "from", "who"):
            return [] if word in ("'s", "’s") and word != words[-1] else name
    return name


def _opposite(word: str, following: str) -> str:
    lower = word.lower()
    if lower == "her":  # the caller knows where it is possessive
        return _cased("him", like=word)
    if lower == "his" and following in ".,;!?":
        return _cased("hers", like=word)
    return _cased(_OPPOSITES[lower], like=word) if lower in _OPPOSITES and word != "miss" else word


def _cased(word: str, *, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word
