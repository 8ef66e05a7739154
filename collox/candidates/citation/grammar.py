"""What choosing a citation form needs to know of each entry and each relation."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.text.tokens import Text


class Tag(IntEnum):
    OTHER = 0
    NOUN = 1
    NAME = 2
    VERB = 3
    ADJECTIVE = 4
    ADVERB = 5
    AUXILIARY = 6
    PREPOSITION = 7
    LINKER = 8
    ARTICLE = 9
    DETERMINER = 10
    PRONOUN = 11
    NUMBER = 12
    PUNCTUATION = 13


class Role(IntEnum):
    OTHER = 0
    SUBJECT = 1
    OBJECT = 2
    PASSIVE_SUBJECT = 3
    CLAUSE = 4
    """A verb that hangs on a noun: "the efforts made"."""
    MODIFIER = 5
    APPOSITION = 6
    CASE = 7
    PARTICLE = 8
    REFLEXIVE = 9
    CONJUNCT = 10
    PASSIVE_REFLEXIVE = 11
    COORDINATOR = 12
    COPULA = 13
    AUXILIARY = 14
    FIXED = 15
    """A later word of a compound preposition."""
    EXPLETIVE = 16
    SUBORDINATOR = 17


class Special(IntEnum):
    """Small words and marks that their tags do not tell apart."""

    NONE = 0
    HYPHEN = 1
    STOP = 2
    COMMA = 3
    POSSESSIVE = 4
    RELATIVE = 5
    DUMMY = 6
    """The subject of an impersonal verb."""
    PLACEHOLDER = 7
    """Some corpora have one in place of each number."""


class Added(IntEnum):
    """The words that a citation form may need beside a member, in their order before it."""

    MARKER = 0
    """A preposition, conjunction or auxiliary, or a comma in a list."""
    DETERMINER = 1
    GAP = 2
    """A number or, after a preposition, a modifier: "um … Prozent", "for the … time"."""
    CLITIC = 3
    """A verb's particle, reflexive pronoun or dummy subject."""
    LEAD = 4
    """The start of a run that is copied up to the member: the rest of a hyphenated word or of a
    name, or the opening of a relative clause."""


_TAGS = {
    **{
        "NOUN": Tag.NOUN,
        "PROPN": Tag.NAME,
        "VERB": Tag.VERB,
        "ADJ": Tag.ADJECTIVE,
        "ADV": Tag.ADVERB,
    },
    **{"AUX": Tag.AUXILIARY, "ADP": Tag.PREPOSITION, "DET": Tag.DETERMINER, "PRON": Tag.PRONOUN},
    **{"NUM": Tag.NUMBER, "PUNCT": Tag.PUNCTUATION},
    **dict.fromkeys(("PART", "CCONJ", "SCONJ"), Tag.LINKER),
}
_ROLES = {
    **dict.fromkeys(("nsubj", "csubj", "sb"), Role.SUBJECT),
    **dict.fromkeys(("obj", "dobj", "oa"), Role.OBJECT),
    **dict.fromkeys(("nsubjpass", "nsubj:pass"), Role.PASSIVE_SUBJECT),
    **dict.fromkeys(("acl", "relcl"), Role.CLAUSE),
    **dict.fromkeys(("amod", "compound", "det", "nk", "atr"), Role.MODIFIER),
    **dict.fromkeys(("flat", "appos"), Role.APPOSITION),
    **dict.fromkeys(("case", "nummod:gov", "det:numgov"), Role.CASE),
    **dict.fromkeys(("prt", "compound:prt", "svp"), Role.PARTICLE),
    "expl:pv": Role.REFLEXIVE,
    "expl:pass": Role.PASSIVE_REFLEXIVE,
    "conj": Role.CONJUNCT,
    "cc": Role.COORDINATOR,
    "mark": Role.SUBORDINATOR,
    "cop": Role.COPULA,
    **dict.fromkeys(("aux", "auxpass"), Role.AUXILIARY),
    **dict.fromkeys(("fixed", "mwe"), Role.FIXED),
    "expl": Role.EXPLETIVE,
}
_MARKS = {Special.HYPHEN: "- ‐ /", Special.STOP: ".", Special.COMMA: ",", Special.PLACEHOLDER: "#"}
_SPECIAL_WORDS: dict[str | None, dict[Special, str]] = {
    "en": {
        Special.POSSESSIVE: "'s ’s ' ’",
        Special.RELATIVE: "who which that",
        Special.DUMMY: "there",
    },
    "de": {Special.DUMMY: "es"},
    "fr": {Special.RELATIVE: "qui"},
}
_PRAGUE = {
    "Gender": (2, {"M": "Masc", "I": "Masc", "F": "Fem", "N": "Neut"}),
    "Animacy": (2, {"M": "Anim", "I": "Inan"}),
    "Number": (3, {"S": "Sing", "P": "Plur"}),
    "Case": (
        4,
        dict(zip("1234567", ("Nom", "Gen", "Dat", "Acc", "Voc", "Loc", "Ins"), strict=True)),
    ),
    "Degree": (9, {"1": "Pos", "2": "Cmp", "3": "Sup"}),
    "Polarity": (10, {"N": "Neg"}),
}
Features = dict[str, str]


