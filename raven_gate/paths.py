"""How reports and sidecars are named. Paths here are relative to the root, with forward slashes."""

import re
import shlex
from collections.abc import Iterable, Iterator
from functools import cache

REPORT_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
SIDECAR_SUFFIX = ".raven.json"

_GLOB = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def is_markdown(path: str) -> bool:
    return path.lower().endswith(REPORT_SUFFIXES)


def is_for_pandoc(path: str) -> bool:
    return path.lower().endswith((".qmd", ".rmd"))


def is_sidecar(path: str) -> bool:
    return path.endswith(SIDECAR_SUFFIX)


def is_gated(path: str) -> bool:
    return is_markdown(path) or is_sidecar(path)


def sidecar_of(path: str) -> str:
    return path if is_sidecar(path) else path.rpartition(".")[0] + SIDECAR_SUFFIX


def rendering_of(path: str) -> str:
    """Names the plain Markdown file that Quarto or knitr renders from this one, or returns ""."""
    return path.rpartition(".")[0] + ".md" if is_for_pandoc(path) else ""


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


def as_argument(path: str) -> str:
    """Spells a path so that no command takes it for an option."""
    return f"./{path}" if path.startswith("-") else path


def for_shell(path: str) -> str:
    """Spells a path as one argument of a command that can be pasted into a shell."""
    return shlex.quote(as_argument(path))


def ancestry(path: str) -> Iterator[str]:
    """Yields the path, then each folder above it, up to "."."""
    yield path
    while path != ".":
        yield (path := folder_of(path))


def within(names: Iterable[str], scopes: Iterable[str]) -> list[str]:
    """Keeps the names that are one of the scopes, or lie below one."""
    wanted = set(scopes)
    return [name for name in names if not wanted.isdisjoint(ancestry(name))]


def matches(path: str, globs: Iterable[str]) -> bool:
    """Matches globs in which only `**` crosses folders, and a folder's name covers all that is in it."""
    return any(_compiled(glob).fullmatch(path) for glob in globs)


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    parts = re.findall(r"\*\*/?|.", glob.removeprefix("./").strip("/"))
    return re.compile(
        "".join(_GLOB.get(part) or re.escape(part) for part in parts) + "(?:/.*)?", re.DOTALL | re.IGNORECASE
    )
