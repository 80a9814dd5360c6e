"""The words that say who someone is. Without them, "said Ann Lee" gives a reader no source."""

from collections.abc import Iterator

from compressor.constraints.draft import Need
from compressor.parsing.conversion.words import REPORTING, TIMES, TITLES
from compressor.syntax import Sentence

_COURTESIES = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "dame"})
_RANKS = frozenset({  # these say less than any other role
    "admiral", "bishop", "capt", "captain", "col", "colonel", "gen", "lieutenant", "lt", "maj", "officer",
    "prof", "rev", "sergeant", "sgt",
})  # fmt: skip
_BELONGING = frozenset({"of", "with", "from", "at"})


def role_needs(sentence: Sentence) -> Iterator[Need]:
    """A name needs one of its roles. A role, or an unnamed speaker, needs the words that say whose."""
    described: list[int] = []
    for index, token in enumerate(sentence.tokens):
        if token.upos == "PROPN" and (roles := roles_of(sentence, index)):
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
    found = [at for at in parts if _is_role(sentence, at)]
    if tokens[name].relation == "appos" and tokens[tokens[name].head].upos == "NOUN":
        found.append(tokens[name].head)
    telling = [at for at in found if tokens[at].text.lower().rstrip(".") not in _RANKS]
    return tuple(telling or found)


def _is_gloss(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.upos != "NOUN" or token.lemma.lower() in TIMES:
        return False
    if index < token.head:
        return token.deprel in ("compound", "nmod:desc") and token.text.islower()
    return token.relation == "appos" and sentence.tokens[token.head].relation == "nsubj"


def _is_person(sentence: Sentence, name: int) -> bool:
    relations = {sentence.tokens[at].relation for at in sentence.children[name]}
    return "flat" in relations and "det" not in relations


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
    word, below = token.text.lower().rstrip("."), [sentence.tokens[at] for at in sentence.children[index]]
    if word in TIMES or word in _COURTESIES:
        return False
    if index < token.head:
        return token.deprel in ("nmod:desc", "nmod:poss", "compound") and token.upos != "PRON"
    if token.relation == "appos":
        is_described = any(part.relation == "nmod" for part in below)  # "one of", "the Speaker of"
        return token.upos == "NOUN" or word in TITLES or is_described
    return token.relation == "nmod" and any(p.relation == "case" and p.text in _BELONGING for p in below)


def _whose(sentence: Sentence, role: int) -> Iterator[int]:
    """A "spokesman" says little without "Leeds police", "Danish" or "for the union"."""
    parts = [(at, sentence.tokens[at]) for at in sentence.children[role]]
    for at, part in parts:
        if part.relation == "compound" or (part.relation == "amod" and part.text[0].isupper()):
            yield at
            yield from _whose(sentence, at)
    if sentence.tokens[role].relation != "nmod":  # or it is the owner itself
        yield from [at for at, p in parts if p.relation == "nmod" and p.lemma.lower() not in TIMES][:1]