@dataclass(frozen=True)
class Grammar:
    """An array has a value for each entry."""

    language: str | None
    tag: np.ndarray
    special: np.ndarray
    is_base: np.ndarray
    """Whether it is written as its lemma is."""
    is_capitalised: np.ndarray
    is_ever_small: np.ndarray
    """Whether the corpus also has this form in small letters."""
    is_shouted: np.ndarray
    """Whether it is an ordinary word in capitals, as in a heading."""
    is_wordless: np.ndarray
    """Whether it is a mark, a number or a label such as "a)"."""
    is_plural: np.ndarray
    is_nominative: np.ndarray
    is_oblique: np.ndarray
    """Whether it is known to be in another case than the nominative."""
    is_negated: np.ndarray
    is_finite: np.ndarray
    is_participle: np.ndarray
    is_gerund: np.ndarray
    small_form: np.ndarray
    """A number for its form in small letters."""
    features_of: np.ndarray
    features: list[Features]
    role: np.ndarray
    """For each relation."""

    @classmethod
    def of(cls, text: Text) -> Grammar:
        lexicon, entries = text.lexicon, text.lexicon.entries
        tag = np.array([_TAGS.get(name, Tag.OTHER) for name in lexicon.tags], np.int8)[
            lexicon.tag_of
        ]
        tag[lexicon.is_article], tag[lexicon.is_punctuation] = Tag.ARTICLE, Tag.PUNCTUATION
        tag = tag[lexicon.word_of]
        small = pc.utf8_lower(entries["form"]).combine_chunks()
        is_base = pc.equal(small, pc.utf8_lower(entries["lemma"])).to_numpy()
        features_of, features = _morphology(entries)

        def has(name: str, *values: str) -> np.ndarray:
            return np.array(
                [one.get(name) in values if values else name in one for one in features]
            )[features_of]

        def matches(pattern: str) -> np.ndarray:
            return pc.match_substring_regex(entries["form"], pattern).to_numpy()

        special = np.zeros(len(entries), np.int8)
        special[np.array(["Rel" in one.get("PronType", "") for one in features])[features_of]] = (
            Special.RELATIVE
        )
        for kind, words in (_MARKS | _SPECIAL_WORDS.get(lexicon.language, {})).items():
            special[np.asarray(pc.is_in(small, pa.array(words.split())))] = kind
        small_form, is_capitalised = (
            small.dictionary_encode().indices.to_numpy(),
            matches(r"^\p{Lu}"),
        )
        is_ever_small = np.bincount(small_form, ~is_capitalised)[small_form] > 0
        return cls(
            lexicon.language,
            tag,
            special,
            is_base,
            is_capitalised,
            is_ever_small,
            is_ever_small & matches(r"^\p{Lu}{3,}$"),
            matches(r"^\PL*$|\)$"),
            has("Number", "Plur") | (~has("Number") & ~has("Case") & (tag == Tag.NOUN) & ~is_base),
            has("Case", "Nom"),
            (has("Case") & ~has("Case", "Nom"))
            # German taggers often leave the case out.
            | ((lexicon.language == "de") & ~has("Case") & (tag == Tag.NOUN) & ~is_base),
            has("Polarity", "Neg"),
            has("VerbForm", "Fin", "Inf") | has("Voice", "Act"),
            has("VerbForm", "Part") | has("Voice"),
            np.asarray(pc.ends_with(small, "ing")) & ~is_base,
            small_form,
            features_of,
            features,
            np.array([_role(name.lower()) for name in text.relations], np.int8),
        )


class Scanned(NamedTuple):
    """A text with its grammar, as compiled loops take it."""

    entry: np.ndarray
    head: np.ndarray
    relation: np.ndarray
    flags: np.ndarray
    tag: np.ndarray
    special: np.ndarray
    role: np.ndarray
    traits: np.ndarray
    """For each entry, a record of its `word`, its `small_form` and all that Grammar says it is."""

    @classmethod
    def of(cls, text: Text) -> Scanned:
        grammar = text.derived(Grammar.of)
        columns = {"word": text.lexicon.word_of, "small_form": grammar.small_form}
        columns |= {name: values for name, values in vars(grammar).items() if name[:3] == "is_"}
        fields = np.dtype([(name, values.dtype) for name, values in columns.items()], align=True)
        traits = np.asarray(np.rec.fromarrays(columns.values(), fields))
        return cls(*text.tokens, grammar.tag, grammar.special, grammar.role, traits)


def _role(relation: str) -> Role:
    return _ROLES.get(relation) or _ROLES.get(relation.partition(":")[0], Role.OTHER)


def _morphology(entries: pa.Table) -> tuple[np.ndarray, list[Features]]:
    if "feats" not in entries.column_names:
        return np.zeros(len(entries), np.int32), [{}]
    feats = entries["feats"]
    distinct = (
        pc.if_else(pc.equal(feats, "_"), entries["tag"], feats).combine_chunks().dictionary_encode()
    )
    return distinct.indices.to_numpy(), list(map(_features, distinct.dictionary.to_pylist()))


def _features(text: str) -> Features:
    if "=" in text:
        return dict(item.partition("=")[::2] for item in text.split("|"))
    if len(text) in (15, 16):
        return {
            name: values[text[at]] for name, (at, values) in _PRAGUE.items() if text[at] in values
        }
    return {}
