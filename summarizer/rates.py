"""Rate rules: how many of a sentence's words its compression may keep."""

import hashlib
import math
import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn

from compressor.errors import SettingError
from compressor.types import Length

_LOWER_BOUND = Fraction(4, 5)
_RULE_KEYS = ("from", "to", "remove", "keep")


@dataclass(frozen=True)
class Rates:
    """Each rule is a number of words, and the share to keep from that length up to the next rule's."""

    rules: tuple[tuple[int, Fraction], ...]
    lower_bound: Fraction = _LOWER_BOUND

    def length(self, words: int) -> Length:
        if words < 1:
            return Length(0, 0)
        keep = next((share for start, share in reversed(self.rules) if start <= words), 1)
        # Rounding the kept words down is rounding the removed ones up.
        most = max(1, math.floor(keep * words))
        return Length(max(1, math.ceil(self.lower_bound * most)), most)

    @property
    def signature(self) -> str:
        """A shipped table's name, or a digest of the rules, whatever file they came from."""
        for name, rates in _SHIPPED.items():
            if rates == self:
                return name
        rules = ",".join(f"{start}:{share}" for start, share in self.rules)
        return hashlib.sha256(f"{rules};{self.lower_bound}".encode()).hexdigest()[:12]


def _removing(percent_by_start: dict[int, int]) -> Rates:
    return Rates(tuple((start, Fraction(100 - percent, 100)) for start, percent in percent_by_start.items()))


_SHIPPED = {
    "paper": _removing({1: 0, 5: 30, 10: 35, 20: 45, 30: 60}),  # Markov logic paper, Table 2
    "light": _removing({1: 0, 5: 10, 10: 20, 20: 25}),
    "own": Rates(((1, Fraction(1)),), Fraction(0)),  # any length, for a model that chooses one
}


def resolve_rates(rates: str, model: str) -> str:
    """The table that `auto` stands for."""
    from compressor.models import has_own_length

    return rates if rates != "auto" else "own" if has_own_length(model) else "paper"


def load_rates(rates: str = "paper", rate: float | None = None) -> Rates:
    """A shipped table by name, or a TOML file. One share to keep, `rate`, takes the place of either."""
    table = _SHIPPED.get("paper" if rates == "auto" else rates) or _RatesFile(rates).read()
    if rate is None:
        return table
    if isinstance(rate, bool) or not 0 < rate <= 1:
        raise SettingError(
            f"rate is {rate!r}; give the share of words to keep, above 0 and at most 1, as in 0.5"
        )
    # Through its decimal spelling, or 0.29 of 100 words would be 28.
    return Rates(((1, Fraction(str(rate))),), _LOWER_BOUND if rates == "own" else table.lower_bound)


class _RatesFile:
    """A user's table. Every fault is reported with its line."""

    def __init__(self, name: str) -> None:
        self.path = Path(name).expanduser()
        if not self.path.is_file():
            raise SettingError(
                f"rates is {name!r}; use {', '.join(_SHIPPED)} or the path of a TOML file "
                f"(there is no {self.path.absolute()})"
            )
        try:
            self.text = self.path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise SettingError(f"cannot read {self.path} as UTF-8 text: {error}") from error

    def read(self) -> Rates:
        try:
            table = tomllib.loads(self.text, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            raise SettingError(f"{self.path} is not valid TOML: {error}") from error
        for key in table:
            if key not in ("lower_bound", "rule"):
                self._fail(f"unknown key {key!r}; use lower_bound and [[rule]]", key)
        rules = table.get("rule")
        if not rules or not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
            self._fail("give at least one [[rule]], with from and either remove or keep", "rule")
        lower_bound = self._share(table, "lower_bound") if "lower_bound" in table else _LOWER_BOUND
        shares = [self._kept_share(rule, index) for index, rule in enumerate(rules)]
        return Rates(tuple((start, shares[index]) for start, index in self._starts(rules)), lower_bound)

    def _kept_share(self, rule: dict[str, Any], index: int) -> Fraction:
        for key in rule:
            if key not in _RULE_KEYS:
                hint = (
                    "put it above the first rule" if key == "lower_bound" else f"use {', '.join(_RULE_KEYS)}"
                )
                self._fail(f"a rule has no key {key!r}; {hint}", key, index)
        if ("remove" in rule) == ("keep" in rule):
            self._fail("a rule needs either remove or keep, and not both", None, index)
        key = "keep" if "keep" in rule else "remove"
        share = self._share(rule, key, index)
        kept = share if key == "keep" else 1 - share
        if not kept:
            self._fail(f"{key} is {rule[key]}, which would leave no word", key, index)
        return kept

    def _starts(self, rules: list[dict[str, Any]]) -> list[tuple[int, int]]:
        """Each rule's first length and its index, in order, once they are known to cover every length."""
        starts = sorted((max(1, self._count(rule, "from", index)), index) for index, rule in enumerate(rules))
        previous, covered, is_open = 0, 0, False
        for start, index in starts:
            if start <= covered:
                other = self._line(None, previous)
                self._fail(f"overlap: the rule at line {other} also covers {start} words", "from", index)
            if start > covered + 1 and not is_open:
                lengths = f"{covered + 1} to {start - 1}" if start > covered + 2 else start - 1
                self._fail(f"gap: no rule covers sentences of {lengths} words", "from", index)
            previous, is_open = index, "to" not in rules[index]
            covered = start if is_open else self._count(rules[index], "to", index)
            if covered < start:
                self._fail(f"to is {covered}, but the rule starts at {start} words", "to", index)
        if not is_open:
            self._fail(
                f"gap: no rule covers more than {covered} words; leave out the last to", "to", previous
            )
        return starts

    def _count(self, rule: dict[str, Any], key: str, index: int) -> int:
        if key not in rule:
            self._fail(f"a rule needs {key}, the fewest words that it applies to", None, index)
        if type(rule[key]) is not int or rule[key] < 0:
            self._fail(f"{key} is {_shown(rule[key])}; give a whole number of words", key, index)
        return rule[key]

    def _share(self, table: dict[str, Any], key: str, index: int | None = None) -> Fraction:
        value = table[key]
        if type(value) not in (int, Decimal) or not 0 <= float(value) <= 1:
            self._fail(f"{key} is {_shown(value)}; give a share from 0 to 1, as in 0.35 for 35%", key, index)
        return Fraction(value)

    def _fail(self, cause: str, key: str | None, rule: int | None = None) -> NoReturn:
        raise SettingError(f"{self.path}, line {self._line(key, rule)}: {cause}")

    def _line(self, key: str | None, rule: int | None) -> int:
        """Where a key stands, or failing that its rule. tomllib keeps no positions."""
        code = re.sub("#.*", "", self.text)
        start, end = 0, len(code)
        if rule is not None:
            bounds = [found.start() for found in re.finditer(r"\[\[\W*rule\W*?\]\]|\{", code)] + [end]
            if rule + 1 < len(bounds):
                start, end = bounds[rule : rule + 2]
        named = re.compile(rf"\b{re.escape(key)}[\"' \t]*[=.\]]").search(code, start, end) if key else None
        return code.count("\n", 0, named.start() if named else start) + 1


def _shown(value: object) -> str:
    return repr(value) if isinstance(value, str) else str(value)
