"""Copies of the chapters and their labs that carry dicekit, and so run without the book."""

from collections.abc import Iterable
from pathlib import Path

import nbformat

from dicebook.notebooks.bundle import FOLDED, REQUIREMENTS, embedded_setup
from dicebook.notebooks.labs import lab


def write_notebooks(chapters: Iterable[Path], folder: Path, labs: Path) -> None:
    """Make a folder of chapters, with the two files that Binder reads, and a folder of labs."""
    folder.mkdir()
    labs.mkdir()
    setup = nbformat.v4.new_code_cell(embedded_setup(), id="set-up", metadata=FOLDED)
    for chapter in chapters:
        whole = nbformat.read(chapter, as_version=4)
        for place, notebook in (labs, lab(whole)), (folder, whole):
            if notebook:
                notebook.cells.insert(0, setup)
                nbformat.write(notebook, place / chapter.name)
    (folder / "requirements.txt").write_text("\n".join([*REQUIREMENTS, ""]))
    (folder / "runtime.txt").write_text("python-3.12\n")
