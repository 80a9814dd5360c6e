"""Sentences that take back the one before, or say whose claim it was."""

import re

_CLAIM = (
    "advice|allegation|argument|assessment|belief|charge|claim|complaint|conclusion|contention|fear|finding"
    "|forecast|hope|idea|message|myth|opinion|pitch|plan|prediction|promise|rumou?r|story|theory|verdict"
    "|view|vision|warning"
)
_SAYS = "says?|said|claim(?:s|ed)?|argue[sd]?|believe[sd]?|warn(?:s|ed)?|thinks?|thought|goes|went"
_IS = "(?:['’]s|['’]re| is| was| are| were)"
_THAT_IS = rf"(?:that|this|these|those|such)(?:, at least,)?{_IS}(?:,? at least,?)?"
_FORMS = (
    rf"{_THAT_IS} according to",
    rf"{_THAT_IS} (?:the|one|among the|some of the) (?:\w+ ){{0,2}}(?:{_CLAIM})s?\b",
    rf"{_THAT_IS} (?:what|how) (?:\S+ ){{1,5}}(?:{_SAYS})\b",
    rf"(?:he|she|they|i|we){_IS} (?:\w+ly |quite |dead )?(?:wrong|mistaken)[.,!]",
    r"(?:verdict|rating|ruling|fact|facts|reality|correction):",
    r"the (?:correct|true|real|actual) (?:figure|number|date|name|total|amount|sum) (?:is|was)\b",
    rf"so (?:{_SAYS})\b(?! (?:we|you|that)\b)",  # but not "so say we sell it"
    r"or so\b",
    r"none of (?:it|this|that) (?:is|was|happened|turned out)\b",
    rf"(?:it|this|that|they|the \w+){_IS}(?: all)? (?:not true|untrue|false|a hoax|a lie)\b",
    r"(?:not (?:so|true|really|quite|exactly)|wrong|think again)[.,!]",
)
_AFTERTHOUGHT = re.compile(rf"(?:(?:well|but|or|at least),? )*(?:{'|'.join(_FORMS)})", re.IGNORECASE)
# After a plain statement, "in fact" only says more of the same.
_CORRECTION = re.compile(r"(?:But,? i|I)n (?:fact|reality|truth)\b")
_HEARSAY = re.compile(
    r"\b(?:said|reported|stated|claim(?:s|ed)?|suggested|believed?|thought|rumou?r(?:s|ed)?)\b"
)
_TURN = re.compile(r"(?:But|Yet|However|Except)\b")
_LONGEST_CONCESSION = 5  # words
_LABELLED_CLAIM = re.compile(r"(?:the )?(?:claim|myth|rumou?r):", re.IGNORECASE)

_RULING = (
    r"(?:that|this|those|these|the|his|her|its|their) (?:\w+ ){0,2}"
    "(?:ruling|verdict|conviction|sentence|term|fine|ban|charge|decision|order|claim|goal)s?"
)
_UNDONE = (
    "overturned|quashed|commuted|reversed|reduced|changed|dropped|withdrawn|withdrew|retracted|rescinded"
    "|revoked|lifted|annulled|disallowed|set aside|thrown out|threw out|struck down"
)
_REVERSALS = (
    rf"{_RULING} (?:was|were|has|have|had) (?:\w+ ){{0,3}}(?:{_UNDONE})",
    rf"(?:\w+,? ){{1,7}}(?:{_UNDONE}) {_RULING}",
    r"(?:he|she|they) (?:\w+ ){0,3}(?:acquitted|cleared of|exonerated|pardoned|changed \w+ minds?)",
)
_REVERSAL = re.compile(rf"(?:(?:but|however),? )?(?:{'|'.join(_REVERSALS)})\b", re.IGNORECASE)
_AFTERWARDS = re.compile(
    r"\b(?:later|then|soon|subsequently|eventually|afterwards?|on appeal|ha(?:s|ve) since)\b", re.IGNORECASE
)


def is_afterthought(text: str, before: str = "") -> bool:
    """As "That is the view of the landlords" and "Or so it seemed" are. `before` is the sentence before."""
    is_turn = 0 < len(before.split()) <= _LONGEST_CONCESSION and _TURN.match(text)  # "That's fine. But"
    is_shown = is_turn or _AFTERTHOUGHT.match(text) or _LABELLED_CLAIM.match(before)
    is_undoing = _REVERSAL.match(text) and _AFTERWARDS.search(text)  # "The ban was later lifted"
    return bool(is_shown or is_undoing) or is_correction(text, before)


def is_correction(text: str, before: str) -> bool:
    """Whether it opens with words such as "In reality", which alone show that it takes a report back."""
    return bool(_CORRECTION.match(text) and _HEARSAY.search(before))
