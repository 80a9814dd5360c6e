"""Says in plain English what an attribute's value means. One that has no wording is shown as it is."""

import math
from collections.abc import Callable

from compressor.features.pairs import KINSHIPS


def _table(text: str) -> dict[str, str]:
    return dict(entry.strip().split(" ", 1) for entry in text.split(";"))


_TAGS = _table("""
    ADJ an adjective; ADP a preposition; ADV an adverb; AUX an auxiliary; CCONJ a conjunction;
    DET a determiner; INTJ an interjection; NOUN a noun; NUM a number; PART a particle; PRON a pronoun;
    PROPN a name; PUNCT punctuation; SCONJ a subordinator; SYM a symbol; VERB a verb; CC a conjunction;
    CD a number; DT a determiner; EX existential “there”; FW a foreign word; HYPH a hyphen;
    IN a preposition or subordinator; JJ an adjective; JJR a comparative; JJS a superlative; MD a modal;
    NN a singular noun; NNS a plural noun; NNP a name; NNPS a plural name; PDT a predeterminer;
    POS a possessive ending; PRP a pronoun; PRP$ a possessive pronoun; RB an adverb;
    RBR a comparative adverb; RBS a superlative adverb; RP a particle; TO “to”; UH an interjection;
    VB a base verb; VBD a past verb; VBG an -ing verb; VBN a past participle; VBP a present verb;
    VBZ a present verb in -s; WDT a wh-determiner; WP a wh-pronoun; WP$ “whose”; WRB a wh-adverb;
    , a comma; . a stop; : a colon or dash; `` an opening quote; '' a closing quote;
    -LRB- an opening bracket; -RRB- a closing bracket; $ a currency sign
""")
_ROLES = _table("""
    root the main predicate; nsubj a subject; nsubj:pass a passive subject; csubj a clausal subject;
    obj an object; iobj an indirect object; obl an oblique; ccomp a complement clause;
    xcomp an open complement; advcl an adverbial clause; acl a noun's clause; acl:relcl a relative clause;
    advmod an adverbial; amod an adjectival modifier; nmod a noun's modifier; nmod:poss a possessor;
    nummod a numeral; appos an apposition; compound part of a compound; compound:prt a verb's particle;
    flat part of a name; fixed part of a fixed phrase; conj a conjunct; cc a coordinator; case a case marker;
    mark a subordinator; det a determiner; aux an auxiliary; aux:pass a passive auxiliary; cop a copula;
    expl an expletive; parataxis a side clause; discourse a discourse word; punct punctuation
""")
_CAPITALS = _table("""
    only is a lone capitalized word; first opens a run of capitalized words;
    inner is inside a run of capitalized words; last ends a run of capitalized words
""")
_STRETCHES = _table("before before the main verb; after after the main verb; main with the main verb")
_KIN = _table("""
    unrelated the two are unrelated; head the first heads the second; sibling the two share a head;
    grandparent the first heads the second's head; ancestor the second is far below the first;
    dependent the second heads the first; descendant the first is far below the second
""")


def _tag(value: str) -> str:
    return _TAGS.get(value, f"tagged {value}")


def _role(value: str) -> str:
    """A relation, perhaps followed by its side of the head and the word that introduces it."""
    relation, side, marker = value.partition("<" if "<" in value else ">")
    name = _ROLES.get(relation) or _ROLES.get(relation.partition(":")[0], relation)
    place = {"<": " before its head", ">": " after its head"}.get(side, "") if relation != "root" else ""
    return name + (f" with “{marker}”" if marker else "") + place


def _closed(value: str) -> str:
    return _TAGS[value] if value.isupper() and value in _TAGS else f"“{value}”"


def _flags(value: str, meanings: tuple[str, ...], otherwise: str) -> str:
    return (
        " and ".join(m for m, flag in zip(meanings, value.split(), strict=False) if flag == "True")
        or otherwise
    )


def _stretch(value: str) -> str:
    side, _, _, size = value.split()
    return f"is in a stretch of {size} tokens between pauses, {_STRETCHES[side]}"


