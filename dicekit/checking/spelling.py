"""The ways in which people write an answer, as rewrites to one plain way.

The site's answer boxes run these same rules, so each pattern must mean the same in JavaScript.
"""

import re
import unicodedata

Rules = list[tuple[str, str]]

DIGITS = r"(?:\d+\.?\d*|\.\d+)"
DECIMAL = rf"[-+]?{DIGITS}(?:e[-+]?\d{{1,3}})?"
FUNCTIONS = "sqrt|log|ln|exp"
FRAC, BRACED = r"\\[dt]?frac", r"(?:[^{}]|\{[^{}]*\})*"
SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
UNITS = (
    "dollar|usd|buck|euro|pound|point|roll|reroll|throw|toss|flip|draw|die|dice|face|side|hand|"
    "card|game|turn|round|step|move|bet|play|run|trial|try|tries|attempt|visit|hit|way|outcome|"
    "question|square|time|chance|probability|minute|min|hour|day|week|month|year|people|person|"
    "head|tail|stop|place|pair|student|customer|call|success|failure|weighing|reading|profit|"
    "gram|kilogram|kg|millilitre|ml"
)
FILLERS = "an?|per|each|on average|in all|in total|as many|approx|approximately|roughly|or so"
RAISED = "".join(c for c in map(chr, range(0x2100)) if "<super>" in unicodedata.decomposition(c))
THROUGH = r"-| - | ?\.\.\.? ?|, ?\.\.\. ?, ?| to | through "
NAME = rf"(?!(?:{FUNCTIONS})\b)[a-zα-ω][\w ']*(?:\^2|\([^()]*\)|\[[^\]]*\]|\{{[^}}]*\}})*"
SHARE = r"\b(?:in|out of) +\d"  # as in 35 out of 1296
HEDGE = r"it is|it's|the [a-z ]+ is|about|approximately|approx\.?|roughly|around|exactly|[≈~=]"

