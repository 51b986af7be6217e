"""The rickroll: a dancer of our own, to a riff of our own."""

from duelhall_server.kit.sprites import art, still
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.scene import Ink, Sprite, Stage

_POSES = (
    r"""
     @@@@
    (^_^ )
  __/|><|\
 o   |  | \o
    /_/\_\
    _/  \_
""",
    r"""
     @@@@
    ( ^o^)  o
    /|><|\_/
  o/ |  |
    /_/\_\
     _||_
""",
    r"""
     @@@@
    ( ^_^)
    /|><|\__
  o/ |  |   o
    /_/\_\
    _/  \_
""",
    r"""
     @@@@
 o  (^o^ )
  \_/|><|\
     |  | \o
    /_/\_\
     _||_
""",
)
_LIGHTS: tuple[Ink, ...] = ("red", "yellow", "green", "blue", "purple")
_RIFF = (392, 0, 392, 523, 466, 0, 349, 392, 0, 311, 349, 392, 587, 523, 0, 523)

RICKROLL = Cue(
    ms=6000,
    banner="You have been rickrolled!",
    stage=Stage(
        48,
        11,
        (
            *(
                Sprite(
                    (("\\ | /", " (*) "), (" \\|/ ", " ( ) "))[:: 1 if i % 2 else -1],
                    ((0, 2 + i * 10, 0),),
                    ink,
                    300,
                )
                for i, ink in enumerate(_LIGHTS)
            ),
            Sprite((("=-" * 24,), ("-=" * 24,)), ((0, 0, 10),), "purple", 300),
            still("(#)\n |\n |\n_|_", 38, 6, "grey"),
            Sprite(
                tuple(map(art, _POSES)), ((0, 10, 4), (1200, 22, 4), (2400, 10, 4)), "orange", 300, loop=True
            ),
            Sprite((("♪",), ("♫",)), ((0, 6, 8), (1500, 2, 3)), "yellow", loop=True),
            Sprite((("♫",), ("♪",)), ((0, 42, 7), (1900, 46, 3)), "green", loop=True),
        ),
        ((0, "A figure in a long coat slides into view, and dances with total commitment."),),
    ),
    sound=tuple(Tone(hz, 150, "square") for hz in _RIFF * 2),
)
