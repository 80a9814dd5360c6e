"""A name stays whole."""

import re

from compressor.constraints.draft import SUBJECTS, Draft

_PARTICLES = ("de", "la", "van", "von", "bin", "al", "des", "du", "del", "da", "di", "der", "le", "el")
_NAME_LINKS = [link.split() for link in ("", "of", "of the", "for", "for the", "&", *_PARTICLES)]
_BODIES = re.compile(
    r"(sub)?committee|commission|council|panel|convention|conference|summit|forum|treaty|declaration"
    r"|protocol|agreement|institute|center|centre|group|force"
)
_PART_OF_A_NAME = frozenset({"mrs", "sir", "dame", "general", "captain", "cardinal", "admiral"})
_SMALL_WORDS = ("ADP", "DET", "CCONJ", "SCONJ", "PART")


def names(draft: Draft) -> None:
    in_capitals, opening = draft.sentence.text.isupper(), draft.nodes[0]
    is_name = [
        token.upos == "PROPN" or (token.text[0].isupper() and index > opening and not in_capitals)
        for index, token in enumerate(draft.sentence.tokens)
    ]
    _names_in_the_tree(draft, is_name)
    _names_in_the_text(draft, is_name)
    _topics_in_names(draft, is_name)
    for phrase in draft.phrases("names"):
        draft.tie("name", phrase)


def hidden_names(draft: Draft) -> None:
    """In a text of capitals, nothing tells "THE RED CROSS" from "THE RED CAR"."""
    if draft.sentence.text.isupper():
        for modifier in draft.labelled("amod", "compound"):
            draft.attach("name", modifier)


def paired_titles(draft: Draft) -> None:
    """In "Dr Lee and Dr Ortiz", one title alone would set the two apart."""
    for second in (at for at in draft.labelled("conj") if draft.upos[at] == "PROPN"):
        names = draft.heads[second], second
        titles = [[at for at in draft.children[name] if draft.is_title(at)][-1:] for name in names]
        if all(titles) and draft.words[titles[0][0]] == draft.words[titles[1][0]]:
            draft.need_any("name", (*titles[0], second), titles[1])
            draft.need_any("name", titles[1], titles[0])


def named_subjects(draft: Draft) -> None:
    """Only its name tells who "a third defendant" or "the militia" is. A speaker can do without."""
    root = draft.sentence.root
    for subject in draft.below(root, "nsubj") if not draft.listed(root, "reporting_verbs") else ():
        is_told = draft.has(subject, "nmod")  # "his wife", "the mayor of Hull"
        is_told |= any(map(draft.has_own_capital, draft.below(subject, "compound", "amod")))
        if draft.xpos[subject] == "NN" and not is_told:
            found = [at for at in draft.below(subject, "appos") if draft.upos[at] == "PROPN"]
            draft.need_all("name", subject, [at for at in found[:1] if draft.words[at - 1] != "("])


def works(draft: Draft) -> None:
    """Quoted words in title case are the name of a work."""
    for found in draft.enclosures:
        words = draft.nodes_inside(found)
        if found.is_quotation and None not in (found.opener, found.closer):
            texts = [draft.sentence.tokens[at].text for at in words if draft.upos[at] not in _SMALL_WORDS]
            if not any(text[0].islower() and text != "n't" for text in texts):
                draft.tie("name", words)


def pseudonyms(draft: Draft) -> None:
    """By position: without ", whose name has been changed,", a false name passes for a real one."""
    for phrase in draft.phrases("pseudonyms"):
        named = [at for at in draft.nodes_before(phrase[0]) if draft.upos[at] == "PROPN"]
        for name in named[-1:]:
            draft.need_all("identity", name, phrase)


def _names_in_the_tree(draft: Draft, is_name: list[bool]) -> None:
    for index in draft.labelled("flat", "compound", "conj"):
        head, relation = draft.heads[index], draft.relations[index]
        if relation == "conj":  # "Ministry of Arts and Sport"
            is_part = is_name[index] and draft.relations[head] == "nmod" and is_name[draft.heads[head]]
            # The first word of "Carrow Roads, Parks and Harbours" goes with all three.
            is_part |= (
                is_name[index]
                and draft.has(head, "compound")
                and not draft.has(index, "det", "flat", "compound")
            )
        else:
            is_part = (is_name[index] or relation == "flat") and not _is_spare_title(draft, index)
        if is_part and is_name[head]:
            draft.attach("name", index)


def _names_in_the_text(draft: Draft, is_name: list[bool]) -> None:
    for index in draft.nodes:
        opens = index == draft.nodes[0] and draft.relations[index] in ("amod", "compound")
        for link in _NAME_LINKS if is_name[index] or opens else ():
            after = index + 1 + len(link)
            is_linked = after < draft.size and is_name[after] and draft.words[index + 1 : after] == link
            if is_linked and _in_one_name(draft, index, after):
                draft.tie("name", range(index, after + 1))
        if index and draft.words[index] == "et":  # "Lee et al."
            draft.need("name", index, index - 1)
        if draft.words[index] in _PARTICLES and is_name[index + 1 : index + 2] == [True]:
            draft.need("name", index + 1, index)
        is_wedged = draft.upos[index : index + 3] == ["PROPN", "ADJ", "PROPN"]
        if is_wedged and draft.heads[index] > index:  # "Wales international Ann Lee"
            draft.need("name", index, index + 1)
        if draft.xpos[index + 1 : index + 3] == ["TO", "VB"] and is_name[index] and is_name[index + 2]:
            draft.need("name", index, index + 2)  # "the Campaign to Save Hedgerows"
        if draft.upos[index : index + 2] == ["PROPN", "NUM"] and not draft.listed(index, "times"):
            draft.need("name", index + 1, index)  # "Falcon 9"


def _topics_in_names(draft: Draft, is_name: list[bool]) -> None:
    """As in "the Committee on the Future of Fishing"."""
    for body in (at for at in draft.nodes if is_name[at] and _BODIES.fullmatch(draft.words[at])):
        if draft.words[body + 1 : body + 2] == ["on"]:
            topic = [at for at in draft.nodes if at > body + 1 and draft.words[at] != "the"][:1]
            draft.need_all(
                "name", body, [at for at in topic if is_name[at] and not draft.listed(at, "times")]
            )


def _is_spare_title(draft: Draft, index: int) -> bool:
    """A title can go from before a full name, and most from before a surname, though not from "Mrs Lee"."""
    name = draft.heads[index]
    is_full = draft.has(name, "flat") or draft.spans[index][1] + 1 < name
    is_plain = draft.deprels[index] == "nmod:desc" and draft.words[index].rstrip(".") not in _PART_OF_A_NAME
    return draft.is_title(index) and (is_full or is_plain)


def _in_one_name(draft: Draft, left: int, right: int) -> bool:
    if draft.listed(right, "times") and draft.relations[right] == "obl":
        return False
    if (
        draft.deprels[left] == "amod"
        and draft.xpos[left] == "JJ"
        and draft.listed(draft.heads[left], "times")
    ):
        return False
    chain = (left, *draft.sentence.ancestors[left])
    if any(_is_spare_title(draft, above) and draft.spans[above][1] == left for above in chain):
        return False
    return draft.relations[right] not in SUBJECTS or right in chain


RULES = (pseudonyms, names, hidden_names, paired_titles, named_subjects, works)
