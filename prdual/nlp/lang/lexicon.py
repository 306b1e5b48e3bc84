"""The classes of words that the rules for names and references rest on. English, then German."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("the a an der die das den dem des ein eine einer eines einem einen")
QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "»": "«", "‘": "’", "'": "'", "``": "''"}
QUOTE_MARKS = frozenset([*QUOTES, *QUOTES.values(), "`"])
HYPHENS = word_set("- ‐ ‑ –")
POSSESSIVES = word_set("'s ’s")
COORDINATORS = word_set("and or & und oder sowie")

PARTICLES = word_set(
    """van von der den de del della degli dei di da do dos das du des la las le les los el al bin bint ibn ben ter ten
    zu y e af av upon sur am es"""
)
"""Stand in lower case inside a name."""

TITLE_LINKS = word_set("of the a an to in on for and with at from by or into 's ’s :")
"""Stand in lower case inside the title of a work."""

OPENERS = TITLE_LINKS | word_set(
    """but when while after before although though as because since if that then however yesterday today now later
    both only even also despite under unlike like so yet once until meanwhile during against according about
    monday tuesday wednesday thursday friday saturday sunday als auch aber doch nach mit für"""
)
"""Have a capital only because they open a sentence, or are no part of the name after them."""

HONORIFICS = word_set(
    """mr mrs ms dr prof professor sir dame rev reverend president minister chancellor secretary governor gov senator
    sen congressman congresswoman mayor ambassador chairman chairwoman ceo cfo commissioner spokesman spokeswoman
    spokesperson emperor empress archbishop lieutenant lt sergeant sgt colonel col capt gen
    irishman englishman scotsman welshman frenchman dutchman irishwoman englishwoman frenchwoman briton spaniard
    herr frau präsident präsidentin kanzler kanzlerin bundeskanzler bundeskanzlerin bundespräsident"""
)
"""Stand in front of a person's name, and are hardly ever part of a name."""

ROLES = HONORIFICS | word_set(
    """miss doctor lord lady father sister brother premier representative rep chair director chief speaker leader
    manager coach editor founder judge justice attorney sheriff officer inspector detective superintendent constable
    general major captain admiral commander marshal brigadier corporal councillor councilman treasurer prosecutor
    king queen prince princess count countess baron baroness pope bishop cardinal sultan sheikh ayatollah rabbi mp pm"""
)
"""Also the ranks and offices that may be part of a name, as in "General Motors" and "Stephen King"."""

POSTNOMINALS = word_set(
    """OBE MBE CBE KBE DBE GBE CH OM KG KT KCB GCB CB CMG KCMG GCMG CVO KCVO GCVO DSO DFC VC FRS PRS FRSE FRSL FRSA FBA
    FREng FMedSci QC KC PC MP MEP MSP AO OAM OC CM PhD Ph.D. M.D. Esq Esq. SJ OSB"""
)
SUFFIXES = word_set("jr sr inc ltd llc plc co corp")
"""End a name, and are none by themselves."""

HEADS = word_set(
    """university college school academy institute institution conservatory seminary hospital museum library gallery
    church cathedral abbey chapel temple bank company corporation association society federation union league council
    committee commission department ministry office bureau agency court house assembly congress parliament party
    centre center foundation board army navy corps order hall theatre theater orchestra club
    republic kingdom empire state states commonwealth duchy principality province county district city borough
    diocese isle island islands gulf bay sea strait cape lake river valley mountains park square street road avenue
    bridge airport station stadium tower palace castle battle siege war treaty act award prize medal cup championship
    championships games festival journal"""
)
"""Say what kind of thing a name stands for, as in "Bank of England" and "Prince Edward Island"."""

POSSESSORS = word_set("queen king prince people women men children workers boys girls mother father st saint")
"""Open names in which a possessive is no owner, as in "Queen's University"."""

KIN = word_set(
    """father mother son daughter brother sister wife husband uncle aunt cousin nephew niece grandfather grandmother
    grandson granddaughter parents namesake vater mutter sohn tochter bruder schwester"""
)
GENDER_OF_HONORIFIC = {"mr": "he", "sir": "he", "lord": "he", "herr": "he"} | dict.fromkeys(
    ("mrs", "ms", "miss", "lady", "dame", "frau"), "she"
)

WEEKDAYS_AND_MONTHS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december
    jan. feb. aug. sept. sep. oct. nov. dec."""
)

PERSONAL_PRONOUNS = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she"}
THING_PRONOUNS = word_set("it its they their")
GERMAN_PRONOUNS = {"er": "he", "sie": "", "es": ""}

SYNONYMS = [
    word_set(nouns)
    for nouns in (
        "song single track ballad",
        "album record ep",
        "film movie documentary",
        "book novel novella memoir",
        "series show sitcom programme program",
        "company firm corporation manufacturer retailer airline",
        "band group duo trio",
        "club team",
        "country nation republic",
        "city town capital",
    )
]
"""What is defined as one of a group may later be called by another."""

WORK_NOUNS = frozenset().union(*SYNONYMS[:5]) - {"record", "program", "show"} | word_set(
    "play opera musical poem story game episode soundtrack painting comedy drama thriller anthem roman lied"
)
LABEL_OF_NOUN = {
    noun: label
    for label, nouns in {
        "ORG": """company firm corporation group band duo team club party agency bank airline organization organisation
            university college school unternehmen firma verein partei""",
        "PLACE": """country nation city town village island state county province district region municipality commune
            stadt land dorf insel gemeinde""",
    }.items()
    for noun in nouns.split()
}
"""What "the company" and its like can stand for."""

PLACE_NOUNS = word_set(
    """place community settlement township borough suburb hamlet parish capital port territory republic prefecture
    canton river lake mountain neighborhood neighbourhood hauptstadt staat fluss"""
)
PERSON_NOUNS = word_set(
    """actor actress singer songwriter writer author poet playwright composer conductor painter sculptor architect
    footballer player cricketer wrestler boxer athlete swimmer coach director producer presenter rapper drummer dancer
    lawyer judge professor scholar teacher philosopher engineer inventor explorer soldier officer diplomat priest bishop
    businessman businesswoman entrepreneur statesman king queen emperor prince princess daughter son wife
    politician musician historian mathematician physician comedian artist scientist journalist novelist guitarist
    pianist physicist chemist biologist economist activist cyclist"""
)

FORMERLY = word_set(
    "former formerly once previously erstwhile ehemalige ehemaligen ehemals frühere früheren früher einst"
)
"""Words which say that something no longer holds."""

DEGREES = word_set(
    """severe mild moderate marked slight serious significant substantial considerable profound extreme minimal fatal
    possible potential probable likely apparent rare common frequent occasional unusual typical temporary permanent
    transient persistent recurrent reversible irreversible rapid subsequent further other several many few more most
    less such same various certain"""
)
"""Adjectives that say how much, how often or how surely, and are no part of a term."""
