"""Texts so long that quadratic work on them would never finish."""

from duelhall_shared.invitations import read_invitation
from duelhall_shared.text import fold


def test_folding_drops_any_run_of_accents():
    assert fold("É" + "\u0315" * 10**6 + "\u0316" * 10**6 + "ﬁ  Ｎ") == "efi n"


def test_a_link_is_found_after_a_very_long_word():
    assert read_invitation("a" * 10**6 + " (https://x.org/t/abcd-efgh)") == ("https://x.org", "ABCDEFGH")
