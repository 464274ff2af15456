"""Deciding whether a claim is true, in the namespace of the chapter that makes it."""

import ast
import builtins
import contextlib
import io
import operator
import re
from collections.abc import Iterable
from dataclasses import asdict
from unittest.mock import patch

import sympy
from sympy.logic.boolalg import Boolean

import dicekit
from dicebook.markup import MATHS
from dicekit import check, puzzles
from dicekit._engine.exact import exact
from dicekit.checking.exercises import find

from . import latex, laws
from .scan import says_something, scan

# Names that only rewrite a literal. A claim made of nothing else has computed nothing.
INERT = {"Rational", "Fraction", "Integer", "Float", "Decimal", "S", "N", "sympify", "nsimplify"}
INERT |= {"int", "float", "str", "round", "abs", "eval", "list", "tuple", "set", "range", "sqrt"}
INERT |= {"Eq", "Symbol", "symbols", "over", "plus", "times", "sympy", "sp", "np", "fractions"}
INERT |= {"max", "min", "sum", "len", "pow", "sorted", "Max", "Min"}
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
ARITHMETIC |= {ast.Div: operator.truediv, ast.Pow: operator.pow}
KNOWN = {name: getattr(sympy, name) for name in sympy.__all__ if not hasattr(builtins, name)}
KNOWN |= {name: getattr(dicekit, name) for name in dicekit.__all__}
KNOWN |= {name: f for name, f in vars(puzzles).items() if re.match("play_|unique_dice", name)}


def verify(markdown, statement, namespace, code_so_far=(), run_programs=True):
    """Check one cell's text. Return its scan as plain data, with every problem found."""
    found, namespace, passed = scan(markdown, statement), dict(namespace), []

    def strict_check(exercise, answer):
        if not (verdict := check(exercise, answer)):
            raise AssertionError(f"the solution fails its own check: {verdict}")
        passed.append(exercise)
        prose = re.sub(rf"(?s)```.*?```|{MATHS}", "", markdown)
        picked = re.search(r"(?<![\w)])\(([a-z])\)", prose)
        if find(exercise).kind == "choice" and not (picked and check(exercise, picked[1])):
            raise AssertionError("the first letter that the solution names is not the answer")

    namespace["check"] = strict_check
    programs = found.programs if run_programs else []
    for program in programs:
        try:
            with contextlib.redirect_stdout(io.StringIO()), patch("dicekit.check", strict_check):
                exec(program, namespace)
        except Exception as error:
            found.problems.append(f"{type(error).__name__}: {error}, in this code:\n{program}")
    typed = typed_names([*code_so_far, *programs], namespace)
    for claim in found.claims:
        try:
            if claim.is_law:
                _check_law(claim, namespace, typed)
                continue
            tree = ast.parse(f"({claim.code})", mode="eval").body
            if restates(tree, namespace, typed) or _cancels(tree):
                raise ValueError("it restates a literal, and a claim must compute")
            compare(claim.literals, eval(f"({claim.code})", KNOWN | namespace))
        except Exception as error:
            found.problems.append(f"claim `{claim.code}`: {error}: {claim.sentence}")
    return asdict(found) | {"passed": passed}


def _check_law(claim, namespace, typed):
    tex = claim.literals[-1]
    defined = latex.plain_name(latex.sides(tex)[0][0])
    for node in ast.parse(claim.code).body:
        is_left = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == defined
        if is_left and restates(node.value, namespace, typed):
            raise ValueError(f"it restates the formula for {defined}, and a law must compute")
    if any(map(says_something, claim.literals[:-1])):
        raise ValueError("a law is one piece of maths, and what comes before it has no claim")
    laws.check(tex, claim.code, KNOWN | namespace)


def _cancels(tree):
    """Whether all that is computed in some arithmetic drops out of it, as in 5 + 0*x."""

    def formula(node):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            return sympy.nsimplify(node.value)
        if isinstance(node, ast.BinOp) and type(node.op) in ARITHMETIC:
            return ARITHMETIC[type(node.op)](formula(node.left), formula(node.right))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in INERT and node.args:
            return sympy.Function(node.func.id)(*map(formula, node.args))
        return sympy.Symbol(ast.dump(node))

    return not sympy.expand(formula(tree)).free_symbols


