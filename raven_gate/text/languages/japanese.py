"""Japanese. Its negations follow their verb, which the rules cannot read yet, so they only excuse."""

from raven_gate.text.languages.language import Language

JAPANESE = Language(
    filler="の は が を に で と も た し て る から まで",
    clause_openers="しかし",
    soft_negations="ない なかった ません ず",
    doubts="ない なか ません どうか",
    suppositions="もし",
    departures="予測 見込",
    speech="述べ",
    opposites={"+change": "上昇 増加 拡大", "-change": "低下 下落"},
    bounds_before={"about": "およそ"},
    bounds_after={"under": "未満"},
    units={
        "%": "パーセント", "pp": "ポイント", "t": "トン", "m": "メートル", "h": "時間",
        "month": "か月 ヶ月 カ月", "JPY": "円", "USD": "ドル", "EUR": "ユーロ", "US cent": "セント",
    },
    places={"US": "米国"},
    own_parts="図",
)  # fmt: skip
