"""The games and the explorer, played as a reader would play them."""

import json
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

ONES, UNIQUE, STOPPING = "01-reroll-the-ones", "04-unique-dice", "06-keep-or-roll"
# Math.random, seeded, and able to give chosen faces first.
DICE = """
    let state = 1;
    window.loaded = [];
    Math.random = () => loaded.shift() ?? (state = (state * 48271) % 2147483647) / 2147483647;
"""


def sit(page, site, chapter, title="Play it"):
    page.add_init_script(DICE)
    page.route("**/mathjax/**", lambda route: route.fulfill(body=""))  # slow, and tested elsewhere
    page.goto(f"{site}/chapters/{chapter}.html")
    return page.locator(".game", has_text=title)


def load(page, faces, sides=6):
    page.evaluate("next => loaded.push(...next)", [(face - 0.5) / sides for face in faces])


def press(game, name):
    game.get_by_role("button", name=name, exact=True).click()


def showing(game):
    """The faces in the tray, by counting their pips."""
    return game.locator(".tray .die").evaluate_all(
        "dice => dice.map(die => die.querySelectorAll('circle').length)"
    )


def score(game):
    return game.locator(".score").text_content()


def test_ones_are_rerolled_by_keyboard(page, site):
    game = sit(page, site, ONES)
    load(page, [1, 1, 5, 2])
    game.get_by_role("button", name="Roll").focus()
    for key, faces in ("Enter", [1]), ("Space", [1, 1]), ("Enter", [1, 1, 5]), ("Enter", [2]):
        page.keyboard.press(key)
        assert showing(game) == faces
    assert "2 games: average pay 3.500" in score(game)


def test_the_exact_value_waits_until_it_is_asked_for(page, site):
    game = sit(page, site, ONES)
    press(game, "Roll")
    assert "exactly" not in game.text_content()
    press(game, "Show the exact value")
    assert "worth exactly 4." in score(game)
    press(game, "Start over")
    assert "exactly" not in game.text_content() and "No games yet" in score(game)


def test_a_unique_die_can_become_a_duplicate(page, site):
    game = sit(page, site, UNIQUE)
    load(page, [1, 2, 3, 3] + [1, 1] + [1, 3, 4] + [2, 4, 2, 4], sides=4)
    for button, faces in [
        ("Roll", [1, 2, 3, 3]),
        ("Reroll the pair", [1, 2, 1, 1]),
        ("Reroll the triple", [1, 2, 3, 4]),
        ("Play again", [2, 4, 2, 4]),
    ]:
        press(game, button)
        assert showing(game) == faces
    assert "You lose" in game.text_content() and "2 games: 50.0% won" in score(game)


def test_keeping_and_rolling_again_by_touch(browser, site):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        game = sit(page, site, STOPPING)
        load(page, [5, 6, 1])
        for name in "Roll", "Keep the 5", "Play again", "Roll again":
            game.get_by_role("button", name=name, exact=True).tap()
        game.get_by_role("button", name="Keep").tap(force=True)  # there is nothing to keep
        assert showing(game) == [6, 1] and "2 games by hand: average pay 3.000" in score(game)
        game.get_by_role("button", name="Play 1,000").tap()
        expect(game.locator(".chart .along").last).to_have_text("1,000")  # the line has grown

        explorer = page.locator(".game", has_text="Explore")
        explorer.get_by_label("Sides").tap()  # the middle of the slider
        expect(explorer.locator(".faces").first.locator(".die")).to_have_count(11)


def test_a_double_tap_on_roll_does_not_choose(page, site):
    game = sit(page, site, STOPPING)
    load(page, [6, 1])
    game.get_by_role("button", name="Roll", exact=True).dblclick()
    assert showing(game) == [6] and "No games yet" in score(game)


def test_the_exact_value_is_that_of_the_rule_now_chosen(page, site):
    game = sit(page, site, STOPPING)
    press(game, "Play 1,000 games")
    game.locator("select").select_option("6")
    press(game, "Show the exact value")
    assert "keeping 6 or more" in score(game) and "worth exactly 47/12" in score(game)


@pytest.mark.parametrize(
    "chapter, rule, exact, spread",
    [
        (ONES, None, "4", 1.5),
        (UNIQUE, None, "9/20", 0.5),
        (STOPPING, "4", "17/4", 1.5),
        (STOPPING, "6", "47/12", 1.9),
    ],
)
def test_batches_approach_the_exact_value(page, site, violations, chapter, rule, exact, spread):
    game = sit(page, site, chapter)
    if rule:
        game.get_by_role("combobox").select_option(rule)
    game.get_by_role("button", name="Play 1,000").evaluate(
        "button => { for (let i = 0; i < 50; i++) button.click() }"
    )
    average, percent = re.search(r"^50,000 games.*?(\d+\.\d+)(%?)", score(game)).groups()
    mean = float(average) / (100 if percent else 1)
    assert abs(mean - Fraction(exact)) < 4 * spread / 50_000**0.5
    assert f"exactly {exact}" in score(game)
    assert ("No rule does better" in score(game)) == (rule == "4")
    heights = game.locator("line.exact, .chart > circle").evaluate_all(
        "marks => marks.map(mark => parseFloat(mark.getAttribute('y1') ?? mark.getAttribute('cy')))"
    )
    assert heights[0] == pytest.approx(heights[1], abs=1)

    game.evaluate("game => document.querySelector('article section').replaceChildren(game)")
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert violations({"runOnly": ["wcag2a", "wcag2aa"]}) == []


def test_the_explorer_follows_its_sliders(page, site):
    explorer = sit(page, site, STOPPING, "Explore")

    def kept():
        rows = explorer.locator(".faces")
        return rows.evaluate_all("rows => rows.map(row => row.querySelectorAll('.kept').length)")

    assert "14/3 ≈ 4.667" in score(explorer) and kept() == [2, 3, 6]
    explorer.get_by_label("Sides").press("End")
    assert "72/5 = 14.4" in score(explorer) and kept() == [8, 10, 20]
    explorer.get_by_label("Sides").fill("6")
    explorer.get_by_label("Rolls").press("ArrowLeft")
    for _ in range(4):
        explorer.get_by_label("Reroll cost").press("ArrowRight")
    assert "23/6" in score(explorer) and kept() == [4, 6]
    explorer.get_by_label("Rolls").press("End")
    assert "worth 4." in score(explorer) and kept() == [4]


def test_every_setting_of_the_explorer_is_the_best_play(page, site):
    data = json.loads(sit(page, site, STOPPING, "Explore").get_attribute("data-json"))
    assert len(data["games"]) > 10
    for sides, by_cost in data["games"].items():
        faces = range(1, int(sides) + 1)
        for cost, solved in zip(data["costs"], by_cost, strict=True):
            again = Fraction(0)
            for rolls, (value, lowest) in enumerate(solved, start=1):
                if rolls == len(solved):  # with no limit, rolling again is the same game
                    again = Fraction(value) - Fraction(cost)
                assert Fraction(value) == Fraction(sum(max(f, again) for f in faces), len(faces))
                assert lowest == min(face for face in faces if face >= again)
                again = Fraction(value) - Fraction(cost)
