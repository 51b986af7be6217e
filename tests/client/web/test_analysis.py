"""The analysis board, by touch."""

from playwright.sync_api import expect


def test_a_position_is_set_up_varied_and_in_sight_with_its_lines(visit, server):
    ada = visit(f"{server.url}/play/gomoku").tap("Analysis board", "Set a position up")
    ada.tap(ada.cell("8,8"), ada.cell("1,1"), ada.cell("1,1"), "Place O", ada.cell("7,9"), "Analyse")
    expect(ada(".lines h2")).to_contain_text("X to move")
    ada.move("9,9")
    ada.tap(ada('.steps [aria-label="Previous"]'))
    ada.move("2,2")
    expect(ada(".variation [aria-current]")).to_contain_text("b14")
    expect(ada(".rated")).to_have_count(3, timeout=120_000)
    ada.page.evaluate("scrollTo(0, 0)")
    for part in (ada(".arena"), ada(".rated").last, ada(".steps")):
        expect(part).to_be_in_viewport(ratio=1)
    ada.tap(ada(".rated").first, "Make main line")
    expect(ada(".variation")).to_have_text(["1Xi7"])
    ada.tap("Engine")
    expect(ada(".rated")).to_have_count(0)
    assert ada.faults() == []
