"""A chapter's cell of settings must work with each value that it invites the reader to try."""

import ast
import contextlib
import io
import re

SETTING = re.compile(r"(?m)^(\w+) = .+?  # .*?\b[Tt]ry (.+)$")


def verify(source, namespace):
    """Run the cell with each suggestion, and then with the first suggestion for every setting."""
    settings = {name: values.split(" or ") for name, values in SETTING.findall(source)}
    changes = [{name: value} for name, values in settings.items() for value in values]
    problems = (
        [] if len(settings) > 1 else ["it needs two lines such as `sides = 6  # try 4 or 20`"]
    )
    usual = _shown(source, {}, namespace)
    for change in [*changes, {name: values[0] for name, values in settings.items()}]:
        try:
            shown = _shown(source, change, namespace)
            if shown == usual or "False" in shown:
                problems.append(f"with {change} it shows {shown}")
        except Exception as error:
            problems.append(f"with {change} it fails: {type(error).__name__}: {error}")
    return {"claims": [], "givens": 0, "references": [], "passed": [], "problems": problems}


def _shown(source, change, namespace):
    source = SETTING.sub(lambda m: f"{m[1]} = {change[m[1]]}" if m[1] in change else m[0], source)
    *body, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        body, last = [*body, last], ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(ast.Module(body, []), "settings", "exec"), scope := dict(namespace))
        value = eval(ast.unparse(last), scope)
    return f"{printed.getvalue()}{value!r}"
