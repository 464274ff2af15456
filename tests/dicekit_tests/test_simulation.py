"""Simulation against NumPy's own statistics, and the literal games against the exact ones."""

import tracemalloc
from functools import partial, partialmethod
from statistics import NormalDist

import numpy as np
import pytest
from sympy import Rational, symbols
from tqdm import tqdm

from dicekit import Die, d, optimal_stopping, simulate
from dicekit._engine import playing
from dicekit.puzzles import play_reject_ones, play_stopping, play_unique_dice, unique_dice


@pytest.mark.parametrize("games", [2, 1000, playing.CHUNK, 2 * playing.CHUNK + 7])
def test_mean_error_and_history_match_keeping_every_result(games):
    kept = []

    def play(rng, n):
        kept.append(rng.exponential(size=n))
        return kept[-1]

    run, results = simulate(play, games), np.concatenate(kept)
    assert run.games == len(results) == run.history[-1].games == games
    for count, mean, error in run.history:
        assert mean == pytest.approx(results[:count].mean())
        assert error == pytest.approx(results[:count].std(ddof=1) / count**0.5)


@pytest.mark.parametrize(
    "low, high, dtype",
    [
        (0, 255, np.uint8),
        (-128, 127, np.int8),
        (10**18, 10**18 + 1, np.int64),
        (2**64 - 2, 2**64 - 1, np.uint64),
        (10**30, 10**30 + 1, object),
        (10**12, 10**12 + 1, np.float64),
        (1000, 2000, np.float16),
        (0, 1, bool),
    ],
)
def test_no_overflow_and_no_lost_precision(low, high, dtype):
    run = simulate(lambda rng, n: np.array([high, low], dtype=dtype)[np.arange(n) % 2], 10**5)
    assert run.error == pytest.approx((high - low) / 2 / (10**5 - 1) ** 0.5)
    assert run.agrees_with(Rational(low + high, 2))
    assert not run.agrees_with(low)


def test_agreement_allows_four_standard_errors():
    run = simulate(d(6).roll, 1000)
    assert run.agrees_with(run.mean + 3.99 * run.error)
    assert not run.agrees_with(run.mean - 4.01 * run.error)
    constant = simulate(Die([1 / 3]).roll, 10)
    assert constant.agrees_with(Rational(1, 3))
    assert not constant.agrees_with(0.3333)


def test_intervals_cover_the_truth_as_often_as_they_say():
    intervals = [simulate(d(6).roll, 300, seed=seed).interval() for seed in range(600)]
    assert sum(low < 3.5 < high for low, high in intervals) / 600 == pytest.approx(0.95, abs=0.036)


def test_a_seed_gives_the_same_games_everywhere():
    plays = play_unique_dice, play_reject_ones, play_stopping, d(6).roll
    totals = [round(simulate(play, 100_000, seed=7).mean * 100_000) for play in plays]
    assert totals == [44791, 400732, 425602, 350709]


