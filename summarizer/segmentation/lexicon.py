"""The marks and words that tell where an English sentence can begin and end."""

import re

from compressor.parsing.conversion.words import word_set

OPENERS = "\"'“‘«„([{`¿¡"
CLOSERS = "\"'”’»)]}"
STOPS = (".", "!", "?", "…", "。", "！", "？", "।")
FOOTNOTE = r"(?:\[\d{1,3}\]){1,5}|[¹²³⁰⁴-⁹]{1,3}"
WEB_ADDRESS = r"(?:https?://|www\.|pic\.twitter\.com/)\S+"

# Abbreviations are given without their final stop. These lead into what follows.
NEVER_FINAL = word_set("mr mrs messrs mme mlle e.g eg i.e ie vs v cf viz approx incl a.k.a")
TITLES = word_set(
    """
    adm amb assoc asst atty brig capt cdr cllr cmdr col comdr cpl cpt det dr drs fr ft gen gens gov govs hon
    insp lieut lt maj mgr ms msgr mt pfc pres prof profs pvt rep reps rev revd rt sen sens sgt spc st ste supt
    addl adv ald alh assemb const cst dep dy engr jt ofc shri smt tpr
    """
)
BEFORE_RANKS = word_set("tech spec cmd gy sr ch")  # "Tech. Sgt."
ABBREVIATIONS = word_set(
    """
    jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri
    ariz calif colo conn fla ga kan kans ky md mich minn mont neb nebr nev okla tenn tex va vt wis wisc wyo
    ont que alta assn ave bhd blvd bros cia co corp cos dept dist esq govt hwy inc intl jnr jr ltd mfg natl
    pkwy pte pty rd snr sq sr univ
    """
)
# Without the capital, or among other capitals, these are ordinary words.
CAPITALIZED_ABBREVIATIONS = word_set("Ala Ark Del Ill Ind La Mar Mass Miss Mo Mon Ore Pa Sat Wash Wed")
BEFORE_NUMBERS = word_set(
    "no nos art c ca ch chap est ext fig figs ft lb op p para pp pop ref rs s sec ss tel vol vols"
)
# After these, a capital usually does begin a sentence.
OFTEN_FINAL = word_set("a.m p.m etc al")
NAMES_WITH_MARKS = word_set("yahoo! jeopardy! wham! e! ok! hello! mia! oklahoma! yum! which? panic! live!")
BEFORE_LETTERS = word_set("war plan vitamin hepatitis group serie type grade class category appendix exhibit")

MONTHS = word_set("january february march april may june july august september october november december")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
TIME_ZONES = word_set("eastern central mountain pacific greenwich local")

PRONOUNS = word_set("i he she it we they you there")
# Even among capitals, these begin a sentence when they follow an abbreviation.
SURE_STARTERS = PRONOUNS | word_set("the this these those but however meanwhile")
# With a capital, these are far likelier to begin a sentence than to continue a name.
STARTERS = SURE_STARTERS | word_set(
    """
    a about according after again all also although among an analysts and another any as asked at authorities
    because before both by critics despite during each earlier even every everyone experts few following for
    from further her here his how if in instead investigators its just last later like many more most much my
    neither nevertheless next no nobody none nor not nothing now of officials on once one only or other others
    our over people police prosecutors researchers several since so some still such that their then though
    three thus to today two under unless unlike until what when where whether which while who why with
    within without witnesses yes yesterday yet your
    """
)
# A line that ends in one of these goes on in the next.
DANGLING = word_set(
    """
    a an the and or but nor of to for from with by at into than that which whose its their his our is are was
    were has have had been would could should
    """
)
REPORTING_VERBS = word_set(
    """
    said says asked asks added adds replied replies wrote writes tweeted told shouted yelled screamed cried
    exclaimed joked wondered recalled demanded quipped responded
    """
)
# These are incomplete without what was said.
VERBS_OF_CLAIMING = word_set("said says added adds alleged alleges claimed claims noted reported")
FINITE_VERBS = word_set(
    """
    am is are was were has have had do does did will would can could may might must shall should cannot
    said says told took made gave went came got saw knew found left began became brought thought fell rose won
    lost met kept held ran paid sent spent stood wrote spoke grew felt
    """
)
DETERMINERS = word_set(
    "a an the this that these those his her its our their my your some many most no all both"
)
SUBORDINATORS = word_set(
    "that which who whom whose where when while if unless whether because although though since until as"
)
_CONTRACTED_VERB = re.compile(r"n['’]t\b|['’](?:m|re|ve|ll|d)\b|\b(?:it|he|she|there|that)['’]s\b", re.I)
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.){1,6}[^\W\d_]|w\.va|d\.phil")
_CLOCK = re.compile(r"[\d:.]{1,5}(?=[ap]\.m$)")
_SHORT_FORM = re.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{2,3}")  # no word lacks a vowel: "Tpr", "Smt"


def bare(word: str) -> str:
    """The word in lower case, without the punctuation around it or a clitic."""
    core = word.lstrip(OPENERS).rstrip(CLOSERS + ".,;:!?…").lower()
    return core.replace("’", "'").partition("'")[0]


def has_stop(text: str) -> bool:
    return text.rstrip(CLOSERS + " ").endswith(STOPS)


def is_starter(word: str) -> bool:
    core = word.lstrip(OPENERS)
    if not core[:1].isupper() or core[1:2] == ".":
        return False
    if core.isupper() and len(bare(core)) > 1:
        return bare(core) in SURE_STARTERS
    return bare(core) in STARTERS or (core.endswith("ly,") and len(core) > 7)


def is_finite_verb(word: str) -> bool:
    """A guess from the spelling alone: a participle passes, and most verbs in the present tense do not."""
    plain = bare(word)
    is_past = len(plain) > 4 and plain.endswith("ed")
    return ((plain in FINITE_VERBS or is_past) and not word.istitle()) or bool(_CONTRACTED_VERB.search(word))


def is_abbreviation(word: str) -> bool:
    if not word.endswith("."):
        return False
    stem = stem_of(word)
    lower = stem.lower()
    return (
        lower in NEVER_FINAL
        or (lower in TITLES and (stem[0].isupper() or lower not in ("rep", "reps", "ms", "col", "ft")))
        or (lower in ABBREVIATIONS and stem != "CIA")
        or stem in CAPITALIZED_ABBREVIATIONS
        or (len(stem) == 1 and stem.isupper())
        or bool(_DOTTED.fullmatch(lower) or _SHORT_FORM.fullmatch(stem))
    )


def stem_of(word: str) -> str:
    """What the stop belongs to: "Gov" in "(ex-Gov."."""
    stem = re.split(r"[-–—/(]", word[-30:-1])[-1].lstrip(OPENERS)
    clock = _CLOCK.match(stem.lower())
    return stem[clock.end() :] if clock else stem


def quote_state(word: str, is_quoted: bool) -> bool:
    """Whether a straight double quotation is open after this word."""
    place = word.rfind('"')
    if place < 0:
        return is_quoted
    if not word.strip(CLOSERS):
        return is_quoted != (word.count('"') % 2 == 1)
    return any(char.isalnum() for char in word[place + 1 : place + 3]) or word.startswith(('".', '"…'))
