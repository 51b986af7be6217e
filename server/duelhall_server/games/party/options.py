"""The options of `party`."""

from duelhall_server.kit.options import Number

_RATES = {0.0: "None", 0.15: "Few (15%)", 0.35: "Some (35%)", 0.6: "Many (60%)", 1.0: "Every mark"}

OPTIONS = (
    Number(
        "event_rate",
        "How often a mark sets off a surprise.",
        0.35,
        0,
        1,
        label="Surprises",
        presets={str(rate): label for rate, label in _RATES.items()},
    ),
    Number(
        "pick_seconds",
        "Seconds to choose at rock, paper, scissors (0: no limit).",
        8,
        0,
        120,
        label="Minigame timer",
        presets={"8": "8 s", "15": "15 s", "30": "30 s", "0": "No limit"},
        applies=lambda options: options["event_rate"] > 0,
    ),
)
