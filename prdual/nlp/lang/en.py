"""English."""

import re

from prdual.nlp.lang.en_assertion import ASSERTION
from prdual.nlp.lang.rules import Definitions, Rules, phrases, word_set

_TITLE_LINKS = word_set("of the a an to in on for and with at from by or into 's ’s :")
_WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_HONORIFICS = word_set(
    """mr mrs ms dr prof professor sir dame madam rev reverend president minister chancellor secretary governor gov
    senator sen congressman congresswoman mayor ambassador chairman chairwoman chairperson ceo cfo coo cto commissioner
    spokesman spokeswoman spokesperson emperor empress archbishop lieutenant lt sergeant sgt colonel col capt gen
    irishman englishman scotsman welshman frenchman dutchman irishwoman englishwoman frenchwoman briton spaniard"""
)
_SYNONYMS = tuple(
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
)
_WORKS = frozenset().union(*_SYNONYMS[:5]) - {"record", "program", "show"} | word_set(
    "play opera musical poem story game episode soundtrack painting comedy drama thriller anthem"
)
_MEN = word_set("father son brother husband uncle nephew grandfather grandson stepfather widower boyfriend")
_WOMEN = word_set("mother daughter sister wife aunt niece grandmother granddaughter stepmother widow girlfriend")

RULES = Rules(
    has_title_case=True,
    articles=word_set("the a an"),
    possessives=word_set("'s ’s"),
    coordinators=word_set("and or &"),
    respectively=word_set("respectively"),
    auxiliaries=word_set("is was be been being has have had"),
    copulas=word_set("is are was were be been being 's became become becomes remains remained"),
    present_copulas=word_set("is"),
    past_copulas=word_set("was"),
    formerly=word_set("former formerly once previously erstwhile"),
    saying=word_set("said says say saying added asked replied wrote stated told"),
    degrees=word_set(
        """severe mild moderate marked slight serious significant substantial considerable profound extreme minimal
        fatal possible potential probable likely apparent rare common frequent occasional unusual typical temporary
        permanent transient persistent recurrent reversible irreversible rapid subsequent further other several many
        few more most less such same various certain"""
    ),
    adjective_endings=("an", "ese", "sh", "ic", "ch", "i", "s", "ist", "ite", "al", "ive", "rn", "crat", "im", "ek"),
    title_links=_TITLE_LINKS,
    openers=_TITLE_LINKS
    | _WEEKDAYS
    | word_set(
        """but when while after before although though as because since if that then however yesterday today now later
        both only even also despite under unlike like so yet once until meanwhile during against according about
        besides it they he she this these there here what"""
    ),
    fixed_openings=phrases("The Hague, The Gambia, Our Lady"),
    no_names=word_set("bc ad bce a.m p.m utc gmt"),
    calendar=_WEEKDAYS
    | word_set(
        """january february march april may june july august september october november december
        jan. feb. aug. sept. sep. oct. nov. dec."""
    ),
    honorifics=_HONORIFICS,
    roles=_HONORIFICS
    | word_set(
        """miss doctor lord lady father sister brother premier representative rep chair director chief speaker leader
        manager coach editor founder judge justice attorney sheriff officer inspector detective superintendent
        constable general major captain admiral commander marshal brigadier corporal councillor councilman treasurer
        prosecutor king queen prince princess count countess baron baroness pope bishop cardinal sultan
        sheikh ayatollah rabbi mp pm"""
    ),
    posts=word_set(
        """president chairman chairwoman chairperson chair ceo cfo coo cto cio vp evp svp gm director officer executive
        manager founder cofounder owner partner member head counsel treasurer controller trustee analyst instructor
        adviser advisor consultant spokesman spokeswoman spokesperson chief subsidiary affiliate parent"""
    ),
    post_modifiers=word_set(
        """prime vice foreign deputy senior chief executive managing general assistant associate acting interim former
        current financial operating technical technology marketing accounting co -"""
    ),
    heads=word_set(
        """university college school academy institute institution conservatory seminary hospital museum library
        gallery church cathedral abbey chapel temple bank company corporation association society federation union
        league council committee commission department ministry office bureau agency court house assembly congress
        parliament party centre center foundation board army navy corps order hall theatre theater orchestra club
        republic kingdom empire state states commonwealth duchy principality province county district city borough
        diocese isle island islands gulf bay sea strait cape lake river valley mountains park square street road avenue
        bridge airport station stadium tower palace castle battle siege war treaty act award prize medal cup
        championship championships games festival journal"""
    ),
    trades=word_set(
        """oil gas electric power light water coal coke iron steel copper gold silver mining smelting refining
        chemical paper pulp timber lumber land cattle trust savings loan life casualty fire marine accident telephone
        telegraph cable wireless tool die wire rubber tire manufacturing engineering construction design research
        development heating cooling plumbing shipping trading storage transport parts sales service food beverage
        drug hotels resorts son sons daughters brothers partners associates"""
    ),
    possessors=word_set("queen king prince people women men children workers boys girls mother father st saint"),
    formal_styles=tuple(
        f"{style} of "
        for style in ("republic", "kingdom", "state", "city", "federal republic", "islamic republic", "people republic")
    ),
    personal_pronouns={"he": "he", "his": "he", "him": "he", "she": "she", "her": "she"},
    thing_pronouns=word_set("it its they their"),
    plural_pronouns=word_set("they their"),
    determiners=word_set("the this"),
    genders=dict.fromkeys(_MEN | word_set("mr sir lord"), "he")
    | dict.fromkeys(_WOMEN | word_set("mrs ms miss lady dame madam actress"), "she"),
    kin=_MEN | _WOMEN | word_set("cousin parents grandparents child children spouse namesake"),
    person_nouns=word_set(
        """actor actress singer songwriter writer author poet playwright composer conductor painter sculptor architect
        footballer player cricketer wrestler boxer athlete swimmer coach director producer presenter rapper drummer
        dancer lawyer judge professor scholar teacher philosopher engineer inventor explorer soldier officer diplomat
        priest bishop businessman businesswoman entrepreneur statesman king queen emperor prince princess daughter son
        wife politician musician historian mathematician physician comedian artist scientist journalist novelist
        guitarist pianist physicist chemist biologist economist activist cyclist friend colleague successor
        predecessor mentor pupil student assistant"""
    ),
    place_nouns=word_set(
        """place community settlement township borough suburb hamlet parish capital port territory republic prefecture
        canton river lake mountain neighborhood neighbourhood"""
    ),
    large_places=word_set("country nation state land"),
    before_towns=(("capital", ","), ("city", ","), *phrases("city of, town of, village of")),
    locatives=word_set("in at near to from"),
    work_nouns=_WORKS,
    work_cues=_WORKS | {f"{noun}s" for noun in _WORKS} | word_set("titled entitled hit"),
    label_of_noun=dict.fromkeys(
        word_set(
            """company firm corporation group band duo team club party agency bank airline organization organisation
            university college school"""
        ),
        "ORG",
    )
    | dict.fromkeys(
        word_set("country nation city town village island state county province district region municipality commune"),
        "PLACE",
    ),
    synonyms=_SYNONYMS,
    definitions=Definitions(
        copula=re.compile(r" (?:is|was|are|were) "),
        copula_and_article=re.compile(r" (?:is|was|are|were) (?:an?|the|one) "),
        life_dates=re.compile(r"\b(?:born|née)\b|\(\* ?\d|\d{3,4}[^()]{0,40}[–—-][^()]{0,25}\d{3,4}[^()]{0,40}\)"),
        pronoun=re.compile(r"\b(?:[Hh]e|[Hh]is|[Ss]he|[Hh]er|It|[Ii]ts|They)\b"),
        end_of_noun=re.compile(r" (?:of|in|by|from|for|on|at|to|with|that|which|who|whose|where|near) |[.;(] |\.$"),
    ),
    assertion=ASSERTION,
)
