"""The page in Chromium. One test takes the default method; the others take the toy, whose scores are known."""

from playwright.sync_api import expect

from prdual import Document
from tests import atlas, test_columns, toy

expect.set_options(timeout=60_000)

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.getElementById("drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def asked(tab):
    tab.wait_for_selector("#question .cells")
    return tuple(tab.locator("#question .cells mark").all_text_contents())


def go(tab, name):
    tab.locator(".tabs").get_by_text(name).click()


def first_cells(tab):
    return tab.locator("#facts td.name:first-child")


def row(tab, text):
    return tab.locator("tbody tr", has_text=text)


def fits(tab):
    return tab.evaluate("[...document.querySelectorAll('html, .scroll')].every((e) => e.scrollWidth <= e.clientWidth)")


def judged(workspace, name="capital"):
    return {(each.x, each.y): each.verdict for each in workspace.judgments(name) if each.origin == "judged"}


def test_from_a_folder_to_a_checked_table(workspace, serve, visit, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    for number, text in enumerate(atlas.TEXTS):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    (folder / "scan.pdf").write_bytes(bytes(range(256)))
    tab = visit(serve().single_use_url())
    tab.fill("#path", str(tmp_path / "missing"))
    press(tab, "Enter")
    expect(tab.locator("#outcome")).to_contain_text("no such file or folder")
    assert "ticket" not in tab.url
    tab.fill("#path", str(folder))
    press(tab, "Enter")
    expect(tab.locator("#outcome")).to_contain_text(f"{len(atlas.TEXTS)} documents added")
    expect(tab.locator("#outcome .reasons")).to_contain_text("scan.pdf")

    tab.click("text=Next: start a relation")
    tab.fill("#sentence", "#city is the capital of country")
    tab.click(".word:text-is('country')")
    tab.click("text=Find rows")
    rows = []
    for key in "ynsn":
        rows.append(asked(tab))
        press(tab, key)
    press(tab, "u")
    assert asked(tab) == rows[3] and len(set(rows)) == 4
    assert rows[0][::-1] in atlas.SEEDS + atlas.OTHERS
    press(tab, "d")
    expect(tab.locator("dialog .here")).to_contain_text(rows[3][0])
    press(tab, "y", "Escape", "?")
    expect(tab.locator("dialog .parts li").first).to_be_visible()
    press(tab, "Escape")

    with tab.expect_download() as download:
        tab.click("text=CSV")
    table = download.value.path().read_text(encoding="utf-8")
    assert ",".join(rows[0]) in table and ",".join(rows[1]) not in table
    assert judged(workspace, "city-country") == {rows[0]: True, rows[1]: False}
    expect(tab.locator("#facts-trend polyline")).to_be_attached()


def test_a_relation_from_marked_names_in_a_narrow_window(space, serve, visit):
    tab = visit(serve().url)
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.fill("#query", "Rome")
    press(tab, "Enter")
    tab.locator(".picker").focus()
    press(tab, "ArrowRight", "1")
    tab.locator(".picker").evaluate("(p) => getSelection().setBaseAndExtent(p.lastChild, 20, p.lastChild, 22)")
    tab.click("text=is the second name")
    assert tab.locator("#seeds mark").all_text_contents() == ["Rome", "Italy"] and fits(tab)
    tab.click("text=Find rows")
    expect(tab.locator(".error")).to_contain_text("both columns")
    tab.fill("#column-0", "city")
    tab.fill("#column-1", "land")
    press(tab, "Enter")
    assert asked(tab) == ("Lima", "Peru")
    assert toy.pairs(space.judgments("city-land")) == [("Rome", "Italy")] and fits(tab)
    for name, ready in [("Patterns", "td.pattern"), ("Your answers", "#answers td"), ("Facts", "td.name")]:
        go(tab, name)
        tab.wait_for_selector(ready)
        assert fits(tab)


def test_no_answer_is_lost_to_a_reload_a_second_tab_a_command_or_a_restart(learned, serve, visit):
    page = serve()
    tab = visit(page.url)
    first = asked(tab)
    press(tab, "y")
    tab.reload()
    second = asked(tab)
    assert second != first

    other = visit(tab.url)
    go(other, "Your answers")
    expect(row(other, first[0])).to_contain_text("yes")
    learned.judge("capital", [("Lyon", "France", False)], learn=False)
    expect(row(other, "Lyon")).to_contain_text("no")

    page.stop()
    press(tab, "n")
    expect(tab.locator("#trouble")).to_contain_text("keeps 1 answer")
    restarted = serve(page.port)
    expect(tab.locator("#trouble")).to_contain_text("Open that link")
    other.goto(restarted.url)
    expect(tab.locator("#trouble")).to_be_hidden()
    go(tab, "Your answers")
    expect(row(tab, second[0])).to_contain_text("no")
    tab.wait_for_function("() => Object.keys(localStorage).length === 1")
    restarted.stop()
    assert judged(learned) == {first: True, second: False, ("Lyon", "France"): False}


def test_corrections_from_the_keyboard(learned, serve, visit):
    learned.ingest(toy.documents("Spain is the capital of Madrid.", "Roma is the capital of Italy."))
    tab = visit(serve().url)
    assert asked(tab) == ("Lima", "Peru")
    press(tab, "ArrowLeft", "Shift+ArrowLeft", "2")
    assert asked(tab) == ("Lima", "of Peru")
    press(tab, "y")
    assert asked(tab) == ("Ottawa", "Canada")
    press(tab, "e")
    tab.locator("dialog input").first.fill("Canada")
    press(tab, "Enter")
    expect(tab.locator("#refusals")).to_contain_text("one name twice")
    tab.click("#refusals button")
    expect(tab.locator("#refusals")).to_be_empty()
    assert asked(tab) == ("Roma", "Italy")
    press(tab, "m", "Tab", *"Rome", "Enter")
    expect(tab.locator("#question .cells mark")).to_have_text(["Rome", "Italy"])
    press(tab, "s")
    while asked(tab) != ("Spain", "Madrid"):
        press(tab, "s")
    press(tab, "w", "y", "u", "w", "y")
    go(tab, "Facts")
    tab.select_option("#facts-view", "checked")
    expect(first_cells(tab)).to_have_text(["Lima", "Madrid", "Paris", "Rome"])
    made = [(each.kind, max(each.new)) for each in learned.judgments("capital").corrections]
    assert made == [("row", "of Peru"), ("merge", "Rome"), ("row", "Spain")]


def test_facts_the_cut_patterns_and_new_documents(learned, serve, visit):
    tab = visit(serve().url)
    go(tab, "Facts")
    expect(first_cells(tab)).to_have_text(["Lima", "Ottawa", "Paris", "Rome"])
    tab.fill("#cut", "0.9")
    expect(tab.locator("#crossing")).to_contain_text("2 rows would go out")
    expect(first_cells(tab)).to_have_text(["Lima", "Ottawa"])
    tab.click("text=Use this cut")
    expect(first_cells(tab)).to_have_text(["Paris", "Rome"])
    tab.click("text=Let prdual choose the cut")
    expect(first_cells(tab)).to_have_count(4)

    tab.click("#places >> text=Documents")
    tab.wait_for_selector("#documents li")
    tab.evaluate(DROP, ["more.txt", "Oslo is the capital of Norway."])
    expect(tab.locator("#outcome")).to_contain_text("1 new fact")
    tab.click("#outcome a")
    expect(first_cells(tab)).to_have_text(["Oslo"])
    row(tab, "Oslo").get_by_role("button", name="No", exact=True).click()
    expect(first_cells(tab)).to_have_count(0)

    go(tab, "Patterns")
    row(tab, "#city lies in #country").get_by_text("Approve").click()
    expect(row(tab, "#city lies in #country")).to_contain_text("approved")
    tab.click("text=#city lies in #country")
    expect(first_cells(tab)).to_have_text(["Lyon", "Toronto"])
    assert learned.pattern_verdicts("capital") == {"#city lies in #country": True}

    tab.click("#places >> text=Documents")
    assert (learned.path / "dropped/more.txt").exists()
    tab.get_by_label("Remove more.txt").click()
    tab.click("dialog .primary")
    expect(tab.locator("#outcome")).to_contain_text("1 document removed")
    assert not (learned.path / "dropped/more.txt").exists()


def test_a_relation_with_four_slots(workspace, serve, visit):
    workspace.ingest(test_columns.documents(test_columns.TEXTS))
    workspace.learn("deal", test_columns.DEALS[:4], slots=test_columns.SLOTS)
    tab = visit(serve().url)
    go(tab, "Facts")
    tab.select_option("#facts-view", "all")
    early = row(tab, "Quarry HoldingsRedfern Glass1998")
    expect(early.locator("td.name")).to_have_text(list(test_columns.EARLY))
    assert early.locator("mark.slot-3").first.text_content() == "1998" and fits(tab)
    early.get_by_text("Why").click()
    expect(tab.locator("dialog .parts li").first).to_be_visible()
    press(tab, "Escape")
    early.get_by_role("button", name="No", exact=True).click()
    expect(early.locator(".badge")).to_have_text("judged no")
    assert [each.cells for each in workspace.judgments("deal") if not each.verdict] == [test_columns.EARLY]
    assert tab.locator(".badge.judged-no").count() == 1


def test_users_text_stays_text(space, serve, visit):
    odd = '<img/src=x/onerror=alert(1)>&amp;#"😀'
    space.ingest(Document(f"{odd} is the capital of Chad.", odd, odd, "javascript:alert(1)"))
    space.learn(odd, [*toy.SEEDS, ("Lima", "Peru"), ("Ottawa", "Canada")], slots=(odd, "land"))
    tab = visit(serve().url)
    assert asked(tab) == (odd, "Chad") and tab.text_content("h1") == odd
    press(tab, "d")
    expect(tab.locator("dialog .here mark")).to_have_text([odd, "Chad"])
    assert tab.locator("main img, dialog img, dialog a").count() == 0
    press(tab, "Escape", "y")
    go(tab, "Facts")
    expect(row(tab, "Chad").locator(".badge")).to_have_text("judged yes")
    assert tab.locator("main img").count() == 0 and judged(space, odd) == {(odd, "Chad"): True}
