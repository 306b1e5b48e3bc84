import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from prdual import Document, Workspace
from prdual.errors import InputError
from prdual.nlp import finder as reading
from prdual.nlp.models import locate

FIXTURE = Path(__file__).with_name("version-1.json")
TEXT = "A report\n\nWe came by train.  Vienna is the capital of Austria.\nNorway is cold. Its capital is Oslo."


def with_component(nlp, **config):
    nlp.add_pipe("prdual", config={"path": str(FIXTURE)} | config)
    return nlp


def summary(facts):
    return [(fact.x, fact.y, fact.score) for fact in facts]


def test_it_finds_what_apply_finds_in_the_docs_own_parse(monkeypatch):
    with Workspace() as workspace:
        applied = workspace.apply(FIXTURE, Document(TEXT))
    monkeypatch.setattr(reading, "parse_sentences", lambda *arguments: pytest.fail("parsed again"))
    nlp = with_component(spacy.load(locate("en_core_web_sm")))
    doc = nlp(TEXT)
    assert summary(doc._.facts) == summary(applied)
    vienna = doc._.facts[0]
    assert (vienna.relation, vienna.x_span.text, vienna.y_span.text) == ("capital", "Austria", "Vienna")
    assert vienna.evidence[0].sentence.text == "Vienna is the capital of Austria."
    assert summary(Doc(nlp.vocab).from_bytes(doc.to_bytes())._.facts) == summary(applied)
    assert [found._.facts for found in nlp.pipe(["", " \n", "Nothing here."])] == [[], [], []]


def test_a_blank_pipeline_takes_several_components_and_options():
    nlp = with_component(spacy.blank("en"))
    nlp.add_pipe("prdual", name="lenient", config={"path": str(FIXTURE), "cut": 0.1})
    facts = nlp("Graz lies in Austria. Vienna is the capital of Austria.")._.facts
    assert [fact.y_span.text for fact in facts] == ["Vienna", "Vienna", "Graz"]


def test_a_saved_pipeline_needs_neither_the_file_nor_an_import(tmp_path):
    (tmp_path / "capital.json").write_bytes(FIXTURE.read_bytes())
    with_component(spacy.blank("en"), path=str(tmp_path / "capital.json")).to_disk(tmp_path / "pipeline")
    (tmp_path / "capital.json").unlink()
    script = (
        "import spacy, sys; (fact,) = spacy.load(sys.argv[1])('Vienna is the capital of Austria.')._.facts;"
        "print(fact.x, fact.y, 'neo4j' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "pipeline"], capture_output=True, text=True)
    assert done.stdout.split() == ["Austria", "Vienna", "False"], done.stderr


@pytest.mark.parametrize(("path", "message"), [(None, "needs config"), ("none.json", "none.json: No such file")])
def test_a_missing_file_is_named(path, message):
    with pytest.raises(InputError, match=message):
        with_component(spacy.blank("en"), path=path)("Some text.")
