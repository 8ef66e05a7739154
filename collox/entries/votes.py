"""An editor's ticks, which are votes like any other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collox.candidates.typical import commonest, mixed
from collox.entries.dictionary import Collocation
from collox.entries.slots import key_of
from collox.labels.matching import standing_votes
from collox.labels.populations import Population
from collox.lists.filters import Filters
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.store.labels import LabelStore
from collox.store.votes import (
    ANY_ORDER,
    CATEGORIES,
    SKIPPED,
    WITHDRAWN,
    Entry,
    GoldList,
    Vote,
    joined,
    judge_key,
    vote_of,
)
from collox.text.function_words import ARTICLES
from collox.text.relations import relation_of

TICK, REJECTION, QUEUE = "1", "0", "entry"


@dataclass(frozen=True)
class Votes:
    """A list's standing votes, under the keys of collocations."""

    gold: GoldList
    by_key: dict[str, list[Vote]]

    def on(self, key: str) -> list[Vote]:
        """Each judge's last."""
        votes = sorted(self.by_key.get(key, ()), key=lambda vote: vote.time)
        return list({judge_key(vote.judge): vote for vote in votes}.values())

    def verdict(self, key: str) -> bool | None:
        positive = [vote.label in self.gold.positive for vote in self.on(key)]
        return sum(positive) >= self.gold.needed(len(positive)) if positive else None

    def own(self, key: str, judge: str) -> Vote | None:
        return next(
            (vote for vote in self.on(key) if judge_key(vote.judge) == judge_key(judge)), None
        )

    def is_ticked(self, key: str, judge: str) -> bool:
        own = self.own(key, judge)
        return own.label in self.gold.positive if own else bool(self.verdict(key))


@kept(4)
def votes_of(store: LabelStore, gold: GoldList, corpus: Corpus) -> Votes:
    standing = standing_votes(store.history(gold), gold)
    standing = standing[standing["label"] != SKIPPED]
    standing = standing.assign(words=corpus.about.normaliser.many(standing["words"].tolist()))
    by_key: dict[str, list[Vote]] = {}
    for row in standing.to_numpy().tolist():
        for key in _keys((vote := vote_of(row)).entry, corpus):
            by_key.setdefault(key, []).append(vote)
    return Votes(gold, by_key)


def votes_in(store: LabelStore, name: str, corpus: Corpus) -> Votes:
    """A list that its first vote has yet to make has none."""
    gold = store.lists().get(name)
    return votes_of(store, gold, corpus) if gold else Votes(GoldList.for_annotation(name), {})


def _keys(entry: Entry, corpus: Corpus) -> set[str]:
    words = entry.members
    if len(words) == 2 and entry.relation and entry.head:
        relation = relation_of(entry.relation)
        is_turned = (entry.head == "2") != relation.has_head_last
        return {key_of(words[:: -1 if is_turned else 1], relation.from_head)}
    keys = {key_of(words), key_of(without_articles(words, corpus))}
    return keys | {key_of(words[::-1])} if entry.word_order == ANY_ORDER else keys


def without_articles(words: Sequence[str], corpus: Corpus) -> list[str]:
    articles = (
        ARTICLES.get(corpus.text.lexicon.language or "", "").split() if corpus.about.tokens else []
    )
    return [word for word in words if word not in articles] or list(words)


def dispute(votes: Sequence[tuple[str, str]], gold: GoldList) -> str:
    """From each judge with their label."""
    names = CATEGORIES if gold.is_annotated else {}
    said = (f"{judge}: {names.get(label, label).lower()}" for judge, label in sorted(set(votes)))
    return "; ".join(said) if len({label for _, label in votes}) > 1 else ""


def vote(
    store: LabelStore, name: str, judge: str, corpus: Corpus, collocation: Collocation, label: str
) -> None:
    """The label replaces all of this judge's on the collocation. WITHDRAWN takes them back."""
    earlier = votes_in(store, name, corpus).by_key.get(collocation.key, [])
    entries = [old.entry for old in earlier if judge_key(old.judge) == judge_key(judge)]
    entries += [_entry(corpus, collocation)] * (label != WITHDRAWN)
    population = Population.of(Dataset(corpus), Filters()).to_json()
    votes = [Vote(entry, judge, label, QUEUE, population) for entry in dict.fromkeys(entries)]
    store.add(name, votes)


def tick(
    store: LabelStore, name: str, judge: str, corpus: Corpus, collocation: Collocation, is_on: bool
) -> None:
    """Taking a tick away rejects nothing, unless other judges' ticks would bring it back."""
    votes = votes_in(store, name, corpus)
    others = [one for one in votes.on(collocation.key) if judge_key(one.judge) != judge_key(judge)]
    is_accepted = Votes(votes.gold, {collocation.key: others}).verdict(collocation.key)
    if is_on != votes.is_ticked(collocation.key, judge):
        vote(
            store,
            name,
            judge,
            corpus,
            collocation,
            TICK if is_on else REJECTION if is_accepted else WITHDRAWN,
        )


def _entry(corpus: Corpus, collocation: Collocation) -> Entry:
    """Its commonest plain use, as the candidate that has it would be judged."""
    text, positions = corpus.text, np.asarray(collocation.positions)
    head, relation = positions + text.tokens.head[positions], text.tokens.relation[positions]
    in_order = np.asarray((np.diff(positions, axis=0) > 0).all(0))
    usual = commonest(
        np.array([0, collocation.f]),
        mixed(np.vstack([text.words_at(positions), relation * (head == positions[::-1])])),
        in_order,
    )[0]
    words, unit = (
        text.lexicon.words.take(text.words_at(positions[:, usual])).to_pydict(),
        corpus.about.counting.unit,
    )
    plain = Entry(joined(words["text"]), joined(words["pos"]), unit=unit)
    for dependant in range(2) if len(positions) == 2 else ():
        if head[dependant, usual] == positions[1 - dependant, usual]:
            linked = plain._replace(
                relation=text.relations[relation[dependant, usual]], head=str(2 - dependant)
            )
            if collocation.key in _keys(linked, corpus):
                return linked
    return (
        plain
        if collocation.key in _keys(plain, corpus)
        else Entry(joined(collocation.key.split(" ")), unit=unit)
    )
