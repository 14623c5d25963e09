"""A `Refresh` header, or the `<meta>` element that stands for one."""

import re
from urllib.parse import urldefrag, urljoin

_REFRESH = re.compile(r"""(?is)\s*(\d{1,6})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]+)""")
_SECONDS = 10  # A longer wait is a page to be read that later reloads or signs its reader out.


def destination(content: str, url: str) -> str:
    """The other page that it at once sends a reader of `url` on to, or ""."""
    found = _REFRESH.match(content)
    if not found or int(found[1]) > _SECONDS:
        return ""
    try:
        return "" if urldefrag(urljoin(url, found[2].strip())).url == url else found[2].strip()
    except ValueError:  # A browser stays on the page if its refresh leads to no URL.
        return ""
