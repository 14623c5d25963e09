"""Other European languages: their commonest denials, and the units that an English report may cite."""

from raven_gate.text.languages.language import Language

EUROPEAN = Language(
    doubts="nicht kein* ob pas aucun* non não niet geen nie не нет ли",
    units={
        "%": "prozent pour_cent por_ciento per_cento por_cento procent процента процентов",
        "pp": """prozentpunkte points_de_pourcentage puntos_porcentuales punti_percentuali procentpunt
            процентных_пункта процентных_пунктов""",
        "USD": "dólares dollari долларов доллара",
        "EUR": "евро",
        "RUB": "рублей руб.",
    },
)
