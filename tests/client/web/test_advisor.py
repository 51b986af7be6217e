"""The advisor by touch, on a phone."""

import re

from playwright.sync_api import expect


def test_a_match_is_entered_with_the_board_the_advice_and_the_hand_in_sight(visit, server):
    ada = visit(f"{server.url}/play/triad").tap("Advisor")
    expect(ada("[type=search]")).to_be_focused()
    ada.page.keyboard.type("9999")
    ada.tap(ada("[data-key='c 9 9 9 9']"))
    expect(ada("[type=search]")).to_be_focused()
    ada.page.keyboard.type("9998, 9989, 9899, 8999")
    expect(ada.page).to_have_url(re.compile("8999"))
    ada.tap("Add all these")
    expect(ada.control("I played that")).to_be_in_viewport(ratio=1, timeout=120_000)
    expect(ada.cell("1,1")).to_be_in_viewport(ratio=1)
    ada.tap(ada.cell("1,1"))
    expect(ada("[type=search]")).to_be_focused()
    ada.page.keyboard.type("1234")
    ada.tap(ada("[data-key='c 1 2 3 4']"))
    ada.control("I played that").wait_for()
    ada.tap(ada(".panels button").first, ada.cell("1,2"))
    expect(ada("main")).to_contain_text("You 6, they 4")
    expect(ada("main")).to_contain_text("Where did they play?")
    assert ada.faults() == []
