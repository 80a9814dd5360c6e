"""The closed lists of words that the conversion consults."""


def word_set(text: str) -> frozenset[str]:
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

TIMES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december today tomorrow yesterday tonight morning afternoon evening
    night day week weekend fortnight month quarter year decade century hour minute second moment time season
    spring summer autumn fall winter term jan. feb. aug. sept. oct. nov. dec. a.m. p.m. am pm"""
)

# Verbs whose clause may come before them: "It is over, she said."
REPORTING = word_set(
    """say tell add ask write report note explain state claim argue warn insist admit announce recall think
    believe suggest show find declare reply answer continue conclude comment observe remark predict estimate
    confirm reveal indicate agree allege acknowledge stress maintain complain tweet post read shout joke
    know hear learn understand feel guess suppose mean seem appear hope fear wonder promise urge respond
    testify contend assert caution emphasize emphasise concede point quote accord go cry yell scream whisper
    laugh quip counter reckon remember decide rule vow plead demand lament boast disclose advise inform
    assure"""
)

# Adverbs that can be what "be" predicates: "The talks are over."
PREDICATE_ADVERBS = word_set(
    "here there where how why over out up down in on off back away ahead behind home abroad underway around"
)

TITLES = word_set(
    """mr mrs ms miss dr prof professor sir dame lord lady president chancellor minister secretary senator
    sen rep representative gov governor mayor judge justice king queen prince princess pope emperor bishop
    archbishop cardinal rev reverend father general gen colonel col captain capt lieutenant lt sergeant sgt
    admiral chairman chairwoman director chief officer detective inspector sheriff commissioner ambassador
    businessman premier spokesman spokeswoman leader coach sheikh ayatollah congressman congresswoman
    attorney"""
)

# After one of these even a common noun is a surname: "Mary Church".
GIVEN_NAMES = word_set(
    """john bill bob mark jack tom tim mike peter frank harry tony nick rob pat ben sam joe dan don ken
    jimmy billy bobby charlie martin henry george luther paul james david michael robert william richard
    thomas mary sally sue jenny anna maria rose grace carol jean lee ray rick ted terry matt max kit will
    victor chuck alan basil cliff dean drew gene guy hank jay josh lance miles norman oliver robin roger
    troy warren"""
)

# A name that starts with one of these is a place.
PLACE_OPENERS = word_set(
    "new north south east west northern southern eastern western central great united saudi hong sri mount"
    " lake fort port cape latin middle upper lower greater"
)

# Nouns that head the name of an institution, place or event, which is therefore a compound.
NAME_HEADS = word_set(
    """inc corp co ltd plc llc fc united news media academy accord act administration affair agency
    agreement air airline airport airway alliance amendment area arena army assembly association authority
    avenue award bank base bay beach board bowl bridge broadcasting building bureau business cabinet canal
    capital castle cathedral center centre championship channel church city club coalition coast code
    college command commission committee communication community company conference congress convention
    corporation corps council county court creek cup day defence defense democrat department desert
    development district division east education electric empire energy entertainment estate eve exchange
    express federation festival force forest forum foundation front fund gallery game garden government
    group guard gulf hall harbor harbour health heights highway hill holding hospital hotel house industries
    industry institute intelligence international island journal justice kingdom labor labour lake lane law
    league library line magazine management market ministry mission motor mountain movement museum nation
    navy network ocean office olympics open organisation organization palace park parliament party peninsula
    plan police policy port post power press prison prize program programme project province radio railway
    region report republic research reserve resource review river road room school science sea security
    senate series service show society sport square stadium state station store street strip studio summit
    system team technologies technology television territory theater theatre time today tour tower town
    township trade treaty tribunal trust union unit university valley village war watch way week west world
    year zone"""
)
SURNAMES = word_set("king hall hill park lane west day power bishop judge pope")

# Verbs whose object is the one addressed, when a clause follows: "told them to leave".
ADDRESSING = word_set(
    "tell ask urge warn assure reassure inform notify remind advise persuade convince promise teach instruct"
)

NEGATIONS = word_set("not n't nt")

# In "It is due to open", unlike "It is hard to say", "it" is a real subject.
RAISING_ADJECTIVES = word_set("able unable due about set ready likely unlikely sure bound willing keen")


def is_time(word: str, lemma: str) -> bool:
    return word.lower() in TIMES or lemma.lower() in TIMES
