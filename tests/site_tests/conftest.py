"""A real browser, and the built site served to it on loopback."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from packaging_tests.local_pyodide import site_with_pyodide
from playwright.sync_api import sync_playwright

from dicebook.site.maths import typeset

ROOT = Path(__file__).parents[2]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def need(found, reason):
    """Skip for want of a tool, except in CI, where nothing may be skipped."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return found


def program(*names):
    """The first of these that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    return need(found, f"The browser tests need `{names[-1]}` on PATH.")


def launch(playwright):
    """Chromium's headless shell takes half the time of the whole browser, so it comes first."""
    chromium = program("chromium-headless-shell", "chromium")
    return playwright.chromium.launch(executable_path=chromium, args=QUIET)


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` is the address of a folder, with no slash at the end."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))


@pytest.fixture(scope="session")
def built():
    """The folder of the built site."""
    folder = ROOT / "_build" / "html"
    need((folder / "index.html").exists(), "The site is not built: run `make book`.")
    return folder


@pytest.fixture(scope="session")
def site(serve, built):
    """The address of the built site."""
    return serve(built)


@pytest.fixture(scope="session")
def node_modules():
    folder = ROOT / "node_modules"
    need(folder.is_dir(), "The browser tests need their npm packages: run `npm ci`.")
    return folder


@pytest.fixture(scope="session")
def book(built, node_modules, serve, tmp_path_factory):
    """The address of the site with a local Pyodide, in a subfolder as on GitHub Pages."""
    host = tmp_path_factory.mktemp("host")
    site_with_pyodide(built, node_modules / "pyodide", host / "book")
    return f"{serve(host)}/book"


@pytest.fixture(scope="module")
def browser():
    """Chromium. Playwright holds the event loop, so it is let go after each module."""
    typeset("x", False)  # start MathJax's engine now, or it would adopt Playwright's loop
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page(browser):
    """A tab in a fresh profile. A script error in it fails the test."""
    with browser.new_context(reduced_motion="reduce") as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", lambda error: errors.append(error.message))
        yield tab
    assert errors == []


@pytest.fixture
def violations(page, node_modules):
    """`violations(options)` lists what axe-core finds wrong with the page as it now stands."""

    def run(options=None):
        if not page.evaluate("'axe' in window"):
            page.evaluate((node_modules / "axe-core" / "axe.min.js").read_text("utf-8") + "; 0")
        return page.evaluate(
            """async options => {
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                const within = options?.include ?? document;
                const found = await axe.run(within, { ...options, resultTypes: ["violations"] });
                return found.violations.flatMap(rule => rule.nodes.slice(0, 3).map(
                    node => `${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
            }""",
            options,
        )

    return run
