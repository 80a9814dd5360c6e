"""The closed lists of words that the conversion consults."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in text.split(",")]


# Fixed expressions by the ClearNLP label of the whole. Longer ones come first.
FIXED = {
    "cc": _phrases("as well as"),
    "prep": _phrases(
        "as opposed to, according to, because of, instead of, due to, prior to, such as, as of, as for,"
        "as to, rather than, in between"
    ),
    "mark": _phrases("so as to, in order, so that, as if, as though, in case, whether or not"),
    "quantmod": _phrases("more than, less than, fewer than, up to"),
    "advmod": _phrases("as well, of course"),
}

TIMES = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december today tomorrow yesterday tonight morning afternoon evening
    night day week weekend fortnight month quarter year decade century hour minute second moment time season
    spring summer autumn fall winter term jan. feb. aug. sept. oct. nov. dec. a.m. p.m. am pm"""
)

# Verbs whose clause may come before them: "It is over, she said."
REPORTING = _words(
    """say tell add ask write report note explain state claim argue warn insist admit announce recall think
    believe suggest show find declare reply answer continue conclude comment observe remark predict estimate
    confirm reveal indicate agree allege acknowledge stress maintain complain tweet post read shout joke know
    hear learn understand feel guess suppose mean seem appear hope fear wonder promise urge respond testify
    contend assert caution emphasize emphasise concede point quote accord go cry yell scream whisper laugh
    quip counter reckon remember decide rule vow plead demand lament boast disclose advise inform assure"""
)

# Adverbs that can be what "be" predicates: "The talks are over."
PREDICATE_ADVERBS = _words(
    "here there where how why over out up down in on off back away ahead behind home abroad underway around"
)

TITLES = _words(
    """mr mrs ms miss dr prof professor sir dame lord lady president chancellor minister secretary senator
    sen rep representative gov governor mayor judge justice king queen prince princess pope emperor bishop
    archbishop cardinal rev reverend father general gen colonel col captain capt lieutenant lt sergeant sgt
    admiral chairman chairwoman director chief officer detective inspector sheriff commissioner ambassador
    premier spokesman spokeswoman leader coach sheikh ayatollah congressman congresswoman attorney"""
)

# Given names that are also common words, which a dictionary therefore cannot tell from them.
GIVEN_NAMES = _words(
    """john bill bob mark jack tom tim mike peter frank harry tony nick rob pat ben sam joe dan don ken
    jimmy billy bobby charlie martin henry george paul james david michael robert william richard thomas mary
    sally sue jenny anna maria rose grace carol jean lee ray rick ted terry matt max kit will victor chuck
    alan basil cliff dean drew gene guy hank jay josh lance miles norman oliver robin roger troy warren"""
)

# A name that starts with one of these is a place.
PLACE_OPENERS = _words(
    "new north south east west northern southern eastern western central great united saudi hong sri mount"
    " lake fort port cape latin middle upper lower greater"
)

# Last words of the names of organizations, where a dictionary of singular nouns misses them.
ORGANIZATION_ENDINGS = _words("inc corp co ltd plc llc fc united news media")

NEGATIONS = _words("not n't nt")

# In "It is due to open", unlike "It is hard to say", "it" is a real subject.
RAISING_ADJECTIVES = _words("able unable due about set ready likely unlikely sure bound willing keen")
