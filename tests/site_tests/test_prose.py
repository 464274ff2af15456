"""What the site does to the Markdown before reading it."""

import pytest

from dicebook.markup import without_claims
from dicebook.site.prose import linked

CHAPTERS = {4: "four.ipynb", 5: "five.ipynb"}


@pytest.mark.parametrize(
    "text, links",
    [
        ("See Chapter 4.", "See [Chapter 4](four.ipynb)."),
        ("exercise\n4.12, then", "[exercise\n4.12](four.ipynb#exercise-412), then"),
        ("Chapters 4 and 5", "Chapters [4](four.ipynb) and [5](five.ipynb)"),
        ("in Chapter 4, 5<!--= n --> dice", "in [Chapter 4](four.ipynb), 5<!--= n --> dice"),
    ],
)
def test_references_become_links(text, links):
    assert linked(text, CHAPTERS) == links


@pytest.mark.parametrize(
    "text",
    [
        "### Exercise 4.2",
        "[as in Chapter 4](four.ipynb)",
        "`Chapter 4`",
        "```python\n# as in Chapter 4\n```",
        "their Chapter 4<!--given-->",
        "their Exercise 4.2<!--given-->",
    ],
)
def test_other_mentions_stay_as_they_are(text):
    assert linked(text, CHAPTERS) == text


def test_claims_go_except_from_code():
    text = "$4$<!--= a >\nb --> or 5<!--given-->, as in `4<!--= v -->`. <!--game: stopping-->"
    assert without_claims(text) == "$4$ or 5, as in `4<!--= v -->`. <!--game: stopping-->"