_WORDINGS: dict[str, Callable[[str], str]] = {
    "word": lambda v: "is a number" if v.strip("0") == "" else f"is “{v}”",
    "lemma": lambda v: f"is a form of “{v}”",
    "xpos": lambda v: f"is {_tag(v)}",
    "upos": lambda v: f"is {_tag(v)}",
    "deprel": lambda v: f"is {_role(v)}",
    "closed": lambda v: f"is {_closed(v)}",
    "case": lambda v: f"is introduced by “{v}”" if v else "has no introducing word",
    "side": lambda v: "comes before its head" if v == "<" else "comes after its head",
    "verb": lambda v: f"is the verb “{v}”" if v else "is no verb",
    "negation": lambda v: "is a negation" if v == "True" else "is no negation",
    "dependents": lambda v: f"heads {' and '.join(map(_role, v.split())) or 'nothing'}",
    "depth": lambda v: f"is at depth {v}",
    "size": lambda v: f"heads a phrase of {v} tokens",
    "opener": lambda v: f"heads a phrase that opens with {_closed(v)}",
    "edge": lambda v: (
        "heads a phrase that "
        + _flags(v, ("opens the sentence", "ends the sentence", "follows a comma"), "runs on in mid-sentence")
    ),
    "clause": lambda v: f"is in a clause that is {_role(v)}",
    "branch": lambda v: f"is in a main branch that is {_role(v)}",
    "branch_size": lambda v: f"has {v} tokens in that branch",
    "phrase": lambda v: f"is in a phrase that is {_role(v)}",
    "phrase_size": lambda v: f"has {v} tokens in that phrase",
    "head_lemma": lambda v: f"depends on “{v}”",
    "head_xpos": lambda v: f"depends on {_tag(v)}",
    "head_deprel": lambda v: f"depends on {_role(v)}",
    "head_case": lambda v: f"has a head introduced by “{v}”" if v else "has a head with no introducing word",
    "rank": lambda v: _flags(v, ("follows another such", "precedes another such"), "is its head's only one"),
    "root_lemma": lambda v: f"is under the main predicate “{v}”",
    "place": lambda v: f"is in part {int(v) + 1} of 6 of the sentence",
    "first": lambda v: f"has {v} tokens before it",
    "last": lambda v: f"is {v} tokens from the end",
    "bracketed": lambda v: "is in brackets" if v == "True" else "is outside brackets",
    "capitals": lambda v: _CAPITALS.get(v, "has no capital"),
    "stretch": _stretch,
    "stretch_opener": lambda v: f"is in a stretch that opens with {_closed(v.partition(' ')[2])}",
    "tf": lambda v: f"has a count of {v} in the article",
    "idf": lambda v: f"has an idf near {1.5 * int(v):g}",
    "tf_idf": lambda v: f"has a salience near {int(v) / 6:.1f}",
}


def token_wording(attribute: str, value: str) -> str:
    return _WORDINGS[attribute](value) if attribute in _WORDINGS else f"has {attribute} “{value}”"


def pair_wording(attribute: str, value: int) -> str:
    match attribute:
        case "adjacent" | "cut" | "cut_top" if bool(value) == (attribute == "adjacent"):
            return "nothing lies between"
        case "adjacent":
            return "a cut lies between"
        case "cut":
            phrases, orphans = divmod(value - 1, 4)
            removed = ("only punctuation", "one phrase", "two phrases", "three phrases or more")[phrases]
            return f"the cut removes {removed}" + ", but not their dependents" * bool(orphans)
        case "cut_top":
            return "the kind of phrase that is cut between them"
        case "distance":
            spans = [n for n in range(1, 200) if 1 + int(math.log2(n) * 1.5) == abs(value)]
            apart = " to ".join(map(str, sorted({*spans[:1], *spans[-1:]})))
            return f"they stood {apart} apart" + ", in reverse order" * (value < 0)
        case "kin":
            return f"in the source {_KIN[KINSHIPS[value]]}"
        case "via":
            return "the branch that links them in the source"
    return f"{attribute} is {value}"
