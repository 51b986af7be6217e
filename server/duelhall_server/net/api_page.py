"""/docs: the OpenAPI description as plain HTML. It runs no script: this origin holds players' tokens."""

from html import escape
from typing import Any


def api_page(api: dict[str, Any]) -> str:
    info = api["info"]
    title = escape(f"{info['title']} {info['version']}")
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">',
        f"<title>{title}: HTTP routes</title><main><h1>{title}</h1>",
        f'<p>{escape(info["summary"])} For programs: <a href="openapi.json">openapi.json</a>.</p>',
    ]
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            parts.append(f"<h2><code>{method.upper()} {escape(path)}</code></h2>")
            parts.append(f"<p>{escape(route.get('description', route['summary']))}</p>")
            if parameters := route.get("parameters"):
                parts.append(f"<ul>{''.join(map(_parameter, parameters))}</ul>")
    return "\n".join([*parts, "</main></html>"])


def _parameter(parameter: dict[str, Any]) -> str:
    kind = parameter["schema"].get("type", "value")
    return f"<li><code>{escape(parameter['name'])}</code>: {escape(kind)}, in the {parameter['in']}</li>"
