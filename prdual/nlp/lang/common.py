"""What is the same in every language: punctuation, and the parts of names, which travel with them."""

from prdual.nlp.lang.rules import word_set

QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "»": "«", "‘": "’", "'": "'", "``": "''"}
QUOTE_MARKS = frozenset([*QUOTES, *QUOTES.values(), "`"])
HYPHENS = word_set("- ‐ ‑ –")

PARTICLES = word_set(
    """van von der den de del della degli dei di da do dos das du des la las le les los el al bin bint ibn ben ter ten
    zu y e af av upon sur am es"""
)
"""Stand in lower case inside a name."""

POSTNOMINALS = word_set(
    """OBE MBE CBE KBE DBE GBE CH OM KG KT KCB GCB CB CMG KCMG GCMG CVO KCVO GCVO DSO DFC VC FRS PRS FRSE FRSL FRSA FBA
    FREng FMedSci QC KC PC MP MEP MSP AO OAM OC CM PhD Ph.D. M.D. Esq Esq. SJ OSB"""
)
GENERATIONS = word_set("jr sr ii iii iv")

LEGAL_FORMS = {form: form for form in word_set("inc corp co ltd llc llp lllp lp plc pte pvt pty gmbh oyj sarl bhd")} | {
    "incorporated": "inc",
    "corporation": "corp",
    "company": "co",
    "limited": "ltd",
}
"""End the name of a company. Without full stops, each with its short spelling."""
SHORT_LEGAL_FORMS = word_set("sa ag nv bv ab as asa oy se spa srl na pa pc kk cv")
"""The same, but also words or the codes of places. After a comma, they count only with their full stops."""


def legal_form(word: str) -> str:
    """The short spelling of a word that is surely a legal form, or nothing."""
    bare = word.replace(".", "").lower()
    return bare if bare in SHORT_LEGAL_FORMS and "." in word[:-1] else LEGAL_FORMS.get(bare, "")


def is_bare_suffix(word: str) -> bool:
    """Whether a word ends a name and is none by itself, as "Inc." and "Jr." do."""
    word = word.lower().replace(".", "")
    return word in ("jr", "sr") or LEGAL_FORMS.get(word) == word


def without_legal_form(name: str) -> str:
    """Gives "Acme" for "Acme Co., Ltd."."""
    while True:
        rest, _, last = name.rpartition(" ")
        if not rest or not legal_form(last):
            return name
        name = rest.rstrip(",& ") or rest


def without_generation(name: str) -> str:
    rest, _, last = name.rpartition(" ")
    return rest.rstrip(",") if rest and last.lower().rstrip(".") in ("jr", "sr") else name
