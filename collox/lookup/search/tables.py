"""A search's results as the command and the API give them."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
lazy import pandas as pd

from collox.errors import ColloxError, UnknownNameError
from collox.export.tables import from_frame
from collox.lookup.search.results import Search, tally
from collox.runtime.parallel import spans
lazy from collox.lookup.distribution import distribution
lazy from collox.lookup.search.collocates import match_profile

ORDERS = {
    "text": "Text order",
    "left": "Left context",
    "right": "Right context",
    "random": "Random order",
}
_HIT_COLUMNS = ["document", "left", "match", "right"]


def result_table(
    found: Search,
    top: int | None = None,
    order: str = "text",
    count_by: str | None = None,
    part: int | None = None,
    window: tuple[int, int] | None = None,
    by: str = "log_dice",
    min_freq: int = 3,
    over: str | None = None,
) -> Iterable[pa.Table]:
    if sum(choice is not None for choice in (count_by or part, window, over)) > 1:
        raise ColloxError(
            "Choose one of a frequency list, collocates in a window, and a distribution."
        )
    if count_by or part is not None:
        return tally(found, count_by or "form", part).batches(top)
    # Imported on use, as a concordance does without pandas.
    if window:
        return [collocate_table(match_profile(found, *window).table(by, min_freq, top))]
    if over:
        return [from_frame(distribution(found.concordance, over, found.where).rows[:top])]
    if order not in ORDERS:
        raise UnknownNameError("order", order, ORDERS)
    return _hits(found, ORDERS[order], top)


def collocate_table(profile: pd.DataFrame) -> pa.Table:
    return from_frame(
        profile.drop(columns=["relation", "form", "expression", "expression_share", "citation"])
    )


def _hits(found: Search, order: str, top: int | None) -> Iterator[pa.Table]:
    rows = found.concordance.order(order)[:top]
    for span in spans(len(rows), 20_000) or [(0, 0)]:
        lines = found.concordance.bare_table(rows[slice(*span)])
        yield lines.rename_columns(_HIT_COLUMNS)
