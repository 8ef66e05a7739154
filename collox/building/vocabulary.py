"""From the distinct tokens that readers found to the word types that are counted."""

import re
import unicodedata
from collections import Counter
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.building.settings import Settings
from collox.text.chunk import ENTRY_FIELDS
from collox.text.languages import dictionary_of
from collox.text.lexicon import Lexicon, is_mostly_universal, ranks
from collox.text.strings import map_distinct, map_where
from collox.text.tagsets import detect_tagset, universal_tag
from collox.text.words import OPEN_CLASSES, UPOS

FUNCTION_WORDS_OF_UNTAGGED_TEXT = 100
_PRAGUE_TAG = re.compile(r"[ACDIJNPRTVXZBFSQ][^\s][-FHIMNQTXYZ][-DPSWX][-1-7X][^\s]{10,11}")
_BASE_FEATURES = ("Gender", "Degree", "Polarity")
_PRAGUE_BASE_POSITIONS = (2, 9, 10)


def build_lexicon(
    texts: pa.Array, counts: np.ndarray, settings: Settings, notes: Counter[str]
) -> tuple[Lexicon, np.ndarray]:
    """The lexicon of distinct entries with their token counts, and each one's place in it."""
    fields = _split(texts)
    _make_tags_universal(fields, counts, notes)
    form = _composed(fields["form"])
    lemma_is_missing = pc.or_(
        pc.and_(pc.equal(fields["lemma"], "_"), pc.not_equal(form, "_")),
        pc.is_in(fields["lemma"], pa.array(["", "<unknown>"])),
    )
    if missing := int(counts[lemma_is_missing.to_numpy(zero_copy_only=False)].sum()):
        hint = _advice_on_lemmas(settings.reading.language)
        notes[
            f"tokens without a lemma, for which the form stands in{hint * (missing == int(counts.sum()))}"
        ] += missing
    lemma = pc.if_else(lemma_is_missing, form, _without_sense_numbers(fields))
    lemma = map_distinct(lemma, settings.normaliser.many)
    unit = settings.counting.unit
    identity = pa.table(
        {
            "text": map_distinct(form, settings.normaliser.many) if unit == "form" else lemma,
            "pos": pc.if_else(pc.equal(fields["tag"], "_"), "", fields["tag"]),
            "features": _base_features(fields) if unit == "base" else pa.repeat("", len(form)),
        }
    )
    order, word = _sort_into_words(identity, counts)
    words = identity.take(order[np.flatnonzero(np.diff(word, prepend=-1))])
    frequency = np.bincount(word, counts[order], len(words)).astype(np.int64)
    written = pc.if_else(pc.equal(fields["written"], ""), None, fields["written"])
    morphology = {"tag": fields["fine_tag"], "feats": fields["features"]}
    entries = pa.table({"form": form, "lemma": lemma, "written": written, **morphology}).take(order)
    place = np.zeros(len(texts), np.int32)
    place[order] = np.arange(len(order))
    entries = entries.add_column(0, "word", [word])
    lexicon = Lexicon(
        _classified(words, frequency),
        entries,
        settings.reading.language,
        counts_forms=unit == "form",
    )
    return lexicon, place


def _advice_on_lemmas(language: str | None) -> str:
    if not language:
        return " (--language lemmatises plain text)"
    return (
        ""
        if dictionary_of(language)
        else f" (collox has no dictionary for '{language}': tag and parse the text to get lemmas)"
    )


def _split(texts: pa.Array) -> dict[str, pa.Array]:
    tab = pa.scalar("\t", texts.type)
    parts = pc.split_pattern(
        pc.binary_join_element_wise(texts, pa.scalar("", texts.type), tab), "\t"
    )
    return {name: pc.list_element(parts, index) for index, name in enumerate(ENTRY_FIELDS)}


