"""Pages that stand in front of the real one: bot challenges, consent walls and JavaScript shells."""

import re

from raven_gate.sources.unread import Reason, UnreadError

# An article may well discuss CAPTCHAs or carry a cookie banner, so only a short page can be a wall.
_WALL_CHARACTERS, _SHELL_CHARACTERS = 2500, 600

_GITHUB_FILE = re.compile(r"https://github\.com/([^/]+/[^/]+)/blob/([^?]+)")
_CHALLENGE = (
    r"just a moment(?:\.\.\.|…)|attention required|checking (?:your browser|if the site connection)"
    r"|(?:verify|verifying|confirm|prove)(?: that)? you(?: are|['’]re) (?:a |not a )?(?:human|robot|bot)"
    r"|are you a (?:human|robot)|making sure you['’]re not a bot|unusual traffic|pardon our interruption"
    r"|(?:complete|solve) the (?:captcha|security check)|press (?:&|and) hold|client challenge"
    r"|^access denied|access to this page has been denied|request unsuccessful|ddos protection"
)
_CHALLENGE_SCRIPT = (
    r"_cf_chl_opt|cf-browser-verification|captcha-delivery\.com|px-captcha|awswaf\.com|anubis_challenge"
)
_CONSENT = (
    r"before you continue|we value your privacy|your privacy choices|(?:accept|reject) all\b|cookie consent"
    r"|consent to (?:the use of |our use of )?cookies|(?:accept|allow|enable) (?:our |the )?cookies"
    r"|alle akzeptieren|bevor sie (?:fortfahren|zu)|tout accepter|avant de continuer|aceptar todo"
)
_ASKS_FOR_JAVASCRIPT = (
    r"(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|javascript (?:is |must be |needs to be )?(?:required|disabled|enabled|not available)|^loading\W*$"
)
_EMPTY_MOUNT = (
    r"""<(?:\w+ [^<>]*\bid=["']?(?:root|app|__next|__nuxt|___gatsby)["']?(?: [^<>]*)?|app-root)>\s*</"""
)


def obstacle(url: str, title: str, text: str, source: str) -> UnreadError | None:
    """What stands in the way, if the displayed `text` is not that of the real page."""
    if file := _GITHUB_FILE.match(url):
        raw = f"https://raw.githubusercontent.com/{file[1]}/{file[2]}"
        return UnreadError(
            Reason.NEEDS_JAVASCRIPT, "GitHub shows files with JavaScript", f"cite {raw} instead"
        )
    if len(text) > _WALL_CHARACTERS:
        return None
    words = f"{title}\n{text}"
    if _says(_CHALLENGE, words) or _says(_CHALLENGE_SCRIPT, source):
        return UnreadError(Reason.BOT_CHALLENGE, "the host sent a challenge for bots in place of the page")
    short = len(text) <= _SHELL_CHARACTERS
    if _says(_CONSENT, title) or (_says(_CONSENT, text) and (short or text.lower().count("cookie") > 2)):
        return UnreadError(Reason.CONSENT_WALL, "the host sent a consent form in place of the page")
    scripted = _says("<script", source) and (not text or _says(_EMPTY_MOUNT, source))
    if short and (scripted or _says(_ASKS_FOR_JAVASCRIPT, words)):
        return UnreadError(
            Reason.NEEDS_JAVASCRIPT,
            "the page has next to no text until JavaScript runs",
            "cite a version that needs no JavaScript, such as a print view or a PDF",
        )
    return None


def _says(pattern: str, text: str) -> bool:
    # Compiled on first use: most runs never get here.
    return bool(re.search(pattern, text, re.IGNORECASE | re.MULTILINE))
