"""A job summary as a browser gets it."""

import pyromark

_GFM = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH


def as_html(summary):
    return pyromark.html(summary, options=_GFM)
