"""Korean, of which the rules know only how it denies."""

from raven_gate.text.languages.language import Language

KOREAN = Language(doubts="않 없 아니")
