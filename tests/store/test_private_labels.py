"""No statement may reach a node of the user's by an edge whose type prdual also uses."""

import re
from pathlib import Path

import pytest

from prdual.store.labels import PUBLIC_LABELS

CYPHER = Path(__file__).parents[2] / "cypher"
STATEMENTS = {
    path.relative_to(CYPHER).as_posix(): path.read_text(encoding="utf-8") for path in CYPHER.rglob("*.cypher")
}
NODE = r"\((?P<name>\w*)(?P<labels>:[^{}]*?)?(?: ?\{[^{}]*\})?\)"
IN_PATTERN = re.compile(rf"(?:(?<=MATCH )|(?<=MERGE )|(?<=CREATE )|(?<=[]-]-)|(?<=->)|(?=\([^()]*\)<?-[-[])){NODE}")


def in_scope(code):
    """Without the subquery expressions that have ended, and so without their variables."""
    return re.sub(r"(EXISTS|COUNT|COLLECT) \{([^{}]|\{[^{}]*\})*\}", "", code)


def loose_nodes(statement):
    """A node must have a private label, be bound before, be found by its id, or be on a line marked `// any node`."""
    loose, before = [], ""
    for line in statement.splitlines():
        code, _, comment = line.partition("//")
        for node in IN_PATTERN.finditer(code) if comment.strip() != "any node" else ():
            name, earlier = node["name"], in_scope(before + code[: node.start()])
            bound = name and re.search(rf"\({name}[:) ]|\bAS {name}\b|\({name}, |\b{name} IN ", earlier)
            if not ("Prdual" in (node["labels"] or "") or bound or f"elementId({name}) = " in code):
                loose.append(node[0])
        before += code + "\n"
    return loose


@pytest.mark.parametrize(
    ("statement", "loose"),
    [
        ("MATCH (t:PrdualTuple)-[:IN_CONTEXT]->(c) DETACH DELETE c", ["(c)"]),
        ("MATCH (d:Document {id: 1}) RETURN COUNT { ()-[:COPY_OF]->(d) }", ["(d:Document {id: 1})", "()"]),
        ("MATCH (t) WHERE elementId(t) = $id RETURN [(t)-->(e:PrdualEntity) | count(e)]", []),
    ],
)
def test_the_audit_finds_loose_nodes(statement, loose):
    assert loose_nodes(statement) == loose


def test_every_node_has_a_private_label():
    assert len(STATEMENTS) > 100
    assert {name: found for name, text in STATEMENTS.items() if (found := loose_nodes(text))} == {}


def test_a_public_label_is_written_just_before_its_private_one():
    """That is where the store looks for it, to leave it out."""
    alone = re.compile(rf":({'|'.join(PUBLIC_LABELS)})\b(?!:Prdual\1)")
    assert {name for name, text in STATEMENTS.items() if alone.search(text)} == {"learn/withdraw.cypher"}
