"""A short signature of what a figure says. It changes with the data, and not with the pixels."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, ScalarFormatter


def digest(figure: Figure) -> str:
    """Eight characters that depend on every number and word drawn in a figure."""
    signature = hashlib.sha256(figure.get_suptitle().encode())
    for ax in figure.axes:
        parts: list[Any] = [ax.get_title(), ax.get_xlabel(), ax.get_ylabel()]
        parts += [ax.get_xscale(), ax.get_yscale()]
        parts += [text.get_text() for text in legend.texts] if (legend := ax.get_legend()) else []
        for axis in ax.xaxis, ax.yaxis:
            ticks = axis.get_major_locator()
            if isinstance(ticks, FixedLocator | StrCategoryLocator):  # not chosen to fit the pixels
                write = axis.get_major_formatter()
                words = [] if isinstance(write, ScalarFormatter) else write.format_ticks([*ticks()])
                parts += [ticks(), *words]
        for artist in [*ax.lines, *ax.patches, *ax.collections, *ax.images, *ax.texts]:
            parts += _contents(artist)
        for part in parts:
            signature.update(part.encode() if isinstance(part, str) else _rounded(part))
    return signature.hexdigest()[:8]


def _contents(artist: Any) -> Iterator[Any]:
    if isinstance(artist, Line2D):
        yield artist.get_xydata()
    elif isinstance(artist, Text):
        yield from (artist.get_text(), artist.get_unitless_position(), getattr(artist, "xy", ()))
    elif isinstance(artist, Patch) and not isinstance(artist, FancyArrowPatch):  # that is in pixels
        yield artist.get_patch_transform().transform(artist.get_path().vertices)
        yield artist.get_facecolor()
    elif isinstance(artist, PathCollection):
        yield artist.get_offsets()
    elif isinstance(artist, Collection):
        yield from (path.vertices for path in artist.get_paths())
    if isinstance(artist, Collection | AxesImage) and artist.get_array() is not None:
        yield artist.get_array()


def _rounded(numbers: Any) -> bytes:
    """About five digits of each number, so that rounding error on another machine is ignored."""
    values = np.nan_to_num(np.ma.filled(np.ma.asarray(numbers, dtype=np.float64), 0.0), posinf=0)
    values = np.where(abs(values) > 1e-13 * abs(values).max(initial=0), values, 0.0)
    mantissas, exponents = np.frexp(values * np.pi)  # π moves tidy numbers off the halfway marks
    return np.array([np.round(mantissas * 2**17), exponents], dtype="<i8").tobytes()