RULES: dict[str, Rules] = {
    # Unicode's own tidying would turn 8½ into 81/2, and 5ⁿ into 5n.
    "raised": [
        (r"(\d) ?([⁰¹²³⁴-⁹]+[/⁄][₀-₉]+)", r"\1 \2"),
        (r"(\d) ?([¼-¾⅐-⅞])", r"\1 \2"),
        (r"(?<!\d )([¼-¾⅐-⅞])", r"(\1)"),
        (f"([{RAISED}]+)(?![⁰¹²³⁴-⁹]*[/⁄][₀-₉])", r"^(\1)"),
    ],
    "any": [
        (r"\s+", " "),
        ("^ ?[\"'“‘`](.*)[\"'”’`] ?$", r"\1"),
        ("[−–—‐‑]", "-"),
        (r"^ ?0·", "0."),
        # Each of these has a second reading.
        (r"^ ?\d+·\d+ ?$|\.\d*\(\d+\)|\+/?-|(?:[×x]|\.\d+ ?[*·]) ?10-\d|\d[$€£]\d|\):\d", "?"),
        (r"[×·⋅∙]|\\cdot|\\times", "*"),
        (r" ?[/÷⁄∕] ?", "/"),
        (r"\*\*", "^"),
        (r"\^\((-?\d+)\)", r"^\1"),
        (r"\\approx", "≈"),
        (r"[$€£]|\\(?=[$%{}])|\\left(?=\W)|\\right(?=\W)|\b(?:sympy|numpy|np|math)\.", ""),
        (r" ?\\(?:(?=sqrt\{|(?:log|ln|exp|pi)\b)|[,; ] ?)", " "),
        # After a digit, a fraction of digits makes a mixed number, or is not clearly a factor.
        (rf"(?<![\w.^/])(\d+) ?{FRAC}\{{(\d+)\}}\{{(\d+)\}}(?![ ^]*[\w(\\])", r"\1 \2/\3"),
        (rf"\d ?{FRAC}\{{\d+\}}\{{\d+\}}", "?"),
        (rf"{FRAC}\{{(\d+)\}}\{{(\d+)\}}", r"(\1/\2)"),
        *[(rf"{FRAC}\{{({BRACED})\}} ?\{{({BRACED})\}}", r"((\1)/(\2))")] * 3,  # for one in another
        (r"\b(?:Rational|Fraction)\( ?(-?\d+) ?, ?(\d+) ?\)", r"(\1/\2)"),
        *((rf"\b{word}\b", str(n)) for n, word in enumerate(SMALL.split())),
        (r"^ +|[. ]+$|(?<=\d)\.\.\.(?= ?[a-z%])", ""),
        (rf"^(?:{NAME} ?[=≈:] ?)+", ""),  # V = 6
        (rf"^(?:(?:{HEDGE}) ?)+", ""),
    ],
    # 2/27 (about 0.074) is one number given twice.
    "twice": [
        (rf"^([^()]*(?:[\d%]|{UNITS})s?) \((?:{HEDGE})? ?([^()]*)\)$", r"\1=\2"),
        (rf"^(\(\d+/\d+\)) \((?:{HEDGE})? ?(\d*\.\d+%?)\)$", r"\1=\2"),
    ],
    "number": [
        (r"^ |(?:\.\.\.)? ?$", ""),
        (rf"(?:,? ?(?<![a-z])(?:{FILLERS}|(?:{UNITS})(?:e?s)?)\b){{1,6}}$", ""),
        (r"(?<=\d) ?[x*]$", ""),
        (r" ?(?:per ?cent|%)", "%"),
        (rf"^({DIGITS})(?: (?:{UNITS})s?)? (?:in|out of|over) (?=[\d,.]+$)", r"\1/"),
        (r"^(?![-+]?[1-9]\d{0,2},\d{3}$)([-+]?\d+),(\d+%?)$", r"\1.\2"),  # a decimal comma
        (r"(?<=\d)[ '_](?=\d{3}(?:(?![\d/])|/\d{1,3}[ '_]\d{3}))", ""),  # 35 808
        (r"(?<=\d) (?=0\d\d/|\d{3}/\d\d?(?!\d))", ""),  # 1 024/5 is no mixed number
        (r"(?<=\d) ?x ?(?=[\d(])", "*"),
        (rf"^([-+]?{DIGITS}) ?\* ?10\^([-+]?\d+)$", r"\1e\2"),
        (rf"^([-+]?{DIGITS})%$", r"\1e-2"),
        (rf"^([-+]?{DIGITS}) thousand$", r"\1e3"),
        (rf"^([-+]?{DIGITS}) million$", r"\1e6"),
    ],
    "formula": [(rf" (?:{UNITS})(?:e?s)?$", "")],
    "thousands": [
        (r"(?<![\d.,])0,(?=\d{3})", "0."),
        (r"(/\d+),(?=\d{3}/)", r"\1, "),  # two fractions
        (r"(?<=\d)(?<!\d{4}),(?=\d{3}(?!\d))", ""),
    ],
    "arithmetic": [
        (r"(?<![\d./^])(\d+) +(?:and )?(\d+/\d+)(?![\d.^])", r"(\1+\2)"),  # 8 1/2
        (rf"(?<![\d./^])({DIGITS})%", r"(\1/100)"),
        (r"\)%$", ")/100"),
        (r"[{\[]", "("),
        (r"[}\]]", ")"),
        ("π", "pi"),
        ("√", "sqrt "),
        (rf"sqrt ?({DIGITS})", r"sqrt(\1)"),
        (rf"(?:ln ?|log )({DIGITS})(?![\d./^])", r"log(\1)"),
        (r"(?<![\w.])0+(?=\d)", ""),
        (r"(?<=[\d)]) ?(?!e[-+]?\d)(?=[a-z(])", "@"),  # a product with no sign
    ],
    "several": [
        (r"^(?:(?:keep|reroll|the|faces?|numbers?|thresholds?) )+", ""),
        (r"^\[ ?(\[.*\]) ?\]$", r"\1"),  # a matrix, row by row
        (r"\] ?[,;] ?\[", ", "),
        (r"^[{\[(] ?((?:[^()]|\([^()]*\))*?) ?[}\])]$", r"\1"),
        ("^(?:none|nothing|∅)$", ""),
        (rf"(?<![\d./])(\d+)(?:{THROUGH})(\d+)(?![\d./])", r"\1..\2"),
        (r"^\d+,\d+%?(?:[,;]? \d+,\d+%?|;\d+,\d+%?)+$|;.*\d,\d|\d,\d.*;", "?"),  # decimal commas?
        (r",? (?:and then|and|or|then|&) | ?[;&] ?", ", "),
        (r"^(?=\S+ \S+ )(?:[^,]* )?\d+ \d/[^,]*$", "?"),  # is 2 1/3 one of several, or two?
    ],
    "choice": [
        (r"^(?:option|answer|choice) ", ""),
        (r"^\(?([a-z])\) [^()]{10,}$", r"\1"),  # a copy of the whole option
        (r"^[(\[ ]*([a-z])[)\] ]*$", r"\1"),
    ],
}


def rewritten(text: str, stage: str) -> str:
    """The text after one list of rules.

    >>> rewritten("8 1/2", "arithmetic")
    '(8+1/2)'
    """
    for pattern, replacement in RULES[stage]:
        text = re.sub(pattern, replacement, text, flags=re.ASCII | re.IGNORECASE)
    return text


def tidied(text: str) -> str:
    """Any answer in plain signs, without the words and names that lead up to it.

    >>> tidied(" V ≈ $−4.25. ")
    '-4.25'
    """
    return rewritten(unicodedata.normalize("NFKC", rewritten(text, "raised")), "any")
