"""An SVG file as a drawing. Only outlines and colours are kept, so nothing in it can run or be fetched."""

import io
import re
from os import PathLike
from typing import Any
from xml.etree.ElementTree import ParseError

from duelhall_shared.drawings import Drawing, Shape

SIZE = 100  # of a drawing's longer side, in which a tenth is finer than any screen shows
_NUMBER = re.compile(r"-?\d*\.?\d+(?:E[-+]?\d+)?")
_REFUSED = ("script", "image", "foreignObject", "text")
_EFFECTS = ("fill", "stroke", "filter", "mask", "clip-path")


def svg(source: str | PathLike[str]) -> Drawing:
    """From a file's path, or from the text of one. Refuses what it could not draw as it is meant."""
    import svgelements  # which only a game with such pictures waits for

    is_text = isinstance(source, str) and "<" in source
    name = "this SVG" if is_text else str(source)
    try:
        document = svgelements.SVG.parse(io.StringIO(str(source).strip()) if is_text else str(source))
    except ParseError as error:
        raise ValueError(f"{name} is not well-formed: {error}") from None
    if not isinstance(document, svgelements.SVG) or not (document.viewbox or "width" in document.values):
        raise ValueError(f"{name} needs an <svg> element with a viewBox")
    scale, shapes = SIZE / max(document.width, document.height), []
    for element in document.elements():
        values = element.values
        if values.get("tag") in _REFUSED:
            raise ValueError(f"{name} has a <{values['tag']}>, and a picture can hold only shapes and paths")
        if effect := next((key for key in _EFFECTS if "url(" in values.get(key, "")), None):
            raise ValueError(f"{name} has a url() as its {effect}, and a picture can hold only flat colours")
        if isinstance(element, svgelements.Shape) and values.get("visibility") != "hidden":
            path = abs(svgelements.Path(element) * svgelements.Matrix.scale(scale))
            shapes.append(_shape(path, values))
    return Drawing(tuple(shapes), round(document.width * scale), round(document.height * scale))


def _shape(path: Any, values: dict[str, str]) -> Shape:
    outline = _NUMBER.sub(lambda number: f"{round(float(number[0]), 1) + 0:g}", path.d(relative=False))
    fill, stroke = (
        "" if paint is None or paint.value is None else paint.hex for paint in (path.fill, path.stroke)
    )
    return Shape(
        re.sub(r" ?([A-Z]) ?", r"\1", outline),
        fill,
        stroke,
        round(path.stroke_width, 1) if stroke else 2,
        float(values.get("opacity", 1)),
        values.get("fill-rule") == "evenodd",
    )
