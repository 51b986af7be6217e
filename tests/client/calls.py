"""What may wait for a player elsewhere, for frames that the tests make."""

from duelhall_shared.replies import Call
from duelhall_shared.scene import Control

NOW = 5000.0
ROUND = Call(
    "ROUNDTWO", "called", "Round 2 has begun", "Gomoku against Bob", "/t/ROUNDTWO",
    (Control("/next ROUNDTWO", "Go"),), NOW + 90,
)  # fmt: skip
CHALLENGE = Call(
    "c7", "challenge", "Cy challenges you", "Tactics, 5+3, rated", "/agenda",
    (Control("/accept c7", "Accept"), Control("/decline c7", "Decline")), NOW + 2.5 * 86_400,
)  # fmt: skip
