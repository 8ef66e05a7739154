"""What a visitor waits for, in real Chromium."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from benchmarks.timing import clicks
from collox.measures import MEASURES
from collox.store.workspace import Workspace
from tests.dashboard import Visitor, chromium, server

SORTED_BY = [
    MEASURES[key].name for key in ("pmi", "jaccard", "salience", "t_test", "mountford", "klosgen")
]


@contextmanager
def visitor() -> Iterator[Visitor]:
    with server(Workspace().folder) as (url, _), chromium() as browser:
        yield Visitor(browser, url, has_animations=True)


def candidates(user: Visitor, dataset: str, words: Sequence[str]) -> None:
    user.open(f"?data={dataset}")
    clicks(f"{dataset}: open a concordance", user, user.click_cell, range(1, 13))
    clicks(f"{dataset}: next page", user, lambda _: user.press("Next page"), range(12))
    clicks(f"{dataset}: sort", user, lambda name: user.choose("Rank by", name), SORTED_BY * 2)
    clicks(f"{dataset}: filter by word", user, lambda word: user.type("Word", word), words)


def look_up(user: Visitor, word: str) -> None:
    box = user.page.get_by_role("combobox", name="Word").first
    box.click()
    box.fill(word)
    user.page.get_by_role("option", name=re.compile(f"^(Add: )?{word}$")).first.click()


def word_profiles(user: Visitor, dataset: str, words: Sequence[str]) -> None:
    user.open(f"word?data={dataset}")
    clicks(f"{dataset}: word profile", user, lambda word: look_up(user, word), words)
    rows = user.page.locator("button.row")
    clicks(
        f"{dataset}: a profile's concordance",
        user,
        lambda row: rows.nth(row).click(),
        range(1, min(9, rows.count())),
    )
