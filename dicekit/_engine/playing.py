"""Running someone's `play` function in batches, and keeping totals of what it returns."""

import inspect
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit._engine.exact import numbers
from dicekit._engine.limits import LIMITS
from dicekit._engine.rolling import OneAtATime, using

Play: TypeAlias = Callable[..., Any]  # play(rng) for one game, or play(rng, n) for n games
CHUNK = 65_536  # games played at a time. The games that a seed gives depend on it.
PATIENCE = 3.0  # seconds before a progress bar appears


def batches(play: Play, games: int, seed: int | None) -> Iterator[NDArray[Any]]:
    """The results of the games, an array at a time, so that memory does not grow with `games`."""
    if not callable(play):
        raise TypeError(
            "simulate needs a function play(rng), or one such as d(6).roll, not its result."
        )
    arguments = _arguments(play)
    rng = np.random.Generator(np.random.PCG64(seed)) if arguments == 2 else OneAtATime(seed)
    for size in _sizes(games, CHUNK if arguments == 2 else CHUNK // 16):
        with using(rng):
            if arguments == 2:
                returned = play(rng, size)
            else:
                returned = [play(rng) if arguments else play() for _ in range(size)]
        yield _results(returned, size, arguments == 2)


def _arguments(play: Play) -> int:
    """How many of `rng` and `n` a function is to be given."""
    parameters = inspect.signature(play).parameters.values()
    taken = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if any(p.kind == p.VAR_POSITIONAL for p in parameters):
        return 2
    if taken and taken[0].default not in (taken[0].empty, None) and "rng" not in taken[0].name:
        return 0  # as in play(sides=6)
    if len(taken) < 2:
        return len(taken)
    if taken[1].default is taken[1].empty or (taken[1].name, taken[1].default) == ("n", None):
        return 2
    return 2 if np.ndim(play(OneAtATime(0))) else 1  # play(rng, n=1), or play(rng, sides=6)


def _sizes(games: int, chunk: int) -> Iterator[int]:
    """The sizes of the batches, with a progress bar if they turn out to take a while."""
    began, done = time.monotonic(), 0
    while done < games and time.monotonic() - began < PATIENCE:
        yield min(chunk, games - done)
        done += chunk
    if done < games:
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # its monitor is a thread, and a browser has none

        with tqdm(total=games, initial=done, unit=" games", unit_scale=True, leave=False) as bar:
            for first in range(done, games, chunk):
                yield (size := min(chunk, games - first))
                bar.update(size)


def _results(returned: Any, size: int, at_once: bool) -> NDArray[Any]:
    if np.ma.is_masked(returned):
        raise ValueError("play returned a masked array. Every game needs a result.")
    try:
        results = np.asarray(returned)
    except ValueError:  # some results are lists, and not all of one length
        results = np.asarray(returned, dtype=object)
    if results.shape != (size,):
        if not at_once:
            raise ValueError(f"play(rng) must return one game's result, not {returned[0]!r}.")
        raise ValueError(
            f"play(rng, n) must return n results, one for each game. Asked for {size}, it "
            f"returned {'a single value' if not results.shape else f'shape {results.shape}'}. "
            "If it plays one game, give it only the argument rng."
        )
    if results.dtype.kind in "biuf":
        return results
    if any(result is None for result in results):
        raise TypeError("play gave no result for some games. Does every path end in `return`?")
    if any(hasattr(result, "roll") for result in results):
        raise TypeError("play returned a die. To get a face from it, add .roll(rng).")
    need = 'Results must be numbers or True and False (try result == "win")'
    return np.array(numbers(results.tolist(), need), dtype=object)


class Tally:
    """Running totals. Results are measured from the first, so a huge mean hides no small spread."""

    def __init__(self) -> None:
        self.games, self.total, self.squares = 0, 0.0, 0.0
        self.origin: Any = None
        self.counts: Counter[Any] = Counter()  # given up once there are too many different results

    def add(self, results: NDArray[Any], last: int) -> Iterator[None]:
        """Take in some results, pausing at ever wider intervals, and after the `last` game."""
        if len(self.counts) <= LIMITS["different results"]:
            self.counts.update(_counted(results))
        if self.origin is None:
            self.origin, self._pause = results[:1].tolist()[0], 2
        if results.dtype.kind == "O" or (results.dtype.kind != "f" and abs(self.origin) > 2**52):
            gaps = np.asarray(results.astype(object) - self.origin, dtype=np.float64)
        else:
            gaps = np.subtract(results, float(self.origin), dtype=np.float64)
        while len(gaps):
            part, gaps = gaps[: self._pause - self.games], gaps[self._pause - self.games :]
            self.games += len(part)
            self.total += float(part.sum())
            self.squares += float(np.einsum("i,i", part, part))
            if not math.isfinite(self.squares):
                raise ValueError("play returned a result that is nan, infinite or too large.")
            if self.games == self._pause:
                self._pause = min(last, self.games + 1 + self.games // 16)
                yield

    @property
    def mean(self) -> Fraction:
        """The average, with the digits that a float would drop when results are huge."""
        origin = self.origin if isinstance(self.origin, int) else float(self.origin)
        return Fraction(origin) + Fraction(self.total) / self.games

    @property
    def squared_misses(self) -> float:
        """The total of the squared distances of the results from their average."""
        return max(0.0, self.squares - self.total * (self.total / self.games))


def _counted(results: NDArray[Any]) -> dict[Any, int]:
    if results.dtype.kind == "O":
        return Counter(results)
    if results.dtype.kind in "bi" and results.min() >= 0 and results.max() < CHUNK:  # no sorting
        times = np.bincount(results.astype(np.intp, copy=False))
        values, times = np.flatnonzero(times).astype(results.dtype), times[times > 0]
    else:
        values, times = np.unique(results, return_counts=True)
    return dict(zip(values, times.tolist(), strict=True))


def unseen_reach(counts: Counter[Any], mean: float, error: float, errors: float, up: bool) -> float:
    """How far the true mean may be from the average, when few games differ from the commonest.

    Such a run has hardly seen its own spread. Suppose instead that the truth is `reach` away
    because the most extreme result is commoner than it seemed, find the standard error that this
    implies, and ask that `reach` be `errors` of those. For yes or no, that is Wilson's interval.
    """
    games = counts.total()
    if games - max(counts.values()) >= max(30, games / 10):
        return 0.0
    seen = [0, 1] if counts.keys() <= {0, 1} else counts
    if (room := float(max(seen)) - mean if up else mean - float(min(seen))) <= 0:
        return 0.0
    variance = error**2 * (games - 1)
    a, b = 1 + games / errors**2, room - variance / room
    return (b + math.sqrt(b * b + 4 * a * variance)) / (2 * a)
