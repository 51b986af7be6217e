"""The waiting room's bed."""

from duelhall_server.kit.sprites import art, still
from duelhall_shared.scene import Sprite, Stage, Window

_BED = r"""
 _
| |  ___   __________________
| |_(-.-)_/ /  /  /  /  /  / \  _
| |______/_/__/__/__/__/__/___\| |
|_|----------------------------|_|
"""
_SHEEP = (art(" .@@@.\n(@@@@@)°>\n  /  \\"), art(" .@@@.\n(@@@@@)°>\n  |  |"))

SLEEP = Window(
    "Sleeping",
    stage=Stage(
        64,
        10,
        (
            Sprite(
                ((".        *           .         +",), ("*        .           +         .",)),
                ((0, 18, 0),),
                "dim",
                900,
            ),
            still(" .-.\n(  (\n `-'", 2, 0, "yellow"),
            still("|-|-|\n|-|-|", 48, 8, "brown"),
            Sprite(
                _SHEEP,
                ((0, 36, 7), (900, 40, 7), (1700, 46, 3), (2500, 53, 7), (3400, 64, 7)),
                "plain",
                250,
                True,
            ),
            still(_BED, 1, 5, "blue"),
            Sprite((("z",), ("Z",)), ((0, 9, 5), (2400, 15, 1)), "purple", 600, True),
        ),
        ((0, "You doze off, counting sheep. Your opponent's arrival will wake you."),),
    ),
)