def test_memory_is_flat_in_the_number_of_games():
    tracemalloc.start()
    simulate(play_stopping, 10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6  # the results alone would take 80e6


def test_only_a_slow_simulation_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(tqdm, "__init__", partialmethod(tqdm.__init__, disable=False))
    monkeypatch.setattr(playing, "PATIENCE", 1e9)
    quick = simulate(d(6).roll, 200_000)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(playing, "PATIENCE", 0)
    assert simulate(d(6).roll, 200_000) == quick
    assert "200k" in capsys.readouterr().err


@pytest.mark.parametrize("dice, sides", [(4, 4), (1, 3), (2, 2), (3, 5), (5, 5), (5, 4), (4, 300)])
def test_literal_unique_dice_agrees_with_the_chain(dice, sides):
    game, play = unique_dice(dice, sides), partial(play_unique_dice, dice=dice, sides=sides)
    assert simulate(play, 200_000).agrees_with(game.outcome().prob("win"))
    assert simulate(partial(play, result="rolls"), 50_000).agrees_with(game.mean_steps())


@pytest.mark.parametrize("reject, sides", [((1,), 6), ((), 6), ({2, 6}, 6), (range(20), 20)])
def test_literal_rejection_agrees_with_the_die(reject, sides):
    play = partial(play_reject_ones, reject=reject, sides=sides)
    assert simulate(play, 100_000).agrees_with(d(sides).reroll(reject).mean())
    rolls = simulate(partial(play, result="rolls"), 100_000)
    assert rolls.agrees_with(1 / (1 - d(sides).prob(reject)))


@pytest.mark.parametrize("sides, rolls", [(6, 1), (6, 2), (6, 6), (20, 3), (40_000, 3)])
def test_literal_stopping_agrees_with_the_solver(sides, rolls):
    thresholds = [optimal_stopping(d(sides), left).value for left in range(rolls - 1, 0, -1)]
    run = simulate(partial(play_stopping, thresholds=thresholds, sides=sides), 200_000)
    assert run.agrees_with(optimal_stopping(d(sides), rolls).value)


def test_results_come_in_the_order_played_and_are_safe_to_compute_with():
    rng = np.random.default_rng(1)
    for play in play_unique_dice, play_reject_ones, play_stopping:
        results = play(rng, 100_001) * 100_000
        early, late = results[:20_000], results[-20_000:]
        assert abs(early.mean() - late.mean()) < 4 * results.std() / 100
        assert results.min() >= 0
        assert len(play(rng, 0)) == 0


@pytest.mark.parametrize(
    "code, message",
    [
        ("simulate(d(6), 100)", r"d\(6\)\.roll"),
        ("simulate(d(6).roll, 1)", "at least 2"),
        ("simulate(d(6).roll, 10**15)", "limit"),
        ("simulate(lambda rng, n: 3, 100)", "a single value"),
        ("simulate(lambda rng, n: np.ones((n, 2)), 100)", r"shape \(100, 2\)"),
        ("simulate(lambda rng, n: ['win'] * n, 100)", "must be numbers"),
        ("simulate(lambda rng, n: np.full(n, np.nan), 100)", "nan"),
        ("simulate(lambda rng, n: np.ma.masked_less(d(6).roll(rng, n), 3), 100)", "masked"),
        ("simulate(lambda rng: None, 100)", "return"),
        ("simulate(lambda rng: [1, 2], 100)", "one game's result"),
        ("simulate(lambda rng: d(6), 100)", "add .roll"),
        ("simulate(lambda rng, n: rng.random(n), 10**6).distribution()", "Round each"),
        ("simulate(d(6).roll, 100).interval(95)", "between 0 and 1"),
        ("simulate(d(6).roll, 100).agrees_with(symbols('p'))", "symbols"),
        ("simulate(partial(play_reject_ones, reject=range(7)), 100)", "every face"),
        ("simulate(partial(play_stopping, thresholds=4), 100)", "a list"),
        ("simulate(partial(play_unique_dice, result='steps'), 100)", '"rolls"'),
    ],
)
def test_bad_input_says_what_to_do(code, message):
    with pytest.raises((TypeError, ValueError), match=message):
        eval(code, globals() | {"symbols": symbols})


@pytest.mark.parametrize(
    "play",
    [
        lambda rng: d(6).roll(rng),
        lambda rng: d(6).roll(),
        lambda: d(6).roll(),
        lambda sides=6: d(sides).roll(),
        lambda rng, n=6: d(n).roll(rng),
        lambda rng, count=1: d(6).roll(rng, count),
        lambda rng: rng.integers(1, 7),
        lambda rng: rng.integers(6) + 1,
        lambda rng: rng.integers(1, 6, endpoint=True),
        lambda rng: rng.integers(1, 7, 3)[2],
    ],
)
def test_a_function_may_play_one_game(play):
    run = simulate(play, 6000)
    assert run == simulate(play, 6000) != simulate(play, 6000, seed=2)
    shares = dict(run.distribution().items())
    assert list(shares) == [1, 2, 3, 4, 5, 6]
    assert all(abs(share - 1 / 6) < 0.02 for share in shares.values())


@pytest.mark.parametrize("faces", [[True, False], [-1, 300_000], [0.1, 0.5, 2], [3, 4]])
def test_the_distribution_counts_every_game(faces):
    kept = []

    def play(rng, n):
        kept.extend(rolls := Die(faces).roll(rng, n))
        return rolls

    assert simulate(play, playing.CHUNK + 9).distribution() == Die(kept)


@pytest.mark.parametrize("prizes", [[1], [1, 3, 9]])
def test_a_rare_event_agrees_with_its_true_chance(prizes):
    rare = Die({0: 7775, Die(prizes): 1})
    runs = [simulate(rare.roll, 10_000 * len(prizes) ** 2, seed) for seed in range(300)]
    assert sum(run.agrees_with(rare.mean()) for run in runs) >= 298
    assert not any(run.agrees_with(30 * rare.mean()) for run in runs)


def test_with_no_hits_the_interval_is_wilsons():
    z = NormalDist().inv_cdf(0.975)
    reach = z**2 / (10_000 + z**2)
    assert simulate(lambda rng: False, 10_000).interval() == pytest.approx((0, reach))
    assert simulate(lambda rng: True, 10_000).interval() == pytest.approx((1 - reach, 1))


@pytest.mark.parametrize("hits", [1, 2, 3, 97, 98, 99])
def test_the_interval_for_a_chance_holds_only_chances(hits):
    low, high = simulate(lambda rng, n: np.arange(n) < hits, 100).interval()
    assert 0 <= low < hits / 100 < high <= 1


def test_the_interval_for_a_pay_may_be_negative():
    low, _ = simulate(lambda rng, n: 5 * (np.arange(n) < 1), 100).interval()
    assert low < 0
