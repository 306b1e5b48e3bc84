from tests import toy

space = toy.space


def test_unrelated_seed_files_of_one_name_stay_apart(space, tmp_path, monkeypatch):
    monkeypatch.setattr(space, "_warm_workers", lambda model: None)

    def extract(folder, *rows, **options):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "seeds.csv").write_text("\n".join(rows))
        return space.extract(toy.documents(*toy.FACTS), tmp_path / folder / "seeds.csv", **options).ranking.relation

    assert extract("a", "city,country", "Paris,France", "Rome,Italy") == "seeds"
    space.judge("seeds", [("Lyon", "France", False)], learn=False)
    first = space.relation("seeds")
    assert extract("b", "city,country", "Toronto,Canada") == "seeds-2"
    assert space.relation("seeds") == first and ("Lyon", "France") in toy.pairs(space.facts("seeds-2"))
    assert extract("b", "city,country", "Lyon,France") == "seeds-2"
    assert extract("moved", "city,country", "Paris,France", "Lima,Peru") == "seeds"
    assert extract("moved", "port,land", "Toronto,Canada") == "seeds-3"
    assert extract("c", "city,country", "Ottawa,Canada", name="seeds") == "seeds"
