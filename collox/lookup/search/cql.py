"""The Corpus Query Language of CWB and Sketch Engine."""

import re
from functools import cache
from typing import Any, NamedTuple

import lark

from collox.lookup.search.cql_errors import STRING_PATTERN, explain_parse_error
from collox.lookup.search.regexes import escape_literal
from collox.lookup.search.syntax import (
    STRATEGIES,
    AllOf,
    Anchor,
    AnyOf,
    Chain,
    Choice,
    Comparison,
    Condition,
    LabelledToken,
    Not,
    Pattern,
    Query,
    QueryError,
    Reference,
    Repeat,
    Test,
)

EXAMPLE = '[lemma="take"] []{0,3} [upos="NOUN" & word!="place"]'
LABEL_EXAMPLE = 'a:[] "by" b:[] :: a.lemma = b.lemma'
ATTRIBUTES = (
    *("word", "lc", "lemma", "lemma_lc", "lempos", "lempos_lc"),
    *("pos", "upos", "tag", "feats", "deprel"),
)
_GRAMMAR = r"""
    start: [STRATEGY] choice _WITHIN? [global_condition] ";"?
    global_condition: ("::" | "&") any_of{comparison} _WITHIN?
    choice: chain ("|" chain)*
    chain: item+
    item: unit [QUANTIFIER]
    ?unit: token
        | LABEL token -> labelled_token
        | ANCHOR -> anchor
        | "(" choice ")" -> group
    token: "[" [any_of{test}] "]"
        | STRING [FLAGS] -> word
    any_of{leaf}: all_of{leaf} ("|" all_of{leaf})*
    all_of{leaf}: factor{leaf} ("&" factor{leaf})*
    ?factor{leaf}: "!" factor{leaf} -> negation
        | "(" any_of{leaf} ")"
        | leaf
    test: NAME OPERATOR STRING [FLAGS]
        | NAME OPERATOR REFERENCE -> misplaced_reference
        | REFERENCE OPERATOR (STRING FLAGS? | REFERENCE | NAME) -> misplaced_reference
    comparison: REFERENCE OPERATOR (STRING [FLAGS] | REFERENCE)
    STRATEGY.2: /\(\?\w*\)/
    QUANTIFIER: /[?*+]|\{ *([0-9]+ *(, *[0-9]*)?|, *[0-9]+) *\}/
    OPERATOR.2: /!?==?/
    ANCHOR: /<\/?s ?>/
    _WITHIN.3: /within( s\b| ?<s ?\/?>)/
    LABEL.2: /\w+ ?:(?!:)/
    REFERENCE.2: /\w+\.\w+/
    FLAGS: /%\w*/
    NAME: /\w+/
    %ignore " "
"""


class _Item(NamedTuple):
    pattern: Pattern
    source: str


@cache
def _get_parser() -> lark.Lark:
    grammar = f"{_GRAMMAR}STRING: /{STRING_PATTERN}/"
    return lark.Lark(grammar, parser="lalr", propagate_positions=True)


def parse(text: str) -> Query:
    try:
        return _QueryBuilder(text).transform(_get_parser().parse(text))
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None
    except lark.UnexpectedInput as error:
        problem, position = explain_parse_error(text, error)
        raise QueryError(problem, text, position, EXAMPLE) from None


