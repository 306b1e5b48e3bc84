import csv
import datetime
import io
import random

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prdual.errors import InputError
from prdual.files.tables import GoldPair, read_gold, read_seeds, read_skipped, read_terms, read_verdicts
from prdual.model.relations import Term

SLOTS = ("country", "capital")
PAIRS = [("Colombia", "Bogotá"), ("United States", "Washington, D.C."), ("Peru", "Lima")]
COMMAS = 'country,capital\nColombia,Bogotá\nUnited States,"Washington, D.C."\nPeru,Lima\n'
SEMICOLONS = "country;capital\r\nColombia;Bogotá\r\nUnited States;Washington, D.C.\r\nPeru;Lima\r\n"


def pairs(judgments):
    return [(each.x, each.y) for each in judgments]


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


FORMS = {
    "plain": COMMAS,
    "bom": COMMAS.encode("utf-8-sig"),
    "mac": COMMAS.replace("\n", "\r").encode("mac_roman"),
    "german": SEMICOLONS.encode("cp1252"),
    "declared": f"sep=;\r\n{SEMICOLONS}",
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "title": f"My seeds\n\n{COMMAS}\n,\n",
    "title with a comma": f"Seeds, 3 May\n\n{COMMAS}",
    "spaces": COMMAS.replace('s,"', 's , "').replace("Peru,", " Peru\u00a0, "),
    "index": ',country,capital,notes\n0,Colombia,Bogotá,high\n1,United States,"Washington, D.C.",\n2,Peru,Lima,',
    "repeats": COMMAS + COMMAS,
    "workbook": workbook([["Read me"]], [["Seeds"], [], *([None, *row] for row in [SLOTS, *PAIRS])]),
}


@pytest.mark.parametrize("form", FORMS)
def test_seeds_as_people_save_them(save, form):
    seeds = read_seeds(save("seeds.csv", FORMS[form]))
    assert (seeds.slots, pairs(seeds.judgments), seeds.doubtful) == (SLOTS, PAIRS, None)


@pytest.mark.parametrize(
    "text, first_row",
    [
        ("Country,Capital\nPeru,Lima", "doubtful"),
        ("France,Paris\nPeru,Lima", "doubtful"),
        ("cisplatin,nausea\naspirin,ulcer", "doubtful"),
        ("drug,effect\naspirin,ulcer", "doubtful"),
        ("adidas,Germany\nNike,Oregon", "doubtful"),
        ("Concorde,BAC\nBoeing 747,Boeing\nA 320,Airbus", "doubtful"),
        ("drug,side_effect\naspirin,ulcer", "header"),
        ("Person,Year of birth\nAda Lovelace,1815\nAlan Turing,1912", "header"),
        ("Subject,Object\nPeru,Lima", "header"),
        ("Ada Lovelace,1815\nAlan Turing,1912", "pair"),
        ("Peru,Lima", "pair"),
    ],
)
def test_the_first_row(save, text, first_row):
    seeds = read_seeds(save("seeds.csv", text))
    rows = [tuple(line.split(",")) for line in text.split("\n")]
    assert pairs(seeds.judgments) == (rows if first_row == "pair" else rows[1:])
    assert pairs(seeds.without_header().judgments) == (rows[1:] if first_row == "header" else rows)
    assert seeds.slots == (("x", "y") if first_row == "pair" else rows[0])


def test_slots_never_clash(save):
    assert read_seeds(save("a.csv", "person,person\nAda,Bob")).slots == ("person_1", "person_2")
    assert read_seeds(save("a.csv", "title,author\nEmma,Jane Austen")).slots == ("title_1", "author")


def test_numbers_and_dates_in_a_workbook(save):
    rows = [["person", "born"], ["Ada", 1815], ["Alan", datetime.datetime(1912, 6, 23)]]
    seeds = read_seeds(save("a.xlsx", workbook(rows)))
    assert pairs(seeds.judgments) == [("Ada", "1815"), ("Alan", "1912-06-23")]
    assert seeds.judgments[1].place.endswith("a.xlsx, row 3")


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        ("Peru\nChile", "one column"),
        ("subject,object", "no pairs"),
        ("a,b\n\nPeru,\n", 'row 3: "Peru" has no partner'),
        ("a,b\nPeru,Lima\nUSA,Washington, D.C.", "row 3: it has more cells"),
        ('a,b\nPeru,"Lima\nChile,Santiago', "row 2 opens a quotation mark"),
        ("land,city,river,peak,lake,bay\nPeru,Lima,Rimac,Misti,Junin,Paracas", "6 columns"),
        (b"PK\x03\x04broken", "damaged"),
        (bytes(range(256)), "binary"),
    ],
)
def test_bad_seeds_name_the_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_seeds(save("a.csv", content))


