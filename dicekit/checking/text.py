"""Reading an answer that is text. It is parsed and worked out here, and never run."""

import ast
import math
import operator
import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from dicekit.checking.replies import REPLIES
from dicekit.checking.spelling import DECIMAL, rewritten, tidied
from dicekit.checking.values import AS_WRITTEN, MAX_VALUES, Unreadable, Value, unit

GROUPED = r"[-+]?[1-9]\d{0,2},\d{3}"
MAX_BITS = 10_000  # a longer fraction is worked out as a float
FUNCTIONS = {"sqrt": math.sqrt, "log": math.log, "ln": math.log, "exp": math.exp}
CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def number(text: str) -> Value:
    """The number in some text, which may give it in several ways, as 47/12 ≈ 3.92 does.

    >>> number("V = 8 1/2 dollars").stored(), number("45.0%").stored()
    ('17/2', '9/20 decimal 3')
    """
    return _agreed(list(map(_one, re.split("[=≈~]", rewritten(tidied(text), "twice")))))


def several(text: str) -> list[Value]:
    """The numbers in a list or a set.

    >>> [value.stored() for value in several("1 and 3-5")]
    ['1', '3', '4', '5']
    """
    text, found = rewritten(tidied(text), "several"), []
    if ", " in text:  # then a comma with no space after it may be inside a number
        text = rewritten(text, "thousands")
    for item in filter(None, map(str.strip, text.split(",") if "," in text else text.split())):
        if ends := re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", item):
            first, last = map(int, ends.groups())
            way = 1 if first <= last else -1
            found += [Value(Fraction(n)) for n in range(first, last + way, way)[:MAX_VALUES]]
        else:
            found.append(_one(item))
    return found[:MAX_VALUES]


def letter(text: str) -> str:
    """The letter of a choice, or the whole text if it has no one letter."""
    return rewritten(tidied(text), "choice").lower()


def formula(text: str, point: Mapping[str, Fraction]) -> Value:
    """The value of a formula, when its variables have the values at a point.

    >>> formula("2n(n - 1)^2", {"n": Fraction(3)}).stored()
    '24'
    """
    point = {typed: point[name] for typed, name in in_either_case(point).items()}
    return _agreed([_arithmetic(side, point) for side in spelled_out(text, list(point))])


def in_either_case(names: Collection[str]) -> dict[str, str]:
    """The variable that each spelling means. A name as it is given comes before a changed one."""
    return {name.swapcase(): name for name in names} | {name: name for name in names}


def spelled_out(text: str, names: list[str]) -> list[str]:
    """Each side of a formula in these variables, with @ wherever a product is only implied."""
    return [_side(side.strip(), names) for side in re.split("[=≈]", tidied(text))]


def _side(text: str, names: list[str]) -> str:
    text = rewritten(text, "formula")
    text = rewritten(text if "x" in names else text.replace(" x ", "*"), "arithmetic")
    if letters := "".join(name for name in names if len(name) == 1):  # np is n times p
        joined = rf"\b(?!(?:ln|exp|log|pi)\b)[{letters}]{{2,}}\b"
        text = re.sub(joined, lambda found: "@".join(found[0]), text)
    return re.sub(rf"\b({'|'.join(map(re.escape, names))})(?: (?=\w)| ?(?=\())", r"\1@", text)


def _agreed(values: list[Value]) -> Value:
    """The one that counts, of values that are said to be equal: an exact one, or else the first."""
    best = next((value for value in values if value.form in AS_WRITTEN), values[0])
    if any(abs(v.number - best.number) > max(_slack(v), _slack(best)) for v in values):
        raise Unreadable(REPLIES["several"])
    return best


def _slack(value: Value) -> Fraction:
    """How far from the truth a value may be, if it has been rounded or cut short."""
    if value.form in AS_WRITTEN:
        return Fraction(0)
    return unit(value.number, max(2, value.digits or 3))


def _one(text: str) -> Value:
    if re.search(r"(?<![a-z])(?<!per )cents?\b|¢", text, re.IGNORECASE):
        raise Unreadable(REPLIES["cents"])
    written = rewritten(text, "number")
    text = rewritten(written, "thousands").lower()
    if not re.fullmatch(DECIMAL, text, re.ASCII):
        value = _arithmetic(rewritten(text, "arithmetic"), {})
        is_grouped = value.form == "exact" and re.search(r"\d,\d", written)
        return value._replace(form="grouped") if is_grouped else value
    if re.search(r"\.\d|e", text):
        return Value(Fraction(text), "decimal", len(Decimal(text).as_tuple().digits))
    return Value(Fraction(text), "grouped" if re.fullmatch(GROUPED, written) else "exact")


def _arithmetic(text: str, point: Mapping[str, Fraction]) -> Value:
    """Fractions stay exact. With a decimal, a root or a logarithm in it, the result is a float."""
    source = text.replace("^", "**")
    try:
        if not re.fullmatch(r"[-+*/@().a-zA-Z0-9_ ]+", source):
            raise ValueError(source)
        tree = ast.parse(source, mode="eval").body
        value = _worked_out(tree, source, CONSTANTS | dict(point))
        is_exact = isinstance(value, Fraction) and "." not in source
        found = Value(Fraction(value), "exact" if is_exact else "float")
    except Exception:  # bad syntax, a division by zero, the root of a negative number, and so on
        raise Unreadable(REPLIES["number"]) from None
    if "@" in source and any(_is_ambiguous(node, source) for node in ast.walk(tree)):
        raise Unreadable(REPLIES["brackets"])
    return found


def _is_ambiguous(node: ast.AST, source: str) -> bool:
    """Whether a product with no sign follows a division, with no bracket between, as in 1/2n."""
    match node:
        case ast.BinOp(left=ast.BinOp(op=ast.Div()) as left, op=ast.MatMult()):
            return left.end_col_offset == source.index("@", left.end_col_offset)
    return False


def _worked_out(node: ast.expr, source: str, names: Mapping[str, Any]) -> Any:
    written = source[node.col_offset : node.end_col_offset]
    match node:
        case ast.Constant() if re.fullmatch(DECIMAL, written):
            return Fraction(written)
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _worked_out(operand, source, names) * (-1 if type(sign) is ast.USub else 1)
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in FUNCTIONS:
            return FUNCTIONS[name](_worked_out(argument, source, names))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            a, b = (_worked_out(side, source, names) for side in (left, right))
            length = sum(map(int.bit_length, a.as_integer_ratio()))
            if length * (abs(b) if type(op) is ast.Pow else 1) > MAX_BITS:
                a = float(a)
            return OPERATORS[type(op)](a, b)
    raise ValueError(source)
