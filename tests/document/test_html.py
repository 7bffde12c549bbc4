import shutil

import pytest

from spacy_coref_rank import CorefError, render
from spacy_coref_rank.document.store import set_clusters

STORY = "{Lena}1 met {{her}1@0.9 brother}2.\n{He}2@0.4 thanked {her}1@0.75."


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: trouble.append(request.url))
    yield page
    page.close()
    assert trouble == []


def test_hovering_lights_one_chain_of_one_document(annotate, page):
    page.set_content(render([annotate(STORY), annotate(STORY)]))
    page.locator("mark").first.hover()
    assert page.locator("mark.lit").all_text_contents() == ["Lena", "her", "her"]
    page.mouse.move(0, 0)
    assert page.locator(".lit").count() == 0


def test_the_legend_steps_through_a_chain_by_keyboard(annotate, page):
    page.set_content(render(annotate(STORY)))
    button = page.get_by_role("button", name="her brother")
    for expected in "her brother", "He", "her brother":
        button.press("Enter")
        assert page.locator(".current").text_content() == expected
    button.press("Escape")
    assert page.locator(".lit").count() == 0


def test_numbers_and_confidence_are_shown_without_colour(annotate, page):
    page.set_content(render(annotate(STORY)))
    label = "e => ['::before', '::after'].map(part => getComputedStyle(e, part).content)"
    assert page.locator("mark.doubtful sub").evaluate(label) == ['"2"', '" 40%"']


def test_markup_stays_text(annotate, page):
    doc = annotate("{<b>Bo</b> &amp; </div><script>x()</script>}1 said {they}1 won")
    page.set_content(render(doc))
    assert page.locator(".text").text_content() == doc.text
    assert page.locator("script").count() == 1


def test_crossing_mentions_keep_their_words(nlp, page):
    doc = nlp("a b c d e")
    set_clusters(doc, [[(0, 2), (4, 5)], [(1, 3), (3, 4)]])
    page.set_content(render(doc))
    assert page.locator(".text").text_content() == doc.text
    assert page.locator('mark[data-entity="2"]').all_text_contents() == ["b", " c", "d"]


def test_a_notebook_gets_a_working_frame(annotate, page):
    page.set_content(render(annotate(STORY))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("mark").last.hover()
    assert frame.locator("mark.lit").count() == 3


def test_a_string_is_refused():
    with pytest.raises(CorefError, match="takes a Doc"):
        render("Mara left.")
