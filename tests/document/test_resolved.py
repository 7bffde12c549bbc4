"""Resolved text, on model-labelled clusters that are written into each case."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coref_rank import CorefError, Edit, clusters, render, resolve
from spacy_coref_rank.document.store import set_clusters

LENA = "{Lena}1 came. "
PAIR = "{Ana and Raj}1 came. "
SAM = "{Sam}1 came. "


def cases(table, opening=""):
    """Lines of `marked text => result`. With no result, the text must stay as it is."""
    rows = [line.strip().partition(" => ") for line in table.strip().splitlines()]
    return [(opening + marked, result) for marked, _, result in rows]


HER = """
    {Lena}1 lost {her}1 keys, so Tom called {her}1. => Lena lost Lena's keys, so Tom called Lena.
    {Her}1 boat sank. => Lena's boat sank.
    Tom gave {her}1 a book. => Tom gave Lena a book.
    Tom gave {her}1 flowers. => Tom gave Lena flowers.
    Tom gave {her}1 keys to Bo. => Tom gave Lena's keys to Bo.
    Tom gave {her}1 son a book. => Tom gave Lena's son a book.
    Tom told {her}1 that it rained. => Tom told Lena that it rained.
    Tom let {her}1 go. => Tom let Lena go.
    That made {her}1 happy. => That made Lena happy.
    We saw {her}1 running. => We saw Lena running.
    We found {her}1 wedding ring. => We found Lena's wedding ring.
    We saw {her}1 yesterday. => We saw Lena yesterday.
    We saw {her}1 last week. => We saw Lena last week.
    We read {her}1 last book. => We read Lena's last book.
    We thanked {her}1 warmly. => We thanked Lena warmly.
    We met {her}1 lovely family. => We met Lena's lovely family.
    We met {her}1 family. => We met Lena's family.
    We drove {her}1 home. => We drove Lena home.
    We painted {her}1 home. => We painted Lena's home.
    We met {her}1 only son. => We met Lena's only son.
    We dressed {her}1 wound. => We dressed Lena's wound.
    We read {her}1 will. => We read Lena's will.
    We met {her}1 "friend". => We met Lena's "friend".
    "Call {her}1," he said. => "Call Lena," he said.
    All who met {her}1 smiled. => All who met Lena smiled.
    We met {{her}1 then husband}2. => We met Lena's then husband.
    We met {{her}1 and Tom}2. => We met Lena and Tom.
    The red one is {hers}1. => The red one is Lena's.
"""
PLURAL_THEY = """
    Now {they}1're late. => Now Ana and Raj are late.
    {They}1’ve left. => Ana and Raj have left.
    {they}1 're late . => Ana and Raj are late .
    {They}1 sing and dance. => Ana and Raj sing and dance.
    {Their}1 car is {theirs}1. => Ana and Raj's car is Ana and Raj's.
"""
SINGULAR_THEY = """
    {They}1 are late. => Sam is late.
    {They}1're late. => Sam is late.
    {They}1've left. => Sam has left.
    {They}1 really don’t care. => Sam really doesn’t care.
    {They}1 weren't late. => Sam wasn't late.
    {They}1 often worry. => Sam often worries.
    {They}1 like tea. => Sam likes tea.
    {They}1 teach. => Sam teaches.
    {They}1 left and {they}1 can't return. => Sam left and Sam can't return.
    Are {they}1 late? => Is Sam late?
    Why did {they}1 leave? => Why did Sam leave?
    {They}1 sing and dance.
