"""py2neo objects for walking the graph in a notebook. It needs the extra `ogm`, and nothing else imports it."""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from prdual.store.database import Database

try:
    from py2neo.ogm import Model, Property, RelatedFrom, RelatedTo, Repository
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("prdual.ogm needs py2neo: pip install py2neo", name=missing.name) from missing

__all__ = ["Context", "Document", "Entity", "Pattern", "Relation", "Sentence", "Tuple", "repository"]


class _Workspace(Protocol):
    @property
    def database(self) -> Database: ...


def repository(workspace: _Workspace) -> Any:
    """A py2neo `Repository` on a workspace's database, such as for `Tuple.match(repository).where(x="France")`."""
    connection = workspace.database.connection
    return Repository(connection.uri, auth=(connection.user, connection.password), name=connection.database)


def _only(related: Any) -> Any:
    return next(iter(related), None)


class _Node(Model):  # type: ignore[misc]
    name = Property()

    def __hash__(self) -> int:
        return hash(self.__node__.identity)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Document(_Node):
    __primarylabel__ = "PrdualDocument"

    id, source, title, url, text, metadata = (Property() for _ in range(6))
    _sentences = RelatedFrom("Sentence", "IN_DOCUMENT")
    _original = RelatedTo("Document", "COPY_OF")

    @property
    def sentences(self) -> list["Sentence"]:
        """In reading order. A copy has those of the document that stands for it."""
        return sorted((_only(self._original) or self)._sentences, key=lambda sentence: sentence.start)


class Sentence(_Node):
    __primarylabel__ = "PrdualSentence"

    text, start, end = (Property() for _ in range(3))
    _document = RelatedTo("Document", "IN_DOCUMENT")
    _tuples = RelatedFrom("Tuple", "STATED_IN")

    @property
    def document(self) -> Document:
        return cast(Document, _only(self._document))

    @property
    def tuples(self) -> list["Tuple"]:
        return _published(self._tuples, "Tuple")


class Entity(_Node):
    __primarylabel__ = "PrdualEntity"

    key = Property()
    _subject_of = RelatedFrom("Tuple", "SUBJECT")
    _object_of = RelatedFrom("Tuple", "OBJECT")

    @property
    def tuples(self) -> list["Tuple"]:
        """Those of every relation that have it in either slot."""
        return _published({*self._subject_of, *self._object_of}, "Tuple")


class Relation(_Node):
    __primarylabel__ = "PrdualRelation"
    __primarykey__ = "name"

    slots, method = (Property() for _ in range(2))

    @property
    def tuples(self) -> list["Tuple"]:
        return _published(self._members(Tuple), "Tuple")

    @property
    def patterns(self) -> list["Pattern"]:
        return _published(self._members(Pattern), "Pattern")

    def _members(self, model: Any) -> Any:
        return model.match(self.__node__.graph).where(graph=self.__node__["graph"])


class _Scored(_Node):
    score, precision, recall, support = (Property() for _ in range(4))
    _relation = RelatedTo("Relation", "OF_RELATION")

    @property
    def relation(self) -> Relation:
        return cast(Relation, _only(self._relation))


class Tuple(_Scored):
    __primarylabel__ = ("Tuple", "PrdualTuple")

    x, y, accepted, origin = (Property() for _ in range(4))
    contexts = RelatedTo("Context", "IN_CONTEXT")
    _sentences = RelatedTo("Sentence", "STATED_IN")
    _subject = RelatedTo("Entity", "SUBJECT")
    _object = RelatedTo("Entity", "OBJECT")

    @property
    def subject(self) -> Entity:
        return cast(Entity, _only(self._subject))

    @property
    def object(self) -> Entity:
        return cast(Entity, _only(self._object))

    @property
    def patterns(self) -> list["Pattern"]:
        return _published((context.pattern for context in self.contexts), "Pattern")

    @property
    def sentences(self) -> list[Sentence]:
        return sorted(self._sentences, key=lambda sentence: sentence.text)

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys(sentence.document for sentence in self.sentences))


class Pattern(_Scored):
    __primarylabel__ = ("Pattern", "PrdualPattern")

    kind, view = (Property() for _ in range(2))
    contexts = RelatedFrom("Context", "OF_PATTERN")

    @property
    def tuples(self) -> list[Tuple]:
        return _published((context.tuple for context in self.contexts), "Tuple")


class Context(_Node):
    __primarylabel__ = "PrdualContext"

    count = Property()
    _tuple = RelatedFrom("Tuple", "IN_CONTEXT")
    _pattern = RelatedTo("Pattern", "OF_PATTERN")

    @property
    def tuple(self) -> Tuple:
        return cast(Tuple, _only(self._tuple))

    @property
    def pattern(self) -> Pattern:
        return cast(Pattern, _only(self._pattern))


def _published(nodes: Iterable[Any], label: str) -> list[Any]:
    """Best first, without those of drafts and of methods that are not in force."""
    return sorted((node for node in nodes if node.__node__.has_label(label)), key=lambda node: (-node.score, node.name))
