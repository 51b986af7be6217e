"""Examples in the docs, for the tests that run them."""

import re

from tests.support.server import ROOT


def code_block(page, language="python"):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
