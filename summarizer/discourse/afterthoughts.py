"""Sentences that take back the one before, or say whose claim it was."""

import re

_CLAIM = (
    "advice|allegation|argument|assessment|belief|charge|claim|complaint|conclusion|contention|fear|finding"
    "|forecast|hope|idea|message|myth|opinion|pitch|plan|prediction|promise|rumou?r|story|theory|verdict"
    "|view|vision|warning"
)
_SAYS = "says?|said|claim(?:s|ed)?|argue[sd]?|believe[sd]?|warn(?:s|ed)?|thinks?|thought|goes|went"
_THAT_IS = r"(?:that|this|these|those|such)(?:, at least,)?(?:['’]s| is| was| are| were)(?:,? at least,?)?"
_FORMS = (
    rf"{_THAT_IS} according to",
    rf"{_THAT_IS} (?:the|one|among the|some of the) (?:\w+ ){{0,2}}(?:{_CLAIM})s?\b",
    rf"{_THAT_IS} (?:what|how) (?:\S+ ){{1,5}}(?:{_SAYS})\b",
    rf"so (?:{_SAYS})\b(?! (?:we|you|that)\b)",  # but not "so say we sell it"
    r"or so\b",
    r"none of (?:it|this|that) (?:is|was|happened|turned out)\b",
    r"(?:it|this|that)(?:['’]s| is| was)(?: all)? (?:not true|untrue|false|a hoax|a lie)\b",
    r"(?:not (?:so|true|really|quite|exactly)|wrong|think again)[.,!]",
)
_AFTERTHOUGHT = re.compile(rf"(?:(?:well|but|or|at least),? )*(?:{'|'.join(_FORMS)})", re.IGNORECASE)


def is_afterthought(text: str) -> bool:
    """As "That is the view of the landlords" and "Or so it seemed" are."""
    return _AFTERTHOUGHT.match(text) is not None
