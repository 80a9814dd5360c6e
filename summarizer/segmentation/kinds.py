"""Recognizes what is no sentence: datelines, dates, credits, captions and the like."""

import re

from summarizer.segmentation import lexicon
from summarizer.segmentation.lexicon import OPENERS, bare, has_stop, is_starter

# Patterns see at most this many characters, which keeps the time linear.
_LONGEST = 400
_LONGEST_LINK = 20  # words

_LATIN = re.compile(r"[A-Za-zÀ-ɏ]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-ɏ\u1e00-\u1eff\uff00-\uff5a\U0001d400-\U0001d7ff]")

_BULLET = re.compile(r"[•‣⁃▪■●○◦►▶✓█]{1,3}")
_MARKER = re.compile(
    r"(?:[-–—*+>·]|\*{2,3}|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|(?:\d{1,2}|[a-h])\.)(?= \S)"
    rf"|{_BULLET.pattern}"
)

_MONTH = "|".join(f"{month}|{month[:3]}\\.?" for month in sorted(lexicon.MONTHS)) + r"|sept\.?"
_WEEKDAY = "|".join(f"{day}|{day[:3]}\\.?" for day in sorted(lexicon.WEEKDAYS))
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:{_WEEKDAY}),? )?(?:(?:(?:{_MONTH}) {_DAY}|{_DAY} (?:{_MONTH}))(?:,? \d{{4}})?"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4})"
)
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: (?-i:[A-Z]{2,4}))?"
_DATE_LINE = re.compile(
    rf"(?:(?:first |last )?(?:published|updated|posted|modified)(?: on| at)?:? )?"
    rf"(?:{_TIME},? )?{_DATE}(?:,? (?:at |[-|] )?{_TIME})?(?: ?\.)?",
    re.IGNORECASE,
)

_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
_PLACE = rf"{_NAME}(?:(?:, ?| |/)(?:{_NAME}|\d{{1,4}}|de|del|da|do|es|el|al|am|on|upon|of|and|the)){{0,9}}"
_REGIONS = r"(?: \([A-Z][\w ]{1,30}\))?(?: \[[A-Z][\w ]{1,30}\])?"  # "Surat (Gujarat) [India]"
_DASH = r"(?:--?|[–—―])"
_AGENCY_DATELINE = re.compile(
    rf"(?:(?P<place>{_PLACE}(?:{_REGIONS}, (?i:{_DATE}))?),? ?)?"
    rf"(?:\(|/(?=PR))(?P<agency>[A-Z][\w .&/!'’-]{{1,40}})(?:\)|/(?= -))"
    rf"(?P<gap> ?(?:{_DASH}|:) ?| ?)"
)
_PLACE_DATELINE = re.compile(rf"(?P<place>{_PLACE})(?: {_DASH} | ?(?:--|[–—―]) ?|(?P<colon>: ))")
_AGENCY = re.compile(
    r"(?:Thomson )?Reuters.*|CNN\w*|AP|AFP|UPI|PA|AAP|ANI|PTI|IANS|dpa|EFE|ANSA|TASS|Xinhua|Yonhap"
    r"|Kyodo|Bloomberg|Business Wire|Globe Newswire|PRNewswire",
    re.IGNORECASE,
)
_LABELS = frozenset(["breaking", "update", "exclusive", "note", "warning", "correction", "opinion"])
_SPEAKER = re.compile(r"\(\([^()]{1,40}\)\)|(?:Q|A|Question|Answer):(?= )")

_PICTURE = (
    r"(?:(?:file )?(?:image|photo|photograph|picture|illustration|graphic|video)s?(?: credit| caption)?"
    r"|caption|credit)"
)
_CAPTION_END = re.compile(
    rf"(?:[(\[]|(?<=\.) ?){_PICTURE}(?::| by | courtesy )[^:]{{1,90}}$"
    r"|(?<=\w )(?-i:(?:Image|Photo): [A-Z])[^:]{1,40}$"
    r"|\((?:AP Photo|Getty Images)[^()]{0,60}\)$",
    re.IGNORECASE,
)
_PIECE = "(?:story|article|post|piece)"
_PATTERNS = {
    "caption": re.compile(
        rf"[(\[]?{_PICTURE}(?: ?:(?! (?-i:[a-z]))| courtesy of )"
        r"|(?:photo|image)s? by [^,]{1,40}$|(?-i:FILE(?: PHOTO)?) ?[-–—:] ",
        re.IGNORECASE,
    ),
    "credit": re.compile(
        r"[(\[]?(?:(?:additional )?reporting|writing|editing|edited|compiled) by (?-i:[A-Z])"
        r"|(?:sponsored|presented|brought to you) by (?-i:[A-Z])[^,]{0,60}$"
        rf"|(?-i:(?:{_NAME} ){{2,3}})reported from (?-i:{_PLACE})$"
        r"|©|(?:copyright|\(c\)) (?:©|\(c\)|\d{4})|all rights reserved"
        r"|.*\bcontributed (?:to this (?:report|story|article)|reporting)\b",
        re.IGNORECASE,
    ),
    "notice": re.compile(
        r"[(\[]?(?:(?:editor['’]?s['’]? note|(?:full )?disclosure|correction|clarification) ?:"
        rf"|this {_PIECE} (?:was |has been )?(?:originally|first) (?:appeared|published)\b"
        rf"|this {_PIECE} (?:was|has been) (?:updated|corrected|amended)\b"
        rf"|(?:an earlier version of|listen to) this {_PIECE}\b|(?:content|trigger) warning:"
        r"|(?:sign up|subscribe) (?:here|now|for|to)\b"
        r"|.*\bwe may (?:earn|receive) an? (?:\w+ )?commission\b)",
        re.IGNORECASE,
    ),
    "byline": re.compile(
        rf"(?:By|BY|Written by) {_NAME}(?:,? (?:{_NAME}|and|in|for|de|van|von)){{1,11}}(?<![.])$"
    ),
    "link": re.compile(
        r"(?:read(?: more| also| next)?|related(?: \w+)?|see (?:also|more)|watch|more|full story) ?:"
        rf"|(?:read more|continue reading|click here)\b|{lexicon.WEB_ADDRESS}$"
        r"|follow .{1,40} on (?:twitter|facebook)",
        re.IGNORECASE,
    ),
    "source": re.compile(r"(?:sources?|references?) ?: (?-i:[^a-z])", re.IGNORECASE),
    "footnote": re.compile(rf"(?:{lexicon.FOOTNOTE})$"),
    "heading": re.compile(r"#{1,6} \S|={2,6}[^=]+={2,6}$"),
    "table row": re.compile(r"\|.*\||[^|]* \| [^|]* \| "),
}
_SOURCES_HEADING = re.compile(
    r"\W{0,7}(?:sources?|references|external links?|related (?:news|stories|articles)"
    r"|see also|further reading)\W{0,7}",
    re.IGNORECASE,
)


