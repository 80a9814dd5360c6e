"""Formulas of first-order logic, written as in Huang et al. docs/systems.md gives the syntax."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from compressor.errors import SettingError
from compressor.models.mln.predicates import OBSERVED, TOKEN, Value

HIDDEN = {"delete": (TOKEN,), "keep": (TOKEN,)}

_ATOM = re.compile(r'(!?)\s*(\w+)\s*\(((?:"[^"]*"|[^"()])*)\)')
_ARGUMENT = re.compile(r'(?P<plus>\+?)(?P<name>[A-Za-z]\w*)|"(?P<text>[^"]*)"|(?P<number>\d+)')
_COUNT = re.compile(r"\|\{(?P<atoms>.+)\|\s*all\s+(?P<over>\w+)\s*\}\|\s*>=\s*(?P<least>\w+)")


class Variable(NamedTuple):
    name: str


class Atom(NamedTuple):
    predicate: str
    arguments: tuple[Variable | Value, ...]
    negated: bool


class Literal(NamedTuple):
    """Says that a token is kept, or that it is deleted."""

    token: Variable
    kept: bool


class Clause(NamedTuple):
    """If all of `conditions` hold, so do `least` of the `consequences`, taken for each binding of `over`."""

    conditions: tuple[Literal, ...]
    consequences: tuple[Literal, ...]
    over: tuple[Atom, ...] = ()
    least: Variable | int = 1


@dataclass(frozen=True)
class Formula:
    """A hard formula always holds. Any other has a learned weight for each value of its `+` variables."""

    name: str
    text: str
    hard: bool = field(default=False, kw_only=True)
    observed: tuple[Atom, ...] = field(init=False, repr=False)
    clauses: tuple[Clause, ...] = field(init=False, repr=False)
    plus: tuple[Variable, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        try:
            reader = _Reader()
            observed, clauses = reader.formula(self.text)
            if self.hard and reader.plus:
                raise ValueError("a hard formula has no weight, so it takes no +")
        except ValueError as error:
            raise SettingError(f"formula {self.name!r}, {self.text!r}: {error}") from None
        object.__setattr__(self, "observed", observed)
        object.__setattr__(self, "clauses", clauses)
        object.__setattr__(self, "plus", tuple(reader.plus))

    @property
    def is_local(self) -> bool:
        """Whether each grounding only adds to one token's score."""
        first, *others = self.clauses
        return not (self.hard or others or first.conditions or first.over or first.consequences[1:])

    @property
    def predicates(self) -> set[str]:
        """The observed ones."""
        counted = (atom for clause in self.clauses for atom in clause.over)
        return {atom.predicate for atom in (*self.observed, *counted)}


class _Reader:
    def __init__(self) -> None:
        self.plus: list[Variable] = []
        self._sorts: dict[Variable, str] = {}

    def formula(self, text: str) -> tuple[tuple[Atom, ...], tuple[Clause, ...]]:
        sides = _split(text, "(?<!<)=>")
        if len(sides) > 2:
            raise ValueError("it has more than one =>; join the conditions with &")
        observed, conditions = self._atoms(_split(sides[0], "&") if len(sides) == 2 else [])
        head = sides[-1].removeprefix("(").removesuffix(")") if sides[-1].startswith("(") else sides[-1]
        bound = _bound_by(observed, set())
        _check_bound([*self.plus, *(literal.token for literal in conditions)], bound)
        if count := _COUNT.fullmatch(head):
            return observed, (self._count(count, conditions, bound),)

        is_equivalence = len(_split(head, "<=>")) == 2
        misplaced, literals = self._atoms(_split(head, "<=>" if is_equivalence else r"\|"))
        if misplaced:
            raise ValueError(f"{misplaced[0].predicate} is observed, so it belongs before the =>")
        _check_bound((literal.token for literal in literals), bound)
        if is_equivalence:
            return observed, tuple(Clause((*conditions, a), (b,)) for a, b in (literals, literals[::-1]))
        return observed, (Clause(conditions, literals),)

    def _count(self, count: re.Match[str], conditions: tuple[Literal, ...], bound: set[Variable]) -> Clause:
        over, literals = self._atoms(_split(count["atoms"], "&"))
        counted = Variable(count["over"])
        if [literal.token for literal in literals] != [counted] or counted in bound:
            raise ValueError("a count needs a variable of its own, in exactly one keep or delete")
        _check_bound([counted], _bound_by(over, bound))
        least = int(count["least"]) if count["least"].isdecimal() else Variable(count["least"])
        _check_bound([*self.plus, least], bound)
        if isinstance(least, Variable) and self._sorts[least] != "number":
            raise ValueError(f"{least.name} is no number, so it cannot bound a count")
        return Clause(conditions, literals, over, least)

    def _atoms(self, texts: Iterable[str]) -> tuple[tuple[Atom, ...], tuple[Literal, ...]]:
        observed, hidden = [], []
        for atom in map(self._atom, texts):
            if atom.predicate not in HIDDEN:
                observed.append(atom)
            elif isinstance(token := atom.arguments[0], Variable):
                hidden.append(Literal(token, (atom.predicate == "keep") != atom.negated))
        # A negated atom only filters, so it comes once its variables are bound.
        return tuple(sorted(observed, key=lambda atom: atom.negated)), tuple(hidden)

    def _atom(self, text: str) -> Atom:
        found, known = _ATOM.fullmatch(text), OBSERVED | HIDDEN
        if not found:
            raise ValueError(f"cannot read {text!r}; an atom looks like pos(i, +t)")
        negation, predicate, arguments = found[1], found[2], _split(found[3], ",")
        if predicate not in known:
            raise ValueError(f"there is no predicate {predicate!r}; use one of: {', '.join(known)}")
        if len(arguments) != len(known[predicate]):
            raise ValueError(f"{predicate} takes ({', '.join(known[predicate])})")
        return Atom(predicate, tuple(map(self._argument, arguments, known[predicate])), bool(negation))

    def _argument(self, text: str, sort: str) -> Variable | Value:
        found = _ARGUMENT.fullmatch(text)
        if not found:
            raise ValueError(f'cannot read the argument {text!r}; give a variable, a "text" or a number')
        if found["name"] is None:
            if sort != ("number" if found["number"] else "text"):
                raise ValueError(f"{text} stands where a {sort} belongs")
            return int(found["number"]) if found["number"] else found["text"]
        variable = Variable(found["name"])
        if self._sorts.setdefault(variable, sort) != sort:
            raise ValueError(f"{variable.name} stands for both a {self._sorts[variable]} and a {sort}")
        if found["plus"] and variable not in self.plus:
            self.plus.append(variable)
        return variable


def _split(text: str, separator: str) -> list[str]:
    """Splits outside quotation marks."""
    return [part.strip() for part in re.split(rf'{separator}(?=[^"]*(?:"[^"]*"[^"]*)*$)', text)]


def _bound_by(atoms: Iterable[Atom], outer: set[Variable]) -> set[Variable]:
    bound = set(outer)
    for atom in atoms:
        if atom.negated:
            _check_bound(atom.arguments, bound)
        bound.update(argument for argument in atom.arguments if isinstance(argument, Variable))
    return bound


def _check_bound(terms: Iterable[Variable | Value], bound: set[Variable]) -> None:
    for term in terms:
        if isinstance(term, Variable) and term not in bound:
            raise ValueError(f"no observed atom binds {term.name}; add one, such as word({term.name}, w)")
