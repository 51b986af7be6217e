"""`duel cards`: check a card list."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from duelhall_server.cli.arguments import read_card_list
from duelhall_server.games.triad.cards import to_json, values_text


def cards(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A card list, as CSV or JSON.", show_default=False)
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards as a record lists them.")] = False,
) -> None:
    listed = read_card_list(file)[1]
    if as_json:
        typer.echo(json.dumps(to_json(listed)))
        return
    lines = ["Stars  T R B L  Name (type)"]
    for card in listed:
        kind = f" ({card.kind})" if card.kind else ""
        lines.append(f"{'*' * card.stars:5}  {values_text(card.values)}  {card.name}{kind}")
    lines.append(f"{len(listed)} cards, ready for --cards.")
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo("\n".join(lines).encode(encoding, "replace").decode(encoding))
