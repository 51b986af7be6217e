"""Renews the app's icons from icon.svg: `python -m tests.client.web.icons`."""

import re

from tests.client.web.browsing import WEB, chromium

# Pixels, and the margin around the 32 units of the drawing. A system cuts its own shape from those with one.
ICONS = {"192": (192, 0), "512": (512, 0), "maskable": (512, 7), "apple": (180, 4), "badge": (96, 0)}
# Chromium reads the tab's anew with each turn and address, and an SVG would take 2 ms of the page's time.
ICONS |= {"tab": (64, 0), "tab-alert": (64, 0)}


def drawing(name, margin):
    svg = (
        (WEB / "icon.svg")
        .read_text()
        .replace("0 0 32 32", f"{-margin} {-margin}" + f" {32 + 2 * margin}" * 2)
    )
    if name == "tab-alert":
        return svg.replace("</svg>", '<circle cx="25" cy="7" r="7" fill="#ffcf4d"/></svg>')
    if name == "badge":  # Android's status bar shows only a silhouette
        svg = svg.replace("<circle", '<circle transform="translate(3 3)"')  # so the two must not touch
        svg = svg.replace("<path", '<path transform="translate(-3 -3)"')
        return re.sub(r"#\w+", "#fff", re.sub("<rect.*", "", svg))
    return (
        svg.replace('width="32" height="32" rx="7"', 'x="-32" y="-32" width="96" height="96"')
        if margin
        else svg
    )


if __name__ == "__main__":
    with chromium() as browser:
        for name, (pixels, margin) in ICONS.items():
            page = browser.new_page(viewport={"width": pixels, "height": pixels})
            page.set_content(f'<body style="margin: 0; display: grid">{drawing(name, margin)}')
            page.screenshot(path=WEB / f"icons/{name}.png", omit_background=True)
