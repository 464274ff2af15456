"""Marks for one student's answers, by the comparison that the book's self-check uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from dicekit.checking.sources import statements
from dicekit.handout import variant_for
from homework import Fault
from homework.grading.notebooks import Cell
from homework.grading.work import Attempt, Work, short_code
from homework.key import AnswerKey, Item, Version

# The self-check's replies to these invite another try, and homework has none.
REPLIES = {
    "wrong": "That is not the answer, nor a mistake that we foresaw.",
    "coarse": "Close, but too rough: a decimal must be right when rounded to 3 or more digits.",
}


@dataclass(frozen=True)
class Score:
    """How one question went."""

    item: Item
    variant: Version
    attempt: Attempt | None
    status: str  # a verdict's status, or "blank", "written", "held" or "void"
    reply: str
    mark: Decimal | None  # None until a person gives one
    doubt: Fault | None = None  # why it is held
    by_hand: bool = False
    comment: str = ""

    @property
    def given(self) -> str:
        """The recorded answer, for a person to read."""
        if not self.attempt or self.attempt.value is None:
            return ""
        return self.attempt.formula or self.item.shown(self.attempt.value, self.variant)

    @property
    def working(self) -> list[Cell]:
        """The student's own cells, apart from one that only repeats a recorded written answer."""
        cells = self.attempt.working if self.attempt else []
        return [cell for cell in cells if not (self.item.written and _only_says(cell, self.given))]

    @property
    def needs_a_person(self) -> bool:
        return self.status in ("written", "held")

    @property
    def code(self) -> str:
        """A short code that changes with the answer, its points, or what the key makes of it."""
        answer = self.attempt.code if self.attempt else ""
        truth = self.variant.key.answer if self.status == "held" else self.status == "right"
        return short_code(answer, float(self.item.points), truth)


def score(work: Work, key: AnswerKey) -> list[Score]:
    """A score for each question of the assignment."""
    scores = []
    for item in key.items:
        attempt = work.attempts.get(item.number)
        due = variant_for(key.assignment, work.student, item.number, len(item.variants))
        variant = item.variants[attempt.variant if attempt else due]
        scores.append(Score(item, variant, attempt, *_outcome(item, variant, attempt)))
    return scores


def automatic(scores: Iterable[Score]) -> Decimal:
    """The marks so far for all but the written questions."""
    return sum((each.mark or Decimal() for each in scores if not each.item.written), Decimal())


def _outcome(
    item: Item, variant: Version, attempt: Attempt | None
) -> tuple[str, str, Decimal | None, Fault | None]:
    if not item.points:
        return "void", "This question does not count.", Decimal(), None
    if attempt is None:
        return "blank", "No answer was recorded.", Decimal(), None
    if attempt.doubt:
        return "held", "", None, attempt.doubt
    if item.written:
        return "written", "", None, None
    verdict = variant.key.judge(attempt.value)
    if verdict.status == "unread" or (item.kind == "simulation" and verdict.status == "coarse"):
        return "held", "", None, Fault("unclear answer", verdict.message)
    reply = REPLIES.get(verdict.status) if item.kind != "simulation" else None
    return verdict.status, reply or verdict.message, item.points if verdict else Decimal(), None


def _only_says(cell: Cell, words: str) -> bool:
    """Whether a cell is one call that records these words, with no comment."""
    code = statements(cell.source) if cell.is_code else ()
    given = [getattr(value, "value", None) for each in code for _, value in each.answers]
    same = len(code) == len(given) == 1 and str(given[0]).strip() == words
    return same and cell.source.count("#") == words.count("#")
