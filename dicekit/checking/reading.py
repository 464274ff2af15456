"""From whatever a student gives, in Python or as text, to a short list of values."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from itertools import chain, islice
from typing import Any

import numpy as np
import sympy

from dicekit._engine.exact import estimate, exact
from dicekit._engine.floats import FLOATS
from dicekit.checking import text
from dicekit.checking.replies import REPLIES, one_line
from dicekit.checking.values import MAX_TEXT, MAX_VALUES, Points, Unreadable, Value, Values
from dicekit.simulation import Run

KINDS = ("number", "formula", "set", "list", "choice", "simulation")
ROWS = (list, tuple, np.ndarray)  # a matrix is read row by row


def read(answer: Any, kind: str = "number", at: Points | None = None) -> Values:
    """The values of an answer: a formula or function is read at the points `at`, a letter by its
    place in the alphabet, and a set in increasing order.

    >>> [value.stored() for value in read("n/2", "formula", {"n": [1, 4]})]
    ['1/2', '2']
    """
    refuse_blank(answer)
    if isinstance(answer, str) and len(answer) > MAX_TEXT:
        raise Unreadable(REPLIES.get(kind, "That is too long to be the formula."))
    if kind == "number":
        return (number(answer),)
    if kind == "formula":
        return _formula(answer, at or {})
    if kind == "choice":
        return (_choice(answer),)
    return _several(answer, kind)


def is_blank(answer: object) -> bool:
    """Whether the dots are still there, or there is nothing."""
    if isinstance(answer, str):
        return not answer.strip(" .…\r\n\t")
    return answer is None or answer is ...


def refuse_blank(answer: object) -> None:
    """Say so if there is no answer yet."""
    if is_blank(answer):
        raise Unreadable(REPLIES["blank"])


def number(answer: Any) -> Value:
    """The value of one number, however it is written."""
    if isinstance(answer, str):
        return text.number(answer)
    if isinstance(answer, Run):
        raise Unreadable("This needs one number, and that is a whole simulation.")
    if isinstance(answer, np.ndarray | sympy.MatrixBase) and math.prod(answer.shape) == 1:
        answer = np.ravel(answer)[0]
    if isinstance(answer, np.float32 | np.float16):  # only its first digits can be trusted
        answer = float(f"{answer:.{np.finfo(answer.dtype).precision}g}")
    rough = isinstance(answer, FLOATS) or isinstance(answer, sympy.Expr) and answer.has(sympy.Float)
    try:
        value = exact(answer.doit() if isinstance(answer, sympy.Expr) else answer)
        if isinstance(value, sympy.Expr) and value.free_symbols:
            value = exact(sympy.simplify(value))
        if isinstance(value, sympy.Expr) and not value.is_Rational:
            return Value(Fraction(str(estimate(value, 40))), "decimal", 40)
    except (TypeError, ValueError, OverflowError):
        value = None
    if isinstance(value, bool) or not isinstance(value, int | sympy.Rational):
        raise Unreadable(REPLIES["number"])
    fraction = Fraction(value.numerator, value.denominator)
    if isinstance(answer, Decimal) and "." in str(answer):
        return Value(fraction, "decimal", len(answer.as_tuple().digits))
    return Value(fraction, "float" if rough else "exact")


def _choice(answer: Any) -> Value:
    if not isinstance(answer, str):
        raise Unreadable('This needs the letter of your choice, in quotes, such as "a".')
    if not re.fullmatch("[a-z]", letter := text.letter(answer)):
        raise Unreadable(REPLIES["choice"])
    return Value(Fraction(ord(letter) - ord("a")))


def _several(answer: Any, kind: str) -> Values:
    unordered = kind == "list" and isinstance(answer, set | frozenset)
    try:
        if unordered or (isinstance(answer, Mapping) and answer):
            raise TypeError
        if isinstance(answer, str):
            values = text.several(answer)
        else:
            rows = (x if kind == "list" and isinstance(x, ROWS) else [x] for x in answer)
            values = list(map(number, islice(chain.from_iterable(rows), MAX_VALUES)))
    except (TypeError, Unreadable):
        raise Unreadable(REPLIES[kind]) from None
    return tuple(values if kind == "list" else sorted({v.number: v for v in values}.values()))


def _formula(answer: Any, at: Points) -> Values:
    names = " and ".join(at)
    need = f"This needs a formula in {names}, or a function of {names}"
    if isinstance(answer, sympy.Expr) and any(s.name not in at for s in answer.free_symbols):
        answer = sympy.simplify(answer.doit())
        if strays := sorted({symbol.name for symbol in answer.free_symbols} - set(at)):
            raise Unreadable(f"{need}, and yours also has {' and '.join(strays)} in it.")
    values = []
    for row in zip(*at.values(), strict=True):
        point = {name: number(x).number for name, x in zip(at, row, strict=True)}
        where = ", ".join(f"{name} = {x}" for name, x in point.items())
        try:
            values.append(_at_point(answer, point))
        except Unreadable as problem:
            if str(problem) in (REPLIES["brackets"], REPLIES["several"]):
                raise
            if isinstance(answer, str):
                raise Unreadable(f"{need}. Write it with + - * / ^ and brackets.") from None
            raise Unreadable(f"{need}, and yours gives no number at {where}.") from None
        except Exception as error:  # a student's function can fail in any way
            raise Unreadable(f"{need}, and yours failed at {where} ({one_line(error)}).") from None
    return tuple(values)


def _at_point(answer: Any, point: Mapping[str, Fraction]) -> Value:
    if isinstance(answer, str):
        return text.formula(answer, point)
    known = {name: exact(x) for name, x in point.items()}
    if callable(answer) and not isinstance(answer, sympy.Symbol):
        return number(answer(*map(known.get, _in_its_order(answer, list(known)))))
    if isinstance(answer, sympy.Expr):
        values = {symbol: known[symbol.name] for symbol in answer.free_symbols}
        answer = answer.subs(values, simultaneous=True)
    return number(answer)


def _in_its_order(function: Any, names: list[str]) -> list[str]:
    """Variables go to a function's arguments by name, in either case, and the rest in order."""
    if len(names) == 1:
        return names
    own = (
        function.variables if isinstance(function, sympy.Lambda) else signature(function).parameters
    )
    spelled = text.in_either_case(names)
    matched = [spelled.get(str(name)) for name in own]
    rest = (name for name in names if name not in matched)
    return [name or next(rest) for name in matched[: len(names)]] + list(rest)
