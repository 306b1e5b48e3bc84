import subprocess
import sys

from prdual import Document, ogm
from tests import toy

learned, space = toy.learned, toy.space


def test_walking_from_a_tuple(learned, cypher):
    learned.ingest(Document("Lima is the capital of Peru.", "z copy"))
    learned.learn("capital", method="half")
    cypher("CREATE (:Tuple {x: 'Lima'})")
    repository = ogm.repository(learned)
    (lima,) = ogm.Tuple.match(repository).where(x="Lima")
    assert (lima.y, lima.score, lima.subject.name, lima.object.key) == ("Peru", 0.25, "Lima", "peru")
    assert [pattern.name for pattern in lima.patterns] == ["#city is the capital of #country", "#city … of #country"]
    assert [fact.x for fact in lima.patterns[0].tuples] == ["Paris", "Rome", "Lima", "Ottawa"]
    assert [context.count for context in lima.contexts] == [1, 1]
    (sentence,), (document,) = lima.sentences, lima.documents
    assert sentence.tuples == lima.subject.tuples == [lima]
    assert document.text[sentence.start : sentence.end] == sentence.text
    assert document.sentences == ogm.Document.match(repository).where(id="z copy").first().sentences == [sentence]
    relation = repository.get(ogm.Relation, "capital")
    assert (lima.relation, len(relation.tuples), len(relation.patterns)) == (relation, 6, 4)
    repository.graph.service.connector.close()


def test_without_the_extra_the_error_names_it():
    script = "import sys; sys.modules['py2neo'] = None; import prdual.api; import prdual.ogm"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install py2neo" in done.stderr
