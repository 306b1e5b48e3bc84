from itertools import combinations
from math import dist

import pypdfium2
import pytest

from prdual.model.listings import Facts
from prdual.model.results import Evidence, Fact, Pattern
from prdual.report import Contents, render
from prdual.report.contents import document_date

CAPITAL, LIES = "#city is the capital of #country", "#city lies in #country"
PATTERNS = [
    Pattern(CAPITAL, 0.9, 0.9, 0.6, 3, "words", None, "Lima is the capital of Peru."),
    Pattern(LIES, 0.1, 0.1, 0.2, 1, "words", False, "Lyon lies in France."),
]


def stated(x, y, sentence, pattern=CAPITAL, **source):
    spans = [(100 + sentence.find(name), 100 + sentence.find(name) + len(name)) for name in (x, y)]
    return Evidence(sentence, 100, *spans, (pattern,), "a.txt", **source)


def fact(x, y, score, *evidence, origin="extracted"):
    evidence = evidence or (stated(x, y, f"{x} is the capital of {y}."),)
    return Fact(x, y, score, score >= 0.5, score, score, origin, evidence=evidence)


FACTS = [
    fact("Lima", "Peru", 1.0, *(stated("Lima", "Peru", f"😀 {n}: Peru has Lima.") for n in range(7)), origin="seed"),
    fact(
        "Bogotá",
        "Colombia",
        0.8,
        stated(
            "Bogotá",
            "Colombia",
            "Bogotá, Colombia.",
            url="https://example.org/",
            page=3,
            metadata={"date": "2021-03-04 10:00"},
        ),
    ),
    fact("Oslo", "Norway", 0.6, Evidence("Its capital is Oslo.", 100, (115, 119), (0, 6), (CAPITAL,), "b.txt")),
    fact("Lyon", "France", 0.1, stated("Lyon", "France", "Lyon lies in France.", LIES)),
]


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and fails the test if the page errs or asks for anything but itself."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or trouble.append(request.url))

    def show(facts, patterns=PATTERNS, name="capital", slots=("city", "country"), path="report.html", unlisted=()):
        path = tmp_path / path
        path.write_text(
            render(Contents(name, Facts(facts, slots, 0.5, "dual-plus"), patterns, 12, 3400, unlisted)), "utf-8"
        )
        page.goto(path.as_uri())
        return page

    yield show
    assert trouble == []


def names(page):
    return page.locator("#facts td.name:first-child").all_text_contents()


def test_a_reader_finds_their_way(show):
    page = show(FACTS)
    assert page.inner_text("#summary").split()[:5] == ["3", "facts", "2", "newly", "extracted"]
    assert names(page) == ["Bogotá", "Oslo", "Lima"]
    assert page.locator("#facts mark").all_text_contents() == ["Bogotá", "Colombia", "Oslo", "Peru", "Lima"]
    assert page.locator("#facts mark.slot-0").all_text_contents() == ["Bogotá", "Oslo", "Lima"]
    assert page.get_attribute("#facts a", "href") == "https://example.org/"
    assert "a.txt, page 3 · 2021-03-04 ·" in page.inner_text("#facts")
    page.click("text=Show 4 more")
    assert "😀 4: Peru has Lima." in page.inner_text("#facts")
    assert "2 more not listed" in page.inner_text("#facts")

    page.click("#facts th >> text=city")
    assert names(page) == ["Bogotá", "Lima", "Oslo"]
    page.click("#facts th >> text=city")
    assert names(page) == ["Oslo", "Lima", "Bogotá"]
    page.fill("#facts-search", "colombia BOGOTA")
    assert names(page) == ["Bogotá"]
    page.fill("#facts-search", "lyon")
    assert names(page) == []
    page.select_option("#facts-view", "rejected")
    assert names(page) == ["Lyon"]

    page.goto("about:blank")
    page.go_back()
    assert (names(page), page.input_value("#facts-view"), page.input_value("#facts-search")) == (
        ["Lyon"],
        "rejected",
        "lyon",
    )


