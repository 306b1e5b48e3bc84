"""German."""

import re

from prdual.nlp.lang.rules import Assertion, Definitions, Rules, phrases, word_set

_ARTICLES = word_set("der die das den dem des ein eine einer eines einem einen")
_HONORIFICS = word_set(
    """herr frau dr prof professor präsident präsidentin kanzler kanzlerin bundeskanzler bundeskanzlerin
    bundespräsident minister ministerin ministerpräsident ministerpräsidentin senator bürgermeister bürgermeisterin
    ceo cfo sir mr mrs"""
)
_WORKS = word_set("roman lied film album single serie oper drama")

RULES = Rules(
    capitalises_nouns=True,
    articles=_ARTICLES,
    coordinators=word_set("und oder sowie &"),
    respectively=word_set("jeweils"),
    auxiliaries=word_set("ist war"),
    copulas=word_set("ist war sind waren wird wurde bleibt blieb"),
    present_copulas=word_set("ist"),
    past_copulas=word_set("war"),
    formerly=word_set("ehemalige ehemaligen ehemals frühere früheren früher einst"),
    saying=word_set("sagte sagt fragte schrieb erklärte"),
    title_links=word_set("of the and in an to for :"),
    openers=_ARTICLES | word_set("als auch aber doch nach mit für in an am im es er sie dies"),
    calendar=word_set("januar februar märz april mai juni juli august september oktober november dezember"),
    honorifics=_HONORIFICS,
    roles=_HONORIFICS | word_set("general major admiral manager coach trainer könig königin papst bischof"),
    heads=word_set("bank museum institut universität theater park union club station"),
    personal_pronouns={"er": "he"},
    thing_pronouns=word_set("sie es"),
    determiners=word_set("der die das"),
    genders={"herr": "he", "frau": "she"},
    kin=word_set("vater mutter sohn tochter bruder schwester ehefrau ehemann"),
    place_nouns=word_set("hauptstadt staat fluss"),
    large_places=word_set("land"),
    locatives=word_set("in bei nach aus"),
    work_nouns=_WORKS,
    work_cues=_WORKS,
    label_of_noun=dict.fromkeys(word_set("unternehmen firma verein partei band team"), "ORG")
    | dict.fromkeys(word_set("stadt land dorf insel gemeinde region"), "PLACE"),
    definitions=Definitions(
        copula=re.compile(r" (?:ist|war|sind) "),
        copula_and_article=re.compile(r" (?:ist|war) (?:ein|eine|der|die|das) "),
        life_dates=re.compile(r"\bgeboren\b|\(\* ?\d|\d{3,4}[^()]{0,40}[–—-][^()]{0,25}\d{3,4}[^()]{0,40}\)"),
        pronoun=re.compile(r"\bEr\b"),
        end_of_noun=re.compile(r" (?:in|von|im|aus) |[.;(] |\.$"),
    ),
    assertion=Assertion(
        negations=word_set("nicht nie niemals kein keine keiner keinen keinem keineswegs weder"),
        not_denying=word_set("nur erst"),
        contrasts=word_set("sondern"),
        conditions=word_set("wenn falls ob sofern"),
        subjunctives=word_set("wäre wären würde würden hätte hätten sei seien könnte sollte"),
        hedges=word_set("fälschlich fälschlicherweise irrtümlich angeblich vielleicht beinahe"),
        doubts=word_set("angenommen glauben glaubt glaubte denken denkt meinen behaupten behauptet bestreitet bestritt")
        | word_set("dementierte falsch irrtum"),
        factives=word_set("wissen weiß wusste"),
        absences=word_set("ohne"),
        exceptions=phrases("statt, anstatt"),
        intentions=word_set("will wollen wollte plant planen plante geplante geplanten erwägt"),
        hearsay=word_set("soll sollen offenbar"),
    ),
)