def list_marker(text: str) -> str:
    found = _MARKER.match(text)
    return found.group() if found else ""


def bullet(text: str) -> str:
    """The one kind of marker that is sure to be one in the middle of a paragraph."""
    found = _BULLET.match(text)
    return found.group() if found else ""


def speaker_label(text: str) -> str:
    found = _SPEAKER.match(text)
    return found.group() if found else ""


def opens_sources(paragraph: str) -> bool:
    return bool(_SOURCES_HEADING.fullmatch(paragraph))


def standalone_kind(text: str) -> str | None:
    """The kind of a line or sentence that its wording alone gives away."""
    if not any(char.isalnum() for char in text):
        return "symbols"
    if len(text) > _LONGEST:
        return None
    if _DATE_LINE.fullmatch(text):
        return "date"
    kind = next((kind for kind, pattern in _PATTERNS.items() if pattern.match(text)), None)
    # A link that lacks a full stop may have run into the sentence after it.
    return None if kind == "link" and text.count(" ") > _LONGEST_LINK else kind


def is_foreign(sentence: str) -> bool:
    """Whether most letters are of another script than the Latin."""
    return not sentence.isascii() and len(_OTHER_SCRIPT.findall(sentence)) > len(_LATIN.findall(sentence))


def is_captioned(paragraph: str) -> bool:
    """Whether a short paragraph ends in a picture's credit."""
    return len(paragraph) <= _LONGEST and bool(_CAPTION_END.search(paragraph))


def is_roster(sentence: str) -> bool:
    """Whether this is a run of names with no verb, such as a team's line-up."""
    words = [word for word in sentence.split() if word.lstrip(OPENERS)[:1].isalpha()]
    small = [bare(word) for word in words if word.islower()]
    has_verb = any(
        word in lexicon.FINITE_VERBS or word.endswith(("ed", "e", "s")) for word in small if word != "de"
    )
    is_list = sentence.count(",") + sentence.count(";") >= 4
    return is_list and not sentence.isupper() and len(small) * 8 < len(words) and not has_verb


def dateline(paragraph: str, *, is_lead: bool) -> str:
    """The dateline that the paragraph begins with, if any. After the lead it must name a known agency."""
    head = paragraph[:_LONGEST]
    if found := _AGENCY_DATELINE.match(head):
        place, gap, rest = found["place"] or "", found["gap"], head[found.end() :]
        begins = not rest[:1].islower() and rest[:1] not in (",", ".", ";", "'", "’")
        if _AGENCY.fullmatch(found["agency"]):
            spells_out = "".join(filter(str.isupper, place.removeprefix("The "))) == found["agency"]
            accepted = bool(gap.strip()) or not place or (begins and not spells_out)
        else:
            is_marked = gap != " " or (is_starter(rest.partition(" ")[0]) and not rest.isupper())
            accepted = is_lead and begins and bool(rest) and is_marked
        if accepted:
            return found.group().rstrip()
    if is_lead and not standalone_kind(paragraph) and (found := _PLACE_DATELINE.match(head)):
        place, rest = found["place"], head[found.end() :]
        city, word = place.partition(",")[0], rest.partition(" ")[0]
        begins = word.lstrip(OPENERS)[:1].isupper() or word[:1].isdigit()
        is_marked = city.isupper() and len(city) > 2 and not rest.isupper()
        is_marked |= bool(_DATE_LINE.fullmatch(place.partition(", ")[2]))  # "Pune, March 3:"
        if is_marked or (is_starter(word) and not found["colon"] and len(city.split()) <= 3):
            # A second dash soon after closes an aside: "NASA - America's space agency - said".
            is_aside = not is_starter(word) and re.match(rf"[^.,]{{1,60}} {_DASH} [a-z]", rest)
            if begins and not is_aside and city.lower() not in _LABELS and has_stop(paragraph):
                return found.group().rstrip()
    return ""
