"""Every deck, opened as a file at the size of a projector."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from dicebook.site.slides import deck

CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
OVERFLOWING = """() => Reveal.getSlides().flatMap((slide, number) => {
    Reveal.slide(number, 0, 99);
    const parts = slide.querySelectorAll(".step > *, mjx-math, pre code, td, .game *");
    return [...parts].filter(part => {
        const { left, right, bottom, width } = part.getBoundingClientRect();
        return width && (left < 40 || right > 1240 || bottom > 700);
    }).slice(0, 1).map(part => `slide ${number + 1}: ${part.outerHTML.slice(0, 60)}`);
})"""


def show(page, built, name, query=""):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{(built / 'slides' / name).as_uri()}.html{query}")
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => 0)")


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_no_slide_overflows_or_needs_the_network(page, built, chapter):
    failed = []
    page.context.set_offline(True)
    page.on("requestfailed", lambda request: failed.append(request.url))
    show(page, built, chapter.stem)
    assert page.evaluate(OVERFLOWING) == []
    assert failed == [] and page.locator("img").count() >= 2
    assert "$" not in "".join(page.locator("section").all_text_contents())


def test_a_slide_that_is_too_full_is_noticed(page, built):
    show(page, built, CHAPTERS[0].stem)
    page.locator(".step").nth(1).evaluate("step => step.innerHTML += '<p>more</p>'.repeat(12)")
    assert len(page.evaluate(OVERFLOWING)) == 1


def test_a_derivation_comes_a_line_at_a_time_and_the_game_plays(page, built):
    show(page, built, "01-reroll-the-ones")
    turn_to = "part => Reveal.slide(Reveal.getSlides().indexOf(part.closest('section')), 0, -1)"
    table = page.locator(".step:not(.fragment) .derivation").first
    table.evaluate(turn_to)
    expect(table.locator("tbody tr").nth(1)).to_be_hidden()
    page.keyboard.press("Space")
    expect(table.locator("tbody tr").nth(1)).to_be_visible()
    page.locator(".game").evaluate(turn_to)
    page.get_by_role("button", name="Play 1,000 games").click()
    expect(page.locator(".score")).to_contain_text("1,000 games")


def test_it_prints_with_one_slide_to_a_page(page, built):
    show(page, built, "01-reroll-the-ones", "?print-pdf")
    page.wait_for_selector(".pdf-page")
    pages = page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n")
    assert pages == page.locator("section").count()


def test_a_missing_cell_is_named(tmp_path, caplog):
    (chapter := tmp_path / "01-a.ipynb").write_bytes(CHAPTERS[0].read_bytes())
    (tmp_path / "slides").mkdir()
    (tmp_path / "slides/01-a.md").write_text("# A\n\n## B\n\n<!--show: nothing-->\n")
    deck(chapter, "", "")
    assert "one cell tagged slide-nothing" in caplog.text
