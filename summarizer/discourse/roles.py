"""The words that say who someone is. Without them, "said Ann Lee" gives a reader no source."""

from collections.abc import Iterator

from compressor.constraints.draft import Need
from compressor.parsing.conversion.words import GIVEN_NAMES, REPORTING, TIMES, TITLES
from compressor.syntax import Sentence, Token
from summarizer.discourse.people import has_flat_part

_COURTESIES = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "dame"})
_RANKS = frozenset({  # alone, these say less than any other role
    "admiral", "bishop", "capt", "captain", "col", "colonel", "gen", "lieutenant", "lt", "maj", "officer",
    "prof", "rev", "sergeant", "sgt",
})  # fmt: skip
_BELONGING = frozenset({"of", "with", "from", "at"})


def role_needs(sentence: Sentence) -> Iterator[Need]:
    """A name needs one of its roles. A role, or an unnamed speaker, needs the words that say whose."""
    described: list[int] = []
    for index, token in enumerate(sentence.tokens):
        if token.upos == "PROPN" and _word(token) not in _COURTESIES and (roles := roles_of(sentence, index)):
            yield (index,), roles
            described += roles
        elif token.upos == "NOUN" and _speaks(sentence, index):
            described.append(index)
    yield from (((role,), (part,)) for role in dict.fromkeys(described) for part in _whose(sentence, role))


def roles_of(sentence: Sentence, name: int) -> tuple[int, ...]:
    """As in "Mayor Ann Lee", "Ann Lee, the mayor", "the mayor, Ann Lee" and "Ann Lee of the council".

    Any name has one in "the airline Zandor", or as a subject in "Zandor, a rebel group, said".
    """
    tokens, parts = sentence.tokens, sentence.children[name]
    if not _is_person(sentence, name):
        return tuple(at for at in parts if _is_gloss(sentence, at))
    courtesies = [at for at in parts if _word(tokens[at]) in _COURTESIES]  # in "manager Sir Tom Voss"
    found = [at for head in (name, *courtesies) for at in sentence.children[head] if _is_role(sentence, at)]
    if tokens[name].relation == "appos" and tokens[tokens[name].head].upos == "NOUN":
        found.append(tokens[name].head)
    telling = [at for at in found if _word(tokens[at]) not in _RANKS or list(_whose(sentence, at))]
    # Of "Senator Ann Lee of Ohio", the place alone says little.
    telling = [at for at in telling if at < name or tokens[at].relation != "nmod"] or telling
    if not telling and _speaks(sentence, name) and _is_in_full(sentence, name):
        telling = [at for at in parts if tokens[at].deprel == "acl:relcl"]  # "Ann Lee, who saw it, said"
    return tuple(telling or found)


def _word(token: Token) -> str:
    return token.text.lower().rstrip(".")


def _is_gloss(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.upos != "NOUN" or token.lemma.lower() in TIMES:
        return False
    if index < token.head:
        return token.deprel in ("compound", "nmod:desc") and token.text.islower()
    is_of_subject = sentence.tokens[token.head].relation == "nsubj"
    return token.relation == "appos" and (is_of_subject or _speaks(sentence, token.head))


def _is_person(sentence: Sentence, name: int) -> bool:
    parts = [sentence.tokens[at] for at in sentence.children[name]]
    if any(part.relation == "det" for part in parts):
        return False
    return _is_in_full(sentence, name) or any(_word(part) in _COURTESIES for part in parts)


def _is_in_full(sentence: Sentence, name: int) -> bool:
    """The parser takes some full names for compounds, which a given name or a title then betrays."""
    parts = [sentence.tokens[at] for at in sentence.children[name]]
    compounds = {_word(part) for part in parts if (part.upos, part.relation) == ("PROPN", "compound")}
    is_titled = len(compounds) > 1 and not compounds.isdisjoint(TITLES)
    return has_flat_part(sentence, name) or is_titled or not compounds.isdisjoint(GIVEN_NAMES)


def _is_part_of_name(sentence: Sentence, index: int) -> bool:
    """In a name that is parsed as a compound, only a title is a role."""
    token = sentence.tokens[index]
    if (token.upos, token.relation) != ("PROPN", "compound") or has_flat_part(sentence, token.head):
        return False
    return _word(token) not in TITLES and _word(sentence.tokens[token.head]) not in _COURTESIES


def reports(sentence: Sentence, verb: int) -> bool:
    """Whether it is a verb of saying, with a clause that was said."""
    parts = (sentence.tokens[at].relation for at in sentence.children[verb])
    return sentence.tokens[verb].lemma in REPORTING and "ccomp" in parts


def _speaks(sentence: Sentence, noun: int) -> bool:
    token = sentence.tokens[noun]
    if token.relation == "nsubj":
        return reports(sentence, token.head)
    return any(sentence.tokens[at].text.lower() == "according" for at in sentence.children[noun])


def _is_role(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    word, below = _word(token), [sentence.tokens[at] for at in sentence.children[index]]
    if word in TIMES or word in _COURTESIES or _is_part_of_name(sentence, index):
        return False
    if index < token.head:
        return token.deprel in ("nmod:desc", "nmod:poss", "compound") and token.upos != "PRON"
    if token.relation == "appos":
        is_described = any(part.relation == "nmod" for part in below)  # "one of", "the Speaker of"
        return token.upos == "NOUN" or word in TITLES or is_described
    cases = [part.text for part in below if part.relation == "case"]  # "along with" brings in another
    return token.relation == "nmod" and len(cases) == 1 and cases[0] in _BELONGING


def _whose(sentence: Sentence, role: int) -> Iterator[int]:
    """A "spokesman" says little without "Leeds police", "Danish" or "for the union"."""
    parts = [(at, sentence.tokens[at]) for at in sentence.children[role]]
    for at, part in parts:
        if part.relation == "compound" or (part.relation == "amod" and part.text[0].isupper()):
            yield at
            yield from _whose(sentence, at)
    if sentence.tokens[role].relation != "nmod":  # or it is the owner itself
        yield from [at for at, p in parts if p.relation == "nmod" and p.lemma.lower() not in TIMES][:1]