class _QueryBuilder(lark.visitors.Transformer_NonRecursive):
    """Has a method named after each rule. Lark calls them bottom-up, from left to right."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._labels: set[str] = set()

    def start(self, children: list[Any]) -> Query:
        modifier, chains, global_condition = children
        strategy = modifier[2:-1] if modifier else STRATEGIES[0]
        if strategy not in STRATEGIES:
            problem = f"'{modifier}' is unsupported. The strategies are {', '.join(STRATEGIES)}."
            raise self._create_error(problem, modifier, '(?longest) [upos="NOUN"]+')
        items = chains[0] if len(chains) == 1 else [_Item(self.group([chains]), self._text)]
        parts, sources = zip(*_attach_anchors(items), strict=True)
        return Query(
            self._text, parts, sources, strategy=strategy, global_condition=global_condition
        )

    choice = chain = list

    def global_condition(self, children: list[Any]) -> Condition:
        return children[0]

    def group(self, children: list[Any]) -> Choice:
        return Choice(tuple(Chain(tuple(item.pattern for item in chain)) for chain in children[0]))

    @lark.v_args(meta=True)
    def item(self, meta: Any, children: list[Any]) -> _Item:
        unit, quantifier = children
        pattern = Repeat(unit, *self._parse_quantifier(quantifier)) if quantifier else unit
        return _Item(pattern, self._text[meta.start_pos : meta.end_pos])

    def labelled_token(self, children: list[Any]) -> LabelledToken:
        label = children[0].rstrip(" :")
        self._labels.add(label)
        return LabelledToken(label, children[1])

    def anchor(self, children: list[Any]) -> Anchor:
        return Anchor(children[0].replace(" ", ""))

    def token(self, children: list[Any]) -> Condition:
        return children[0] or AllOf()

    def word(self, children: list[Any]) -> Test:
        return self._create_test("word", "=", *children)

    def any_of(self, children: list[Any]) -> Condition:
        return AnyOf(tuple(children)) if len(children) > 1 else children[0]

    def all_of(self, children: list[Any]) -> Condition:
        return AllOf(tuple(children)) if len(children) > 1 else children[0]

    def negation(self, children: list[Any]) -> Condition:
        return children[0].part if isinstance(children[0], Not) else Not(children[0])

    def test(self, children: list[Any]) -> Condition:
        name, operator, value, flags = children
        self._check_attribute(name, name)
        test = self._create_test(str(name), operator, value, flags)
        return Not(test) if operator.startswith("!") else test

    def misplaced_reference(self, children: list[Any]) -> None:
        reference = next(child for child in children if child.type == "REFERENCE")
        problem = f"The reference '{reference}' is unsupported inside [ ]. Compare labels after ::."
        raise self._create_error(problem, reference, LABEL_EXAMPLE)

    def comparison(self, children: list[Any]) -> Comparison:
        reference, operator, *operand = children
        left = self._parse_reference(reference)
        is_negated = operator.startswith("!")
        if operand[0].type == "REFERENCE":
            return Comparison(left, self._parse_reference(operand[0]), is_negated)
        return Comparison(left, self._create_test(left.attribute, operator, *operand), is_negated)

    def _parse_quantifier(self, quantifier: lark.Token) -> tuple[int, int | None]:
        if quantifier in ("?", "*", "+"):
            return int(quantifier == "+"), 1 if quantifier == "?" else None
        low, comma, high = quantifier.strip("{}").replace(" ", "").partition(",")
        minimum = int(low or 0)
        maximum = int(high or low) if high or not comma else None
        if maximum is not None and maximum < max(1, minimum):
            problem = "The second number must be at least 1, and at least the first."
            raise self._create_error(problem, quantifier, "[]{0,3}")
        return minimum, maximum

    def _parse_reference(self, token: lark.Token) -> Reference:
        label, _, attribute = token.partition(".")
        if label not in self._labels:
            if label in ("match", "matchend", "target", "keyword", "_"):
                problem = f"The built-in label '{label}' is unsupported."
            else:
                problem = f"No token has the label '{label}'."
            raise self._create_error(problem, token, LABEL_EXAMPLE)
        self._check_attribute(attribute, token)
        return Reference(label, attribute)

    def _check_attribute(self, name: str, token: lark.Token) -> None:
        if name not in ATTRIBUTES:
            problem = (
                f"There is no attribute '{name}'. "
                f"Attributes other than {', '.join(ATTRIBUTES)} are unsupported."
            )
            raise self._create_error(problem, token, EXAMPLE)

    def _create_test(
        self, attribute: str, operator: str, value: lark.Token, flags: lark.Token | None
    ) -> Test:
        if flags and not re.fullmatch("%[cdl]+", flags):
            problem = f"The flag '{flags}' is unsupported. The flags are %c, %d and %l."
            raise self._create_error(problem, flags, '[word="cafe" %cd]')
        letters = flags or ""
        pattern = value[1:-1]
        if value.startswith("'"):
            pattern = pattern.replace("''", "'")
        if operator.endswith("==") or "l" in letters:
            pattern = escape_literal(re.sub(r"""\\(["'\\])""", r"\1", pattern))
        return Test(
            attribute,
            pattern,
            ignores_case="c" in letters,
            place=value.start_pos or 0,
            ignores_diacritics="d" in letters,
        )

    def _create_error(self, problem: str, token: lark.Token, example: str) -> QueryError:
        return QueryError(problem, self._text, token.start_pos or 0, example)


def _attach_anchors(items: list[_Item]) -> list[_Item]:
    """Merge `<s>` and `</s>` into a neighbouring item, so that they are not numbered as parts."""
    merged = items[:1]
    for item in items[1:]:
        previous = merged[-1]
        if isinstance(item.pattern, Anchor):
            merged[-1] = _Item(Chain((previous.pattern, item.pattern)), previous.source)
        elif isinstance(previous.pattern, Anchor):
            merged[-1] = _Item(Chain((previous.pattern, item.pattern)), item.source)
        else:
            merged.append(item)
    return merged
