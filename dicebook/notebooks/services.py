"""Links that open a chapter on Colab, Binder or a JupyterHub, from where the book is published."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

BRANCH = "gh-notebooks"  # where .github/push-notebooks.sh puts the chapters that carry dicekit
PAGES = re.compile(r"(?:https?://)?([a-z\d-]+)\.github\.io(?:/([\w.-]+))?", re.I | re.A)
HUB = re.compile(r"(https?://[^\s/?#@]+(?:/[^\s?#]*?)??)(?:/(?:hub|user)(?:[/?]\S*)?)?")


@dataclass(frozen=True)
class Published:
    """The GitHub repository that a book is published from, and its course's hub if it has one."""

    owner: str
    repository: str
    hub: str | None

    @property
    def address(self) -> str:
        return f"https://github.com/{self.owner}/{self.repository}"

    def links(self, notebook: str) -> dict[str, str]:
        """The address that opens a notebook, by the name of each service."""
        repo, file = f"{self.owner}/{self.repository}", quote(notebook)
        binder = urlencode({"urlpath": f"lab/tree/{file}"})
        links = {
            "Colab": f"https://colab.research.google.com/github/{repo}/blob/{BRANCH}/{file}",
            "Binder": f"https://mybinder.org/v2/gh/{repo}/{BRANCH}?{binder}",
        }
        if self.hub:
            path = f"lab/tree/{self.repository}/{file}"
            pull = {"repo": self.address, "branch": BRANCH, "urlpath": path}
            links["JupyterHub"] = f"{self.hub}/hub/user-redirect/git-pull?{urlencode(pull)}"
        return links


def read_setting(setting: Any) -> Published | None:
    """Read `published` from _config.yml. It is None for a book that is not published."""
    if not setting:
        return None
    if not isinstance(setting, dict) or setting.keys() - {"site", "hub"}:
        raise ValueError(
            f"`published` takes `site:` and, if you have one, `hub:`, not {setting!r}."
        )
    site, hub = (_address(setting.get(name)) for name in ("site", "hub"))
    if not site and not hub:
        return None
    if not (pages := PAGES.fullmatch(site)):
        raise ValueError(
            f"`published: site` must be like https://OWNER.github.io/REPOSITORY, not {site!r}, "
            "because the services read the notebooks from that GitHub repository. "
            "If the site has a domain of its own, still give its github.io address."
        )
    base = HUB.fullmatch(hub)
    if hub and not base:
        raise ValueError(f"`published: hub` must be like https://hub.example.edu, not {hub!r}.")
    return Published(pages[1], pages[2] or f"{pages[1]}.github.io", base[1] if base else None)


def _address(written: Any) -> str:
    """An address without the ending that it has when copied from a browser."""
    return re.sub(r"(/chapters/[^/]*\.html\S*|/index\.html|/+)$", "", str(written or "").strip())
