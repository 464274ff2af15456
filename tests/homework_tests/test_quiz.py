"""Paper quizzes: what is on them, and that the key fits."""

import pytest
from bs4 import BeautifulSoup

from homework.__main__ import main

MINE = """
from sympy.abc import x

from homework.question import Variant, question

@question("Halve", n=[3])
def halve(n):
    slips = [(n * x, "Not halved."), ("x/5", "Typed as text.")]
    return Variant("Halve 3x.", n * x / 2, "Divide.", slips, "formula", {"x": [2, 7]})

@question("Double <it>", n=range(1, 6))
def double(n):
    return Variant(f"Double {n}.", 2 * n, "Add it to itself.", [(n, "That is not doubled.")])

@question("Hard", n=[7])
def hard(n):
    return Variant("Find a huge sum.", n, "Use a computer.", by_hand=False)
"""


@pytest.fixture
def make(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(MINE)

    def run(questions, *options):
        lines = "\n".join(f"{name} = 2" for name in questions.split())
        (tmp_path / "a.toml").write_text(
            f'title = "Q"\nprivate = ["mine.py"]\n[questions]\n{lines}'
        )
        main(["quiz", str(tmp_path / "a.toml"), "--out", str(tmp_path / "out"), *options])
        pages = [(tmp_path / "out" / name).read_text() for name in ("quiz.html", "key.html")]
        return capsys.readouterr().out, *(BeautifulSoup(page, "html.parser") for page in pages)

    return run


def test_each_version_has_its_own_numbers_and_its_row_of_the_key(make):
    _, quiz, key = make("double", "--versions", "7")
    asked = [int(each.p.text.strip("Double .")) for each in quiz.select(".question")]
    assert sorted(asked[:5]) == [1, 2, 3, 4, 5] and asked[5:] == asked[:2]
    assert [int(cell.text) for cell in key.select(".answers td")] == [2 * n for n in asked]
    assert key.text.count("That is not doubled.") == 7
    assert "Double <it>" in quiz.text and "itself" not in quiz.text and "doubled" not in quiz.text


def test_a_formula_and_its_slips_are_typeset_for_the_marker(make):
    key = make("halve", "--versions", "1")[2]
    assert [part.text for part in key.select_one(".answers td mfrac")] == ["3x", "2"]
    shown = [box.p.text for box in key.select(".box")]
    assert shown[:2] == ["Answer: 3x2", "Mistake: 3xNot halved."] and "2/5" in shown[2]


def test_questions_that_need_a_computer_are_left_out_and_named(make):
    said, quiz, key = make("hard double the-bar-comes-down a-change-of-dice", "--versions", "1")
    assert "computer: hard, the-bar-comes-down." in said and "hard, the-bar" in key.text
    assert [h.text.split(" (")[0] for h in quiz("h2")] == ["1. Double <it>", "2. A change of dice"]
    assert "out of 4." in quiz.text and "Marking notes" in key.text


@pytest.mark.parametrize(
    "questions, versions, cause",
    [
        ("hard", 2, "Every question needs a computer"),
        ("double", 0, "1 to"),
        ("double", 999, "1 to"),
    ],
)
def test_what_cannot_be_made_is_refused(make, tmp_path, questions, versions, cause):
    with pytest.raises(SystemExit, match=cause):
        make(questions, "--versions", str(versions))
    assert not (tmp_path / "out").exists()


def test_the_key_to_papers_that_may_be_out_is_never_lost(make, tmp_path):
    first = make("double")[2]
    assert make("double")[2] == first
    with pytest.raises(SystemExit, match="--replace"):
        make("double two-pairs")
    assert make("double two-pairs", "--replace")[2] != first
    assert (tmp_path / "out/replaced-1/key.html").read_text().count("Version") == 5
    assert "*" in (tmp_path / "out/.gitignore").read_text().split()
