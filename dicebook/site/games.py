"""The games, at their `<!--game: name-->` marks, with exact values from dicekit."""

import re
from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sympy import Rational

from dicebook.site.mounts import mount
from dicekit import d, optimal_stopping
from dicekit.puzzles import unique_dice

LOG = logging.getLogger(__name__)
SIDES = range(2, 21)
ROLLS = range(1, 11)
COSTS = [Rational(quarters, 4) for quarters in range(13)]


def place(app: Sphinx, page: nodes.document) -> None:
    for raw in list(page.findall(nodes.raw)):
        if not (found := re.fullmatch(r"<!--game: (.+)-->", raw.astext().strip())):
            continue
        if (name := found[1]) in GAMES:
            raw.replace_self(game(name))
        else:
            LOG.warning(f"There is no game {name!r}, only {', '.join(GAMES)}.", location=raw)


def game(name: str) -> nodes.raw:
    return mount("game", {"name": name, **GAMES[name]()}, "The game here needs JavaScript.")


def _stopping() -> dict[str, Any]:
    """The best value, and the value of keeping each face or more."""
    rules = [d(6).reroll(range(1, lowest), times=1).mean() for lowest in d(6).faces]
    return {"value": str(optimal_stopping(d(6), rolls=2).value), "rules": list(map(str, rules))}


def _explorer() -> dict[str, Any]:
    games = {sides: [_strategies(sides, cost) for cost in COSTS] for sides in SIDES}
    return {"costs": list(map(float, COSTS)), "games": games}


def _strategies(sides: int, cost: Any) -> list[tuple[str, int]]:
    """For each number of rolls, then for no limit: the value, and the lowest first roll to keep."""
    die, found = d(sides), []
    for rolls in [*ROLLS, None]:
        best = optimal_stopping(die, rolls, cost=cost)
        lowest = next(face for face in die.faces if best.keeps(face, rolls and rolls - 1))
        found.append((str(best.value), lowest))
    return found


GAMES: dict[str, Callable[[], dict[str, Any]]] = {
    "reject-ones": lambda: {"value": str(d(6).reroll({1}).mean())},
    "unique-dice": lambda: {"value": str(unique_dice().outcome().prob("win"))},
    "stopping": _stopping,
    "explorer": _explorer,
}