NAMES = st.text("Aaé,;|\"'/+=@\\ ", min_size=1).map(lambda name: " ".join(f"N{name}".split()))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=6, unique=True), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_comes_back(save, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([SLOTS, *rows])
    assert pairs(read_seeds(save("a.csv", text.getvalue())).judgments) == rows


def test_verdicts_in_a_sheet_of_facts(save):
    sheet = "Verdict;Capital;Country;score\nYES;Lima;Peru;0,9\n;Bonn;Chad;0\n?;Oslo;Norway;0,5\nFALSCH;'=A1;'-5;0,1\n"
    found = read_verdicts(save("a.csv", sheet), SLOTS)
    assert [(each.x, each.y, each.verdict) for each in found] == [("Peru", "Lima", True), ("-5", "=A1", False)]
    assert {each.origin for each in found} == {"judged"}
    assert read_skipped(save("a.csv", sheet), SLOTS) == (("Norway", "Oslo"),)


def test_verdicts_without_a_header_or_under_other_names(save):
    for text in ["Peru,Lima,no", "x,y,verdict\nPeru,Lima,n", "capital,nation,verdict\nLima,Peru,no"]:
        assert [(each.x, each.verdict) for each in read_verdicts(save("a.csv", text), SLOTS)] == [("Peru", False)]


@pytest.mark.parametrize(
    "content, message",
    [
        ("country,capital\nPeru,Lima", '"verdict"'),
        ("capital,score,verdict\nLima,0.5,yes", 'no column "country"'),
        ("country,capital,verdict\nPeru,Lima,yse", 'row 2: "yse" is no verdict'),
        ("country,capital,verdict\nPeru,Lima,yes\nPeru,Lima,no", "row 3: .*opposite verdict in .*row 2"),
    ],
)
def test_bad_verdicts_name_the_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_verdicts(save("a.csv", content), SLOTS)


def test_gold(save):
    expected = (GoldPair(("China", "PRC"), ("Beijing", "Peking")), GoldPair(("Peru",), ("Lima",)))
    for text in [
        "Capital,Country,capital aliases\nBeijing,China|PRC,Peking\nLima,Peru,",
        "China|PRC,Beijing|Peking\nPeru,Lima",
    ]:
        assert read_gold(save("a.csv", text), SLOTS) == expected


def test_terms(save):
    expected = (Term(1, "cisplatin", ("CDDP", "Platinol")), Term(1, "1,2-diol"))
    for name, text in {
        "a.csv": 'code,Drug,aliases\nD1,cisplatin,CDDP|Platinol\nD2,"1,2-diol",',
        "b.csv": 'cisplatin,CDDP,Platinol\n"1,2-diol"',
        "c.txt": "drugs\ncisplatin|CDDP\n1,2-diol\ncisplatin\tPlatinol",
    }.items():
        assert read_terms(save(name, text), 1, "drug") == expected


def test_short_western_tables_keep_their_accents(save):
    names = [
        "Isère",
        "Besançon",
        "Forlì",
        "Cantù",
        "Tromsø",
        "Nîmes",
        "Liège",
        "Coruña",
        "Hermès",
        "Brasília",
        "Næstved",
        "Århus",
        "Lomé",
        "Malmö",
    ]
    chance = random.Random(0)
    for _ in range(40):
        pairs = [(name, f"Region {at}") for at, name in enumerate(chance.sample(names, chance.randint(1, 10)))]
        table = "town,region\n" + "".join(f"{x},{y}\n" for x, y in pairs)
        assert [(each.x, each.y) for each in read_seeds(save("a.csv", table.encode("cp1252"))).judgments] == pairs


def test_a_short_table_in_another_code_page_keeps_its_letters(save):
    pairs = [("Kraków", "Wisła"), ("Łódź", "Ner"), ("Poznań", "Warta"), ("Gdańsk", "Motława")]
    table = "city,river\n" + "".join(f"{x},{y}\n" for x, y in pairs)
    assert [(each.x, each.y) for each in read_seeds(save("a.csv", table.encode("cp1250"))).judgments] == pairs