def test_a_filter_ignores_spelling_and_shows_the_sentence_that_matched(show):
    sentences = [stated("Lima", "Peru", f"Lima, Peru, number {n}.") for n in range(6)]
    lima = fact("Lima", "Peru", 0.9, *sentences, stated("Lima", "Peru", "Lima lies in Peru.", LIES))
    towns = {"Łódź": "lodz", "N’Djamena": "n'djamena", "Zürich": "Zuerich", "Gießen": "giessen", "Ho–Chi": "ho-chi"}
    page = show([lima, *(fact(town, "Land", 0.8) for town in towns)])
    for town, typed in towns.items():
        page.fill("#facts-search", typed)
        assert names(page) == [town]
    page.fill("#facts-search", "number 3")
    assert page.inner_text("#facts .sentence").startswith("Lima, Peru, number 3.")
    page.click(f"#patterns >> text={LIES}")
    assert page.inner_text("#facts .sentence").startswith("Lima lies in Peru.")


def test_the_charts_show_the_cut_and_lead_to_a_patterns_pairs(show):
    alike = [Pattern(f"#city {n} #country", 0.5, 0.5 + n / 100, 0.4 + n / 500, 1, "words", None, "") for n in range(40)]
    page = show(FACTS, PATTERNS + alike)
    cut = page.locator("#spread line.cut").bounding_box()["x"]
    sides = {
        kind: [bar.bounding_box()["x"] > cut for bar in page.locator(f"rect.{kind}").all()]
        for kind in ("accepted", "rejected")
    }
    assert sides == {"accepted": [True] * 3, "rejected": [False]}
    dots = page.eval_on_selector_all(
        "#plot circle", "(all) => all.map((c) => [c.cx, c.cy, c.r].map((v) => v.baseVal.value))"
    )
    assert dots[0][0] > dots[1][0] and dots[0][1] < dots[1][1]
    assert all(dist(one[:2], other[:2]) > one[2] + other[2] for one, other in combinations(dots, 2))
    counts = list(map(int, page.locator("#plot .count").all_text_contents()))
    assert sum(counts) + len(dots) - len(counts) == 42
    page.click("#plot circle.banned")
    page.click("#patterns td button")
    assert names(page) == ["Lyon"]
    page.click("#facts-only")
    assert names(page) == ["Bogotá", "Oslo", "Lima"]
    page = show([], [], path="empty.html")
    assert "Nothing matches" in page.inner_text("#facts")


def test_nothing_is_cut_off_on_a_wide_screen_a_phone_or_paper(show):
    page = show([fact(f"Hydrochlorothiazide{n}", "Liechtenstein", 0.9) for n in range(30)])
    lines = "(span) => { const r = new Range(); r.selectNodeContents(span); return r.getClientRects().length; }"
    for width in (1280, 1000, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("td.name > span").first.evaluate(lines) == 1
        assert page.evaluate(
            "[...document.querySelectorAll('html, .scroll')].every((e) => e.scrollWidth <= e.clientWidth)"
        )
    printed = "".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf()))
    assert " ".join(printed.split()).count("is the capital of Liechtenstein") == 30


@pytest.mark.parametrize(
    "metadata, date",
    [
        ({"updated": "yes", "PublishedDate": "3 May 2020"}, "3 May 2020"),
        ({"candidate": "Ann", "sent": "2020-05-03T10:00:00Z"}, "2020-05-03"),
        ({"YEAR": 1999}, "1999"),
        ({"code": "2020-05-0377", "date": None}, ""),
    ],
)
def test_a_documents_date(metadata, date):
    assert document_date(metadata) == date


def test_users_text_stays_text(show):
    odd = "</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}&amp;\u2028"
    evidence = stated(odd, "B", f"{odd} B", odd, title=odd, url="javascript:alert(1)")
    page = show([fact(odd, "B", 0.9, evidence)], [Pattern(odd, 1, 1, 1, 1, odd, None, odd)], odd, (odd, "y"))
    assert names(page) == page.locator("#facts mark.slot-0").all_text_contents() == [odd]
    assert page.text_content("h1") == page.text_content("#patterns td") == odd
    assert page.locator("img, a").count() == 0


def test_fifty_thousand_facts_are_all_there_and_one_page_is_drawn(show):
    page = show([fact(f"Town{n}", f"Land{n}", 0.9 if n < 50_000 else 0.1) for n in range(50_010)], unlisted=[0.0])
    assert page.inner_text("#facts-pager span") == "1 to 25 of 50,000"
    assert page.locator("*").count() < 1500
    page.click("#facts-pager >> text=Next")
    assert names(page)[0] == "Town25"
    page.fill("#facts-search", "town49999")
    assert names(page) == ["Town49999"]
    assert "the best 10 of the rejected" in page.inner_text("#facts-section")