def _make_tags_universal(
    fields: dict[str, pa.Array], counts: np.ndarray, notes: Counter[str]
) -> None:
    """Map the tags of a well-known tagset. Any other is kept as it is."""
    tag, fine_tag = fields["tag"], fields["fine_tag"]
    fields["fine_tag"] = fine_tag = pc.if_else(pc.equal(fine_tag, "_"), tag, fine_tag)
    fields["tag"] = tag = pc.if_else(pc.equal(tag, "_"), fine_tag, tag)
    is_foreign = pc.invert(pc.is_in(tag, pa.array([*UPOS, "_"])))
    foreign = np.flatnonzero(is_foreign)
    tally = Counter[str]()
    for name, count in zip(
        tags := fine_tag.take(foreign).to_pylist(), counts[foreign].tolist(), strict=True
    ):
        tally[name] += count
    if not (tagset := detect_tagset(tally)):
        if tally:
            notes["tokens whose tags are of no known tagset, and are kept as they are"] += (
                tally.total()
            )
        return
    words = (
        pc.if_else(pc.equal(fields["lemma"], "_"), fields["form"], fields["lemma"])
        .take(foreign)
        .to_pylist()
    )
    mapped = [universal_tag(tagset, name, word) for name, word in zip(tags, words, strict=True)]
    fields["tag"] = pc.replace_with_mask(tag, is_foreign, pa.array(mapped, tag.type).fill_null("X"))
    notes[f"tokens whose {tagset} tags were mapped to universal ones"] += tally.total()
    if unknown := int(counts[foreign][[upos is None for upos in mapped]].sum()):
        notes[f"tokens with a tag that {tagset} lacks, which became X"] += unknown


def _composed(texts: pa.Array) -> pa.Array:
    accented = pc.invert(pc.string_is_ascii(texts))
    return map_where(texts, accented, partial(unicodedata.normalize, "NFC"))


def _without_sense_numbers(fields: dict[str, pa.Array]) -> pa.Array:
    """Prague lemmas number their senses (stát-2); elsewhere a number is part of the word."""
    lemma = fields["lemma"]
    is_prague = pc.is_in(pc.binary_length(fields["fine_tag"]), pa.array([15, 16]))
    if not pc.any(is_prague).as_py():
        return lemma
    has_digit = pc.match_substring_regex(fields["form"], r"\d")
    bare = pc.replace_substring_regex(lemma, r"^(\pL+)(-\d+)?(`\w+)?$", r"\1")
    return pc.if_else(pc.and_not(is_prague, has_digit), bare, lemma)


def _base_features(fields: dict[str, pa.Array]) -> pa.Array:
    """Gender, degree and negation, from the features or else from a Prague tag."""

    def base(text: str) -> str:
        features, tag = text.split("\t")
        values = dict(item.partition("=")[::2] for item in features.split("|"))
        if features in ("_", "") and _PRAGUE_TAG.fullmatch(tag):
            return "".join(tag[position] for position in _PRAGUE_BASE_POSITIONS)
        return "|".join(f"{name}={values[name]}" for name in _BASE_FEATURES if name in values)

    tab = pa.scalar("\t", pa.large_string())
    both = pc.binary_join_element_wise(fields["features"], fields["fine_tag"], tab)
    return map_distinct(both, lambda texts: list(map(base, texts)))


def _sort_into_words(identity: pa.Table, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The entries that occur, in word order, and the word of each."""
    key = np.zeros(len(identity), np.int64)
    for column in identity.columns:
        places, distinct = ranks(column)
        key = key * distinct + places
    order = np.argsort(key, kind="stable")
    order = order[counts[order] > 0]
    return order, (np.cumsum(np.diff(key[order], prepend=-1) != 0) - 1).astype(np.int32)


def _is_in(values: pa.ChunkedArray, wanted: tuple[str, ...]) -> np.ndarray:
    return pc.is_in(values, pa.array(wanted)).to_numpy()


def _classified(words: pa.Table, frequency: np.ndarray) -> pa.Table:
    """Add which words are punctuation and which are open-class."""
    is_punctuation = _is_in(words["pos"], ("PUNCT",))
    is_open = _is_in(words["pos"], OPEN_CLASSES)
    untagged = ~_is_in(words["pos"], UPOS)
    if not is_mostly_universal(words["pos"], frequency):
        untagged[:] = True
    if untagged.any():
        is_word = pc.match_substring_regex(words["text"], r"[\pL\pN]").to_numpy()
        is_punctuation = is_punctuation | (untagged & ~is_word)
        by_frequency = np.argsort(-frequency * ~is_punctuation, kind="stable")
        is_content = ~is_punctuation
        is_content[by_frequency[:FUNCTION_WORDS_OF_UNTAGGED_TEXT]] = False
        is_open = np.where(untagged, is_content, is_open)
    for name, column in (
        ("frequency", frequency),
        ("is_punctuation", is_punctuation),
        ("is_open", is_open),
    ):
        words = words.append_column(name, pa.array(column))
    return words
