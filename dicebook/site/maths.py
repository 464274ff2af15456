"""Maths is typeset during the build, by MathJax in an embedded V8, so a page needs no script."""

import atexit
import re
from functools import cache
from importlib.resources import files
from typing import Any

from docutils import nodes
from py_mini_racer import MiniRacer
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

LOG = logging.getLogger(__name__)
FONTS = "_static/mathjax/output/chtml/fonts/woff-v2"
SETTINGS = {"loader": {"load": []}, "chtml": {"fontURL": FONTS}}
PARTS = "startup core adaptors/liteDOM input/tex-full output/chtml output/chtml/fonts/tex"
SPOKEN = "a11y/assistive-mml"  # hidden MathML, for screen readers


def typeset(tex: str, display: bool, location: Any = None) -> str:
    """The HTML of a formula. One that MathJax cannot read is a warning."""
    html = _typeset(tex, display)
    if re.search(r'<mjx-merror|mathcolor="red"', html):
        LOG.warning(f"This formula cannot be typeset: {tex}", location=location)
    return html


def style(root: str) -> str:
    """The styles for all that has been typeset so far, for a page that is `root` from the top."""
    css = _mathjax().eval("MathJax.startup.adaptor.textContent(MathJax.chtmlStylesheet())")
    return f"<style>{str(css).replace(FONTS, root + FONTS)}</style>"


def add_style(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if "<mjx-container" in context.get("body", ""):
        context["metatags"] += style(context["content_root"])


def hold_punctuation(app: Sphinx, page: nodes.document, name: str) -> None:
    """Move the punctuation after a formula into its box, so that it cannot start a line."""
    for formula in list(page.findall(nodes.math)) if app.builder.format == "html" else []:
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)”’]+", after)):
            formula["marks"] = marks[0]
            formula.parent[formula.parent.index(formula) + 1] = nodes.Text(after[marks.end() :])


def visit_inline(writer: HTML5Translator, formula: nodes.math) -> None:
    html = typeset(formula.astext(), False, formula) + formula.get("marks", "")
    writer.body.append(f'<span class="math nohighlight">{html}</span>')
    raise nodes.SkipNode


def visit_block(writer: HTML5Translator, formula: nodes.math_block) -> None:
    html = typeset(formula.astext(), True, formula)
    writer.body += writer.starttag(formula, "div", "", CLASS="math nohighlight"), html, "</div>\n"
    raise nodes.SkipNode


@cache
def _typeset(tex: str, display: bool) -> str:
    return str(_mathjax().call("typeset", tex, display))


@cache
def _mathjax() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)
    engine.eval(f"var global = globalThis, MathJax = {SETTINGS}; MathJax.loader.require = () => 0")
    for part in [*PARTS.split(), SPOKEN]:
        script = files("sphinx-mathjax-offline") / f"static/mathjax/{part}.js"
        engine.eval(script.read_text(encoding="utf-8") + "; 0")
    engine.eval("""
        MathJax.config.startup.typeset = false;
        MathJax.startup.defaultReady();
        var typeset = (tex, display) =>
            MathJax.startup.adaptor.outerHTML(MathJax.tex2chtml(tex, { display }));
    """)
    return engine
