"""What dicekit's saved outputs need: alt text for figures, and layout for maths."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

LOG = logging.getLogger(__name__)


def alt_text(plain: str) -> str:
    """`plots.show` saves a figure's description as the plain-text form of the same output."""
    found = re.search(r"<Figure \w{8}: (.+)>", plain)
    return found[1] if found else ""


def describe_figures(app: Sphinx, page: nodes.document) -> None:
    for image in page.findall(nodes.image):
        if "mime_type" in image.parent:
            image["alt"] = alt_text(image.parent.parent.astext())
            if not image["alt"]:
                LOG.warning("A figure has no alt text: end it with plots.show.", location=image)


def mark_derivations(app: Sphinx, page: nodes.document) -> None:
    for head in page.findall(nodes.thead):
        if head.astext().split() == ["step", "why"]:
            head.parent.parent["classes"].append("derivation")


def spaced(data: dict[str, Any]) -> dict[str, Any]:
    """An output whose fractions do not touch in a matrix, and whose steps line up.

    Each equals sign goes under the first, if the name before that is short enough for a phone.
    """
    tex, table = ("".join(data.get(f"text/{kind}", "")) for kind in ("latex", "markdown"))
    if r"\frac" in tex:
        return data | {"text/latex": tex.replace(r"\\", r"\\[4pt]")}
    if name := re.match(r"\| step \| why \|\n.*\n\| (\$\\displaystyle) (\S{1,8}) = ", table):
        indented = table.replace(f"{name[1]} =", rf"{name[1]} \phantom{{{name[2]}}} =")
        return data | {"text/markdown": indented}
    return data
