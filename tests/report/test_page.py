import pytest

from prdual.model.listings import Facts
from prdual.model.results import Evidence, Fact, Pattern
from prdual.report import Contents, render
from prdual.report.contents import MOST_REJECTED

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
        "Bogotá", "Colombia", 0.8, stated("Bogotá", "Colombia", "Bogotá, Colombia.", url="https://example.org/", page=3)
    ),
    fact("Oslo", "Norway", 0.6, Evidence("Its capital is Oslo.", 100, (115, 119), (0, 6), (CAPITAL,), "b.txt")),
    fact("Lyon", "France", 0.1, stated("Lyon", "France", "Lyon lies in France.", LIES)),
]


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and fails the test if the page errs or asks for anything but itself."""
    page, trouble, path = browser.new_page(), [], tmp_path / "report.html"
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def show(facts, patterns=PATTERNS, name="capital", slots=("city", "country")):
        path.write_text(render(Contents(name, Facts(facts, slots, 0.5, "dual-plus"), patterns, 12, 3400)), "utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    assert trouble == []


def names(page):
    return page.locator("#facts td.name:first-child").all_text_contents()


def test_a_reader_finds_their_way(show):
    page = show(FACTS)
    assert page.inner_text("#summary").split()[:5] == ["3", "facts", "2", "newly", "extracted"]
    assert names(page) == ["Lima", "Bogotá", "Oslo"]
    assert page.locator("#facts mark").all_text_contents() == ["Peru", "Lima", "Bogotá", "Colombia", "Oslo"]
    assert page.locator("#facts mark.slot-0").all_text_contents() == ["Lima", "Bogotá", "Oslo"]
    assert page.get_attribute("#facts a", "href") == "https://example.org/"
    assert "a.txt, page 3" in page.inner_text("#facts")
    page.click("text=Show 4 more")
    assert "😀 4: Peru has Lima." in page.inner_text("#facts")
    assert "2 more not in this file" in page.inner_text("#facts")

    page.click("#facts th[data-sort=x]")
    assert names(page) == ["Bogotá", "Lima", "Oslo"]
    page.click("#facts th[data-sort=x]")
    assert names(page) == ["Oslo", "Lima", "Bogotá"]
    page.fill("#facts-search", "colombia BOGOTA")
    assert names(page) == ["Bogotá"]
    page.fill("#facts-search", "lyon")
    assert names(page) == []
    page.select_option("#show", "rejected")
    assert names(page) == ["Lyon"]


def test_the_charts_show_the_cut_and_lead_to_a_patterns_pairs(show):
    page = show(FACTS)
    cut = page.locator("#spread line.cut").bounding_box()["x"]
    sides = {
        kind: [bar.bounding_box()["x"] > cut for bar in page.locator(f"rect.{kind}").all()]
        for kind in ("accepted", "rejected")
    }
    assert sides == {"accepted": [True] * 3, "rejected": [False]}
    good, bad = (dot.bounding_box() for dot in page.locator("#plot circle").all())
    assert good["x"] > bad["x"] and good["y"] < bad["y"]
    page.click("#plot circle.banned")
    assert names(page) == ["Lyon"]
    page.click("#chosen")
    assert names(page) == ["Lima", "Bogotá", "Oslo"]
    page = show([], [])
    assert "Nothing matches" in page.inner_text("#facts")


def test_users_text_stays_text(show):
    odd = "</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}&amp;\u2028"
    evidence = stated(odd, "B", f"{odd} B", odd, title=odd, url="javascript:alert(1)")
    page = show([fact(odd, "B", 0.9, evidence)], [Pattern(odd, 1, 1, 1, 1, odd, None, odd)], odd, (odd, "y"))
    assert names(page) == page.locator("#facts mark.slot-0").all_text_contents() == [odd]
    assert page.text_content("h1") == page.text_content("#patterns td") == odd
    assert page.locator("img, a").count() == 0


def test_fifty_thousand_facts_are_all_there_and_one_page_is_drawn(show):
    page = show([fact(f"Town{n}", f"Land{n}", 0.9 if n < 50_000 else 0.1) for n in range(50_010 + MOST_REJECTED)])
    assert page.inner_text("#facts-pager span") == "1 to 25 of 50,000"
    assert page.locator("*").count() < 1500
    page.click("#facts-pager >> text=Next")
    assert names(page)[0] == "Town25"
    page.fill("#facts-search", "town49999")
    assert names(page) == ["Town49999"]
    assert f"the best {MOST_REJECTED:,} of the rejected" in page.inner_text("#facts-section")