def live_names(tree, namespace):
    """The names in some code that could stand for a computed value."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - INERT
    symbols = {name for name in names if isinstance(namespace.get(name), sympy.Symbol)}
    return {name for name in names if name not in symbols or namespace[name].name != name} - {
        name for name in symbols if latex.plain_name(namespace[name].name) == latex.plain_name(name)
    }


def typed_names(sources, namespace):
    """The variables that were last set to something typed in, such as `x = Rational(9, 20)`."""
    typed = set()
    for source in sources:
        with contextlib.suppress(SyntaxError):  # a cell with an IPython magic
            for statement in ast.parse(source).body:
                stored = {
                    node.id
                    for node in ast.walk(statement)
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                }
                if isinstance(statement, ast.Assign) and restates(
                    statement.value, namespace, typed
                ):
                    typed |= {name for name in stored if not _fills_up(namespace.get(name))}
                else:
                    typed -= stored
    return typed


def _fills_up(value):
    return isinstance(value, list | dict | set)


def restates(tree, namespace, typed):
    live = live_names(tree, namespace)
    works = any(
        isinstance(node, ast.BinOp | ast.Attribute)
        or (isinstance(node, ast.Call) and getattr(node.func, "id", "") not in INERT)
        for node in ast.walk(tree)
    )
    if not live:  # SymPy may still compute from symbols alone, as in (k**2).diff(k)
        return not any(
            isinstance(node, ast.Attribute) and node.attr not in INERT | {"evalf", "n"}
            for node in ast.walk(tree)
        )
    return live <= typed and not works


def compare(literals, value):
    """Raise an error that gives both values, unless the text agrees with the code."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    values = (sorted if isinstance(value, set | frozenset) else list)(value) if several else [value]
    if len(literals) == 1:
        return compare_one(literals[0], values)
    if len(values) != len(literals):
        raise ValueError(f"the text lists {', '.join(literals)} but the code gives {value}")
    for literal, each in zip(literals, values, strict=True):
        compare_one(literal, [each])


def compare_one(literal, values):
    """Compare a number, or each side of some maths, with one value or with a value for each."""
    if not literal.startswith("$"):
        literal = literal.replace(",", "").replace("−", "-").replace("%", r"\%")
        literal = re.sub(r"^(-?)\.", r"\g<1>0.", literal)
    parts, relations = latex.sides(literal)
    values = [_value(value) for value in values]
    if isinstance(values[0], Boolean) and not values[0].is_Symbol:
        return _compare_relations(literal, parts, relations, values[0])
    if len(values) == 1:
        if not set(relations) <= {"=", r"\approx"}:
            raise ValueError("an inequality needs a value for each side, or a claim that is one")
        parts = parts[1:] if len(parts) > 1 and latex.is_name(parts[0]) else parts
        values *= len(parts)
    elif len(values) == len(parts):
        for sign, a, b in zip(relations, values, values[1:], strict=False):
            if not latex.holds(a, sign, b):
                raise ValueError(f"the code gives {a} and {b}, and {sign} does not hold")
        pairs = list(zip(parts, values, strict=True))
        pairs = [(side, v) for side, v in pairs if not (latex.is_name(side) and v.is_number)]
        parts, values = [side for side, _ in pairs], [value for _, value in pairs]
    else:
        raise ValueError(
            f"the text says {literal} but the code gives {len(values)} values: {values}"
        )
    for side, value in zip(parts, values, strict=True):
        if not _agrees(side, value):
            decimal = f" ({value.evalf(10)})" if value.is_number and not value.is_Integer else ""
            raise ValueError(f"the text says {side} but the code gives {value}{decimal}")


def _compare_relations(literal, parts, relations, claimed):
    """Each relation in the text must be one of the claim's, either way round, and none left out."""
    claims = [each for each in sympy.And.make_args(claimed) if not each.has(sympy.oo, -sympy.oo)]
    ways = [way for each in claims for way in (each, each.reversed)]
    fits = [
        any(type(way) is kind and _agrees(a, way.lhs) and _agrees(b, way.rhs) for way in ways)
        for a, kind, b in zip(parts, map(latex.RELATIONS.get, relations), parts[1:], strict=False)
    ]
    if len(claims) != len(fits) or not all(fits):
        raise ValueError(f"the text says {literal} but the code gives {claimed}")


def _value(value):
    made = exact(value)
    if isinstance(made, bool) or not isinstance(made, int | sympy.Basic):
        raise TypeError(f"it gives {value!r}, which is not a number or a formula")
    return sympy.S(made)


def _agrees(side, value):
    written = latex.parse(side, {latex.plain_name(s.name): s for s in value.free_symbols})
    rounded = re.fullmatch(
        r"-?\d+(?:\.(\d+))?(?:(\\%)|\\(?:times|cdot)10\^\{?(-?\d+)\}?)?", "".join(side.split())
    )
    if rounded and any(rounded.groups()) and value.is_number:
        places = len(rounded[1] or "") + (2 if rounded[2] else 0) - int(rounded[3] or 0)
        return bool(abs(written - value.doit()) <= sympy.Rational(1, 2) / sympy.S(10) ** places)
    return _equal(written, value)


def _equal(a, b):
    return a == b or sympy.simplify(a.doit() - b.doit()) == 0
