"""What the build left out, before any filter."""

from functools import partial

from collox.candidates.patterns import expand_patterns
from collox.lists.filters import Filters
from collox.store.dataset import Dataset
from collox.text.words import counted
lazy from collox.lists.left_out import left_out_by_patterns

_NAMED = 3


def built_with(dataset: Dataset) -> Filters:
    """The limits that the build kept its candidates by."""
    if not dataset.has_text:
        return Filters()
    if dataset.kind.has_lengths:
        return Filters(min_freq=dataset.min_freq, fragments=True)
    patterns = () if "all" in dataset.about.patterns else dataset.about.patterns
    return Filters(min_freq=dataset.min_freq, pattern=patterns)


def build_notices(dataset: Dataset, filters: Filters) -> list[str]:
    """Where the filters ask for candidates that the build did not keep."""
    notices, built = [], built_with(dataset)
    floor = built.min_freq or 1
    limits = [limit for limit in (filters.min_freq, filters.max_freq) if limit is not None]
    if floor > 1 and (not dataset.size or min(limits, default=floor) < floor):
        notices.append(
            f"{dataset.name} was built with a minimum frequency of {floor}, so rarer {dataset.kind.noun}s are "
            "not in it. Build it again with a lower --min-freq to see them."
        )
    if built.pattern:
        expand = partial(expand_patterns, tags=dataset.tags())
        if not dataset.size or expand(filters.pattern) - expand(built.pattern):
            notices.append(
                f"{dataset.name} was built with the patterns '{', '.join(built.pattern)}', so "
                "others are not in it. Build it again with --patterns all to see them."
            )
        if filters.word and (left_out := _search_notice(dataset, filters, built)):
            notices.append(left_out)
    return notices


def _search_notice(dataset: Dataset, filters: Filters, built: Filters) -> str:
    # Imported on use, as a list without a search does not open the text.
    found = left_out_by_patterns(dataset, filters, built)
    if not found.pairs:
        return ""
    bound = "" if found.is_exact else "at least "
    named = ", ".join(
        f"{wording} ({pattern}, {bound}{counted(f, 'time')})"
        for wording, pattern, f in found.pairs[:_NAMED]
    )
    return (
        f"The patterns that {dataset.name} was built with left out {bound}"
        f"{counted(len(found.pairs), 'pair')} of this search"
        f"{', most often' * (len(found.pairs) > _NAMED)}: {named}. "
        "Build it again with --patterns all to see them."
    )
