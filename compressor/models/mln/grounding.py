"""Binds the formulas' variables to a sentence, which leaves scores for tokens and linear constraints."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from compressor.models.mln.logic import Atom, Clause, Formula, Variable
from compressor.models.mln.predicates import Facts, Value
from compressor.problem import Constraint

Binding = dict[Variable, Value]


@dataclass
class Grounding:
    """A key names a weight: the formula's name and the values of its `+` variables, parted by tabs."""

    local: list[tuple[str, int, int]] = field(default_factory=list)  # key, token, +1 if keeping satisfies it
    weighted: list[tuple[str, Constraint]] = field(default_factory=list)
    hard: list[Constraint] = field(default_factory=list)


def ground(formulas: Sequence[Formula], facts: Facts) -> Grounding:
    found, database = Grounding(), _Database(facts)
    for formula in formulas:
        is_local = formula.is_local
        for binding in database.bindings(formula.observed, {}):
            key = "\t".join([formula.name, *(str(binding[variable]) for variable in formula.plus)])
            if is_local:
                token, kept = formula.clauses[0].consequences[0]
                found.local.append((key, int(binding[token]), 1 if kept else -1))
                continue
            for clause in formula.clauses:
                if (row := _row(f"mln-{formula.name}", clause, binding, database)) is None:
                    continue
                if formula.hard:
                    found.hard.append(row)
                else:
                    found.weighted.append((key, row))
    found.hard = list(dict.fromkeys(found.hard))
    return found


def _row(name: str, clause: Clause, binding: Binding, database: "_Database") -> Constraint | None:
    """The linear form: true consequences + least * false conditions >= least. None if it always holds."""
    least = int(binding[clause.least] if isinstance(clause.least, Variable) else clause.least)
    consequences = dict.fromkeys(
        (int(inner[token]), kept, 1)
        for inner in database.bindings(clause.over, binding)
        for token, kept in clause.consequences
    )
    conditions = ((int(binding[token]), not kept, least) for token, kept in clause.conditions)
    coefficients: Counter[int] = Counter()
    limit = -least
    for index, kept, weight in (*conditions, *consequences):
        coefficients[index] += -weight if kept else weight
        limit += 0 if kept else weight
    terms = {index: value for index, value in coefficients.items() if value}
    if sum(value for value in terms.values() if value > 0) <= limit:
        return None
    return Constraint(name, tuple(terms), tuple(terms.values()), limit)


class _Database:
    """Joins atoms through indexes that are built when first needed."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._indexes: dict[
            tuple[str, tuple[int, ...]], dict[tuple[Value, ...], list[tuple[Value, ...]]]
        ] = {}

    def bindings(self, atoms: Iterable[Atom], start: Binding) -> list[Binding]:
        bindings = [start]
        for atom in atoms:
            bindings = list(self._join(atom, bindings)) if bindings else []
        return bindings

    def _join(self, atom: Atom, bindings: Sequence[Binding]) -> Iterator[Binding]:
        terms = list(enumerate(atom.arguments))
        free = [(at, term) for at, term in terms if isinstance(term, Variable) and term not in bindings[0]]
        known = [(at, term) for at, term in terms if (at, term) not in free]
        has_repeat = len({term for _, term in free}) < len(free)
        index = self._index(atom.predicate, tuple(at for at, _ in known))
        for binding in bindings:
            rows = index.get(tuple([binding[t] if isinstance(t, Variable) else t for _, t in known]), ())
            if atom.negated:
                yield from () if rows else (binding,)
                continue
            for row in rows:
                longer = binding | {term: row[at] for at, term in free}
                if not has_repeat or all(longer[term] == row[at] for at, term in free):
                    yield longer

    def _index(
        self, predicate: str, places: tuple[int, ...]
    ) -> dict[tuple[Value, ...], list[tuple[Value, ...]]]:
        if (predicate, places) not in self._indexes:
            index = self._indexes[predicate, places] = defaultdict(list)
            for row in self._facts.get(predicate, ()):
                index[tuple([row[at] for at in places])].append(row)
        return self._indexes[predicate, places]
