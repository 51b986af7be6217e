from playwright.sync_api import expect

from tests.support.file_box import receipt, server_with_box

DROP = """() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["dropped"], "d.csv"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    return document.body.dispatchEvent(drop);
}"""


def test_a_file_is_chosen_dropped_or_pasted(visit, tmp_path):
    with server_with_box(tmp_path) as server:
        ada, data = visit(f"{server.url}/box").keep_notices(), bytes(range(256)) * 100
        expect(ada.upload(data, "é.csv")("#notices")).to_contain_text(receipt("é.csv", data))
        expect(ada.upload(data * 2)("#notices")).to_contain_text("30,000 bytes, and it has 51,200")
        assert not ada.page.evaluate(DROP)
        expect(ada("#notices")).to_contain_text(receipt("d.csv", b"dropped"))
        expect(ada.paste("Zoë\n李")("#notices")).to_contain_text(receipt("", "Zoë\n李".encode()))
        expect(ada("textarea")).to_have_value("")
        assert ada.faults() == []