"""
OTHERS = """
    {Omar}1 said {he}1's late. => Omar said Omar's late.
    {Omar}1 said {he}1’ll go if {he}1’d won. => Omar said Omar’ll go if Omar’d won.
    {Omar}1 is a baker. {His}1 first shop was tiny. => Omar's first shop was tiny.
    {Omar}1 didn’t pay. It’s {his}1. => It’s Omar’s.
    {James}1 lost {his}1 hat. => James lost James's hat.
    {The dogs}1 ate {their}1 food. => The dogs ate the dogs' food.
    {The children}1 ate {their}1 food. => The children ate the children's food.
    {The bus}1 lost {its}1 way. => The bus lost the bus's way.
    {Ana and James}1 sold {their}1 car. => Ana and James sold Ana and James's car.
    {Omar's}1 shop shut. {He}1 sold {his}1 van. => Omar sold Omar's van.
    {The girls'}1 team won. {They}1 cheered. => The girls cheered.
    {Acme's}1 shares fell. {It}1 closed. => Acme closed.
    {McDonald's}1 opened. {It}1 sold {its}1 van. => McDonald's sold McDonald's van.
    {She}1 rows daily. {Her}1 boat is red.
    {This}1 is odd, but {it}1 works.
    {Lena}1 hurt {herself}1. "{I}1 fell," {you}2 heard in {your}2 room.
    {Nobody}1 lost {his}1 way.
    {Each student}1 has {their}1 desk.
    {A tenant}1 pays {his}1 or {her}1 rent.
    {Lena}1 left, didn't {she}1?
    Prices {dropped}1. {It}1 hurt.
    {Computing}1 pays, so {IT}1 grew.
    {{Ana}2 and {Raj}3}1 met. {Raj}3 paid, and {they}1 sang. => Raj paid, and Ana and Raj sang.
    {The man who lost {his}1 hat}1 left. {He}1 ran. => who lost his hat left. The man ran.
    {Lena}1 met {{her}1 brother}2. {He}2 waved. => met Lena's brother. Lena's brother waved.
    {Lena}1 came. {{Her}1 son}2 hid. I saw {him}2. => I saw Lena's son.
    {She}1 came. {{Her}1 son}2 hid. I saw {him}2. => Her son hid. I saw her son.
    {My aunt}1 has {a parrot}2. {She}1 feeds {it}2. => My aunt feeds the parrot.
    {An owl}1 hooted. {It}1 flew. I saw {it}1. => The owl flew. I saw the owl.
    {A lot of people}1 came. {They}1 are here. => A lot of people are here.
    Before {she}1 left, {Mara}1 ate. => Before Mara left, Mara ate.
    We saw {the dog}1. {It}1 barked. => The dog barked.
    {Dogs}1 bark. I like {them}1. => I like dogs.
    {Kenyans}1 voted. I met {them}1. => I met Kenyans.
    {Rose}1 grew a rose. I met {her}1. => I met Rose.
    {Water}1 is scarce, so save {it}1, as water costs. => so save water, as water costs.
    I saw {The Hague}1 and liked {it}1. => and liked The Hague.
    I use {eBay}1. {It}1 works. => eBay works.
    {mara}1 said {she}1 won => mara said mara won
    {Ada Quill (b. 3 May 1901)}1 was a pilot. {She}1 flew mail. => . Ada Quill flew mail.
    {Ada (Addie) Quill}1 flew. {She}1 won. => . Ada Quill won.
    {Ada Quill, a pilot and poet,}1 flew. {She}1 won. => . Ada Quill won.
    {Our pilot, Ada Quill,}1 flew. {She}1 won. => . Ada Quill won.
    {Ada Quill — a pilot}1 — flew. {She}1 won. => . Ada Quill won.
    {A pilot named Ada}1 flew. {She}1 won. => . Ada won.
    {The pilot, who was ill,}1 flew. {She}1 won. => . The pilot won.
    {The tall, dark stranger}1 came. {He}1 sat. => . The tall, dark stranger sat.
    {Ana, Raj, and Mia}1 came. {They}1 sat. => . Ana, Raj, and Mia sat.
    {Ana (32) and Raj (34)}1 came. {They}1 sat. => . Ana and Raj sat.
    {Ana, who sings, and Raj}1 came. {They}1 sat. => . Ana and Raj sat.
    {Ana and Raj, both bakers,}1 came. {They}1 sat. => . Ana and Raj sat.
    {Those who wait}1 win. {They}1 know. => . Those who wait know.
    {The house in which we met}1 fell. {It}1 was old. => . The house was old.
    {Bo}1 sold {the book {he}1 wrote}2. {It}2 was long. => . The book was long.
    {The head of the school}1 came. {She}1 sat. => . The head of the school sat.
    {A red kayak from the shop by the lake}1 sank. {It}1 leaked. => . The red kayak leaked.
    {Our trip to Portland, Oregon}1 ended. {It}1 was fun. => . Our trip to Portland was fun.
    {The head of Acme, Ada Quill,}1 came. {She}1 sat. => . The head of Acme sat.
    {The one that won}1 came. {He}1 sat. => . The one that won sat.
    {A cat and a dog}1 came. {They}1 sat. => . The cat and the dog sat.
    {Ten students taking the same hard course}1 came. {They}1 sat. => . Ten students sat.
    I do solemnly {swear}1. {It}1 is an oath.
    {Many}1 lost {their}1 homes.
    {Berg}1 came. {Karl Berg}1 sat, and {he}1 ate. => and Karl Berg ate.
"""


@pytest.mark.parametrize(
    ("marked", "ending"),
    cases(HER, LENA) + cases(PLURAL_THEY, PAIR) + cases(SINGULAR_THEY, SAM) + cases(OTHERS),
)
def test_resolved_text(annotate, marked, ending):
    doc = annotate(marked)
    if ending:
        assert doc._.coref_resolved[-len(ending) :] == ending
    else:
        assert doc._.coref_resolved == doc.text


def stand_in(annotate, main):
    return resolve(annotate(f"We saw {{{main}}}1 there. We met {{her}}1.")).edits[0].replacement


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("the woman who called Tom", "the woman"),
        ("the reporter that named Smith", "the reporter"),
        ("the man who has a dog named Rex", "the man"),
        ("the owner of a dog named Rex", "the owner of a dog named Rex"),
        ("a dog named Rex", "Rex"),
        ("that dog called Rex", "Rex"),
    ],
)
def test_a_name_is_taken_only_from_the_one_it_names(annotate, main, expected):
    assert stand_in(annotate, main) == expected


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("the mayor of Portland, Oregon,", "the mayor of Portland"),
        ("the mayor of Salt Lake City, Utah", "the mayor of Salt Lake City"),
        ("the mayor of Rio de Janeiro, Brazil", "the mayor of Rio de Janeiro"),
        ("the dean at Albany, New York", "the dean at Albany"),
        ("the software maker Acme, Inc.", "the software maker Acme"),
        ("the law firm Vos, L.L.C.", "the law firm Vos"),
        ("rights leader Martin Luther King, Jr.", "rights leader Martin Luther King"),
        ("our guest, Ada Quill, PhD", "Ada Quill"),
        ("the head of the school, Ada Quill", "Ada Quill"),
    ],
)
def test_the_end_of_a_name_is_no_appositive(annotate, main, expected):
    assert stand_in(annotate, main) == expected


WHICH_VERB = """
    How long will {they}1 stay? => How long will Sam stay?
    How many albums did {they}1 make? => How many albums did Sam make?
    How long had {they}1 known? => How long had Sam known?
    In May {they}1 travel. => In May Sam travels.
    The trouble is {they}1 know. => The trouble is Sam knows.
    What time do {they}1 open?
    How old are {they}1 getting?
    How often were {they}1 seen?
    How long have {they}1 known?
    {They}1 first met in Rome. => Sam first met in Rome.
    {They}1 first wash it. => Sam first washes it.
    {They}1 last won in 1990. => Sam last won in 1990.
    {They}1 last longer. => Sam lasts longer.
    {They}1 ain't happy.
    Ain't {they}1 happy?
    {They}1 needn't go.
    We asked that {they}1 be fair.
    {They}1 withheld it. => Sam withheld it.
    {They}1 overpaid. => Sam overpaid.
"""


@pytest.mark.parametrize(("marked", "result"), cases(WHICH_VERB, SAM))
def test_singular_they_inflects_only_its_own_present_verb(annotate, marked, result):
    doc = annotate(marked)
    assert doc._.coref_resolved == (f"Sam came. {result}" if result else doc.text)


def test_spacing_is_kept_but_a_wrapped_main_is_put_on_one_line(annotate):
    doc = annotate("{Ada\r\n  Quill}1 flew.\t {She}1\xa0lost  {her}1\r\nway.\n")
    assert doc._.coref_resolved == "Ada\r\n  Quill flew.\t Ada Quill\xa0lost  Ada Quill's\r\nway.\n"


def test_a_tag_settles_her(annotate):
    doc = annotate("{Lena}1 came. We saw {her}1 duck.")
    assert doc._.coref_resolved.endswith("Lena's duck.")
    doc[5].tag_ = "PRP"
    assert doc._.coref_resolved.endswith("Lena duck.")


def test_mains_that_hold_each_other_end(annotate):
    doc = annotate("{{His}2 sister}1 met {{her}1 brother}2.")
    assert doc._.coref_resolved.endswith("sister's brother.")


def test_edits_have_source_offsets_and_confidence(annotate):
    doc = annotate("{Ana and Raj}1 ran. {They}1@0.8're fit.")
    assert resolve(doc).edits == [Edit(17, 24, "They're", "Ana and Raj are", 0, 11, 0.8)]


def test_nothing_rests_on_a_weak_link(annotate):
    doc = annotate("{Mara}1 sat. {She}1@0.9 ate. {She}1@0.4 rose. {She}1@0.99 left.")
    assert resolve(doc, min_confidence=0.5).text == "Mara sat. Mara ate. She rose. She left."


def test_min_confidence_is_a_probability(annotate):
    with pytest.raises(CorefError, match="from 0 to 1"):
        resolve(annotate("Hi"), min_confidence=80)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{Acme}1 grew. {The firm's}1 boss left.", "Acme grew. Acme's boss left."),
        ("{Omar}1 is {the baker}1.", "Omar is the baker."),
        ("{Omar}1, {the baker}1, sang.", "Omar, the baker, sang."),
        ("{Ann}1 has {Rex}2. {{Her}1 dog}2 barks.", "Ann has Rex. Rex barks."),
        ("I got {a kayak}1. {The boat}1 leaks.", "I got a kayak. The kayak leaks."),
    ],
)
def test_descriptions(annotate, marked, expected):
    assert resolve(annotate(marked), descriptions=True).text == expected


VOCABULARY = """Ana she her They they 's 're are , ( ) who and a The it its ’ " - . IT named"""
WORDS = [*VOCABULARY.split(), "\n"]


@given(st.data())
def test_any_clusters_give_edits_that_rebuild_the_text(nlp, data):
    doc = nlp(" ".join(data.draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=14))))
    starts = st.integers(0, len(doc) - 1)
    ranges = st.builds(
        lambda i, n: (i, min(i + n, len(doc))), starts, st.sampled_from([1, 1, 2, 5])
    )
    set_clusters(doc, data.draw(st.lists(st.lists(ranges, max_size=5), max_size=4)))
    text, edits = resolve(doc, descriptions=True)
    rebuilt = doc.text
    for edit in reversed(edits):
        assert rebuilt[edit.start_char : edit.end_char] == edit.original
        rebuilt = rebuilt[: edit.start_char] + edit.replacement + rebuilt[edit.end_char :]
    assert rebuilt == text
    assert render(doc).count("<sub ") == sum(map(len, clusters(doc)))
