"""The book's maths, read by SymPy's LaTeX parser, with guards where that would misread silently."""

import re
from functools import cache

import sympy
from sympy.core.function import AppliedUndef
from sympy.parsing.latex import LaTeXParsingError, parse_latex

from dicekit._engine.exact import estimate

SPACING = r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad)(?![a-zA-Z])|(?<!\\)\\[,;:! ]|~"
RELATIONS = {
    "=": sympy.Eq,
    r"\approx": None,
    r"\ne": sympy.Ne,
    r"\neq": sympy.Ne,
    "<": sympy.Lt,
    ">": sympy.Gt,
    r"\le": sympy.Le,
    r"\leq": sympy.Le,
    r"\ge": sympy.Ge,
    r"\geq": sympy.Ge,
}
GREEK = r"\\(?:alpha|beta|gamma|delta|epsilon|varepsilon|lambda|mu|pi|rho|sigma|tau|theta)"
WORD = r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}"
GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
NAME = re.compile(
    rf"(?:[a-zA-Z]|{GREEK}|{WORD}|\\(?:bar|hat|mathbf)(?:{GROUP}|\w))"
    rf"(?:_(?:{GROUP}|\w)|\^[*c]|(?<=sigma)\^2|')*"
    r"(?:(?<=[A-Zfghu}])(?:\((?:[^()]|\([^()]*\))*\)|\[(?:[^][]|\[[^][]*\])*\]))?"
)
CONSTANTS = {"e": sympy.E, "pi": sympy.pi}
FUNCTIONS = {"max": sympy.Max, "min": sympy.Min}

# SymPy would read each of these as something other than what the page shows.
REFUSED = {
    r"(?<![\d^_])\d+\s*\\[dt]?frac\{\d": r"a whole number before a fraction needs + or \cdot",
    r"[\^_]\d[\d.]": "without braces, TeX takes only one digit",
    r"\\int|[\d})]\s*x\s*[\d(\\]|\d\s+\d|\d,\d": "cannot read the maths",
}
REWRITES = {
    WORD: r"\\mathit{\1}",
    r"([\d.]+)\\%": r"\\frac{\1}{100}",
    # A bracket after a letter is a product, and d is a letter: not a call, nor a differential.
    rf"((?:(?<![\\a-zA-Z])[a-zA-Z]+|{GREEK})(?:_(?:{GROUP}|\w))?)\s*(?=[(\[])": r"{\1}",
    r"(?<![\\a-zA-Z])d(?=[\sa-zA-Z\\])": "{d}",
}


def plain_name(name):
    """One spelling for a symbol, so that V_{1}, V_1 and V1 are the same."""
    return re.sub(r"\\(?:text|mathrm|mathbf|operatorname)|[\\{}_\s]", "", name).replace(
        "lamda", "lambda"
    )


def sides(tex):
    """Split maths at the relations outside its brackets. Return the sides, and the relations."""
    tex = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})", "", tex.strip("$ \n").rstrip(".,"))
    tex = re.sub(r"(\\[dt]?frac)\s*(\d)(\d)", r"\1{\2}{\3}", re.sub(SPACING, " ", tex))
    parts, relations, depth = [""], [], 0
    for token in re.findall(r"(?s)\\[a-zA-Z]+|\\?.", tex):
        depth += (token in "([{") - (token in ")]}")
        if token in RELATIONS and not depth:
            parts.append("")
            relations.append(token)
        else:
            parts[-1] += token
    return [part.strip() for part in parts], relations


def split(tex, signs):
    """Split maths at the signs that are outside its brackets."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(rf"(?P<sign>{signs})|\\[a-zA-Z]+|\\?.", tex, re.S):
        if token["sign"] and depth <= 0:
            parts.append(tex[start : token.start()])
            start = token.end()
        else:
            depth += (token[0] in "([{") - (token[0] in ")]}")
    return [*parts, tex[start:]]


def closing(tex, opening):
    """Where the bracket at one place is closed."""
    return opening + 1 + len(split(tex[opening + 1 :], r"[)\]}]")[0])


def holds(a, sign, b):
    """Whether a relation is true of two numbers, formulas or matrices. Roughly is within 5%."""
    if getattr(a, "is_Matrix", False) or getattr(b, "is_Matrix", False):
        return a.shape == b.shape and all(holds(x, sign, y) for x, y in zip(a, b, strict=True))
    if (gap := sympy.S(a - b).doit()).is_number:
        gap = gap if gap.is_Rational else estimate(gap)
    else:
        gap = sympy.simplify(gap)
    if sign == r"\approx":
        return gap.is_number and bool(20 * abs(gap) <= max(abs(a), abs(b)))
    return gap == 0 if sign == "=" else RELATIONS[sign](gap, 0) is sympy.true


def is_name(side):
    """Whether one side only names a quantity, as V_2 and P(N > 3) do."""
    return bool(NAME.fullmatch("".join(side.split())))


def parse(side, symbols=None):
    """The value of one side. `symbols` has the symbol that each plain name stands for."""
    value, known = _parsed(side), CONSTANTS | (symbols or {})
    names = {symbol: plain_name(symbol.name) for symbol in value.free_symbols}
    return value.xreplace({s: known.get(name, sympy.Symbol(name)) for s, name in names.items()})


@cache
def _parsed(side):
    try:
        known = tree(side).replace(
            lambda part: isinstance(part, AppliedUndef), lambda f: FUNCTIONS[f.name](*f.args)
        )
    except KeyError:
        raise ValueError(f"cannot read the maths: {side}") from None
    return known.doit()


def refuse_if_misread(side):
    for pattern, why in REFUSED.items():
        if re.search(pattern, side):
            raise ValueError(f"{why}: {side}")


def tree(side):
    """One side as SymPy reads it, with nothing worked out or put in another order."""
    refuse_if_misread(tex := side)
    for pattern, replacement in REWRITES.items():
        tex = re.sub(pattern, replacement, tex)
    # SymPy would make a decimal a float.
    tex = re.sub(
        r"(\d+)\.(\d+)", lambda m: rf"\frac{{{int(m[1] + m[2])}}}{{{10 ** len(m[2])}}}", tex
    )
    try:
        return parse_latex(tex, strict=True)
    except LaTeXParsingError:
        raise ValueError(f"cannot read the maths: {side}") from None
