"""Loads a spaCy pipeline and parses sentences with it."""

from __future__ import annotations

import logging
import marshal
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from prdual.errors import ModelError
from prdual.nlp.cache import cached
from prdual.nlp.models import locate
from prdual.nlp.parse import Parse

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from prdual.nlp.accelerator.standard import Columns

    Analyser = Callable[[Sequence[Doc]], Iterator[Columns]]

BATCH_CHARACTERS = 60_000
"""Text analysed at once. More takes more memory, and less takes more calls of the networks."""
SPACY_BATCH = 128
"""Sentences that spaCy's own components take at once. More fall out of the processor's cache."""
MOST_WORDS = 150_000
"""Past this vocabulary, the pipeline is loaded afresh. A memory zone would bound it too, but slows the tokenizer."""
CACHE_FORMAT = 1
LONGEST_SYMBOL_RUN = 30
"""Longer runs of symbols are blanked before parsing, since the tokenizer's time grows with their square."""

_STATISTICAL = {"tok2vec", "transformer", "tagger", "morphologizer", "parser", "ner"}
_UNUSED = {"attribute_ruler", "lemmatizer", "senter", "trainable_lemmatizer"}
"""Neither prdual nor a statistical component reads what these give."""
_CHECK = (
    "Ann Lee, who was born in Oslo on 3 May 1950, didn't sell Acme Corp. to the Bank of England for $5 million.",
    "Darüber hat  in Wien niemand gesprochen, der (wie Frau Lund) die Vereinten Nationen kannte.",
    "Why?",
)
"""The accelerator must parse these as spaCy does. Their language does not matter for that."""
_UNPARSEABLE = re.compile(rf"[^\w\s]{{{LONGEST_SYMBOL_RUN},}}|[^\S ]")


def load(model: str) -> Language:
    return _loaded(model)[0]


@cache
def _loaded(model: str) -> tuple[Language, Analyser]:
    """A copy of the pipeline that no caller shares, and what parses with it."""
    from thinc.api import NumpyOps, get_current_ops, set_current_ops

    place, callers = locate(model), get_current_ops()
    # BLIS knows few processors, and on the others NumPy's BLAS is up to three times quicker. A model keeps the backend
    # that it was built with, so the caller's can be put back.
    set_current_ops(NumpyOps(use_blis=False))
    try:
        nlp = _read(place)
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f'The spaCy pipeline "{model}" cannot be loaded: {error}') from error
    finally:
        set_current_ops(callers)
    return nlp, _accelerated(nlp) or partial(_through_spacy, nlp)


def _read(place: str) -> Language:
    import spacy

    folder = Path(place) if Path(place).is_absolute() else spacy.util.get_package_path(place)
    components = set(spacy.util.get_model_meta(folder).get("pipeline", ()))
    # Any other component, such as an entity ruler, may match on parts of speech or lemmas.
    return spacy.load(place, exclude=sorted(_UNUSED) if components <= _STATISTICAL | _UNUSED else [])


def _accelerated(nlp: Language) -> Analyser | None:
    """The accelerator, if it can stand in for this pipeline and does give the same parses."""
    from prdual.nlp.accelerator.standard import Accelerated, is_standard

    if not is_standard(nlp):
        return None
    try:
        accelerated = Accelerated(nlp)
        agrees = list(accelerated(list(map(nlp.make_doc, _CHECK)))) == list(
            _through_spacy(nlp, list(map(nlp.make_doc, _CHECK)))
        )
    except Exception:  # It reads spaCy's internals, which another release may have changed in any way.
        agrees = False
    if not agrees:
        logging.getLogger(__name__).info("The accelerator does not match spaCy here, so spaCy parses by itself.")
        return None
    # Every new word would also be tested for being a number, an address, a stop word and a dozen other things.
    vocabulary: Any = nlp.vocab
    getters = vocabulary.lex_attr_getters
    vocabulary.lex_attr_getters = {key: getters[key] for key in getters.keys() & accelerated.attributes}
    return accelerated


def parse_all(model: str, texts: Iterable[str], folder: Path | None) -> dict[str, Parse]:
    """The parse of each text, which is taken to be one sentence."""
    nlp = load(model)
    distinct = list(dict.fromkeys(texts))
    name = re.sub(r"\W+", "-", f"{nlp.lang} {nlp.meta['name']} {nlp.meta['version']} {CACHE_FORMAT} {marshal.version}")
    if Path(model).is_dir():
        # A pipeline in a folder may be trained again under the same name and version.
        stamps = sorted((str(file), file.stat().st_mtime_ns) for file in Path(model).resolve().rglob("*"))
        name += f"-{crc32(ascii(stamps).encode()):08x}"
    packed = cached(folder and folder / f"parses-{name}.sqlite", distinct, lambda new: _parse(model, new))
    return {text: _unpack(text, data, str(nlp.lang)) for text, data in zip(distinct, packed, strict=True)}


def _parse(model: str, texts: list[str]) -> list[bytes]:
    """The words are left out, so that the cache keeps no text of a document that is removed."""
    nlp, analyse = _loaded(model)
    packed: list[bytes] = []
    for batch in _batches(texts):
        docs = [nlp.make_doc(_UNPARSEABLE.sub(lambda run: " " * len(run.group()), text) or " ") for text in batch]
        try:
            packed += map(marshal.dumps, analyse(docs))
        except ValueError as error:
            raise ModelError(f'The spaCy pipeline "{model}" cannot parse: {error}') from error
    if len(nlp.vocab) > MOST_WORDS:
        _loaded.cache_clear()
    return packed


def _batches(texts: list[str]) -> Iterator[list[str]]:
    ends = accumulate(map(len, texts))
    for _, batch in groupby(texts, lambda _: next(ends) // BATCH_CHARACTERS):
        yield list(batch)


def _through_spacy(nlp: Language, docs: Sequence[Doc]) -> Iterator[Columns]:
    for doc in docs:
        for token in doc:
            token.is_sent_start = token.i == 0
    for parse in map(Parse.of, nlp.pipe(docs, batch_size=SPACY_BATCH)):
        yield parse.starts, list(map(len, parse.words)), parse.parts, parse.heads, parse.roles, parse.entities


def _unpack(text: str, data: bytes, language: str) -> Parse:
    starts, lengths, parts, heads, roles, entities = marshal.loads(data)
    words = [text[start : start + length] for start, length in zip(starts, lengths, strict=True)]
    return Parse(text, words, starts, parts, heads, roles, entities, language)
