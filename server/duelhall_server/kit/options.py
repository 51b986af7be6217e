"""Options as games declare them. Flags, messages, menus and records all go through `parse`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

Options = dict[str, Any]


def keyword(text: str) -> str:
    """ "Fallen Ace" and "fallen-ace" both mean fallen_ace."""
    return re.sub(r"[ -]", "_", fold(text))


@dataclass(frozen=True)
class Option(ABC):
    key: str
    help: str
    default: Any
    _: KW_ONLY
    label: str = ""  # in a form; by default the key in words
    presets: Mapping[str, str] = field(default_factory=dict)  # labels, by the values that a form offers
    applies: Callable[[Options], bool] = lambda options: True  # a form shows it only then

    @abstractmethod
    def parse(self, value: object) -> Any:
        """The value as JSON, from JSON or from what a person typed."""

    @abstractmethod
    def allowed(self) -> str:
        """The allowed values, in words."""

    def show(self, value: Any) -> str:
        return str(value)

    def refuse(self, value: object) -> Refusal:
        return Refusal(
            Code.BAD_OPTION, f"Option {self.key} takes {self.allowed()}, not {quoted(str(value))}."
        )


@dataclass(frozen=True)
class Switch(Option):
    def parse(self, value: object) -> bool:
        word = fold(str(value))
        if word in ("on", "true", "yes", "y", "oui", "1"):
            return True
        if word in ("off", "false", "no", "n", "non", "0"):
            return False
        raise self.refuse(value)

    def allowed(self) -> str:
        return "on or off"

    def show(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Number(Option):
    """A whole number, unless the default is a float."""

    low: float
    high: float

    def parse(self, value: object) -> float:
        text = fold(str(value)).replace(",", ".")
        try:
            number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            raise self.refuse(value) from None
        whole = isinstance(self.default, int)
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise self.refuse(value)
        return int(number) if whole else number

    def allowed(self) -> str:
        return f"a {'whole ' * isinstance(self.default, int)}number from {self.low:g} to {self.high:g}"


@dataclass(frozen=True)
class OneOf(Option):
    choices: Mapping[str, str]  # each with a line that explains it

    def parse(self, value: object) -> str:
        if keyword(str(value)) not in self.choices:
            raise self.refuse(value)
        return keyword(str(value))

    def allowed(self) -> str:
        return "one of " + ", ".join(self.choices)


@dataclass(frozen=True)
class SomeOf(Option):
    choices: Mapping[str, str]

    def parse(self, value: object) -> list[str]:
        named: set[str] = set()
        for part in value if isinstance(value, list | tuple) else re.split(r"[,;+]", str(value)):
            whole = keyword(str(part))
            words = [whole] if whole in self.choices else [keyword(word) for word in str(part).split()]
            for word in words:
                if word not in self.choices and word != "none":
                    raise self.refuse(part)
            named.update(words)
        return [choice for choice in self.choices if choice in named]

    def allowed(self) -> str:
        return "any of " + ", ".join(self.choices)

    def show(self, value: Any) -> str:
        return ", ".join(value) or "none"


def parse_options(declared: Sequence[Option], given: Mapping[str, object]) -> Options:
    """Every declared option, with the given value or its default. Of two with one key, the later counts."""
    by_key = {option.key: option for option in declared}
    options = {option.key: option.default for option in declared}
    for key, value in given.items():
        option = by_key.get(keyword(key))
        if option is None:
            known = ", ".join(by_key) or "none"
            raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(key)} here. The options: {known}.")
        if value is not None:
            options[option.key] = option.parse(value)
    return options
