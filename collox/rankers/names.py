"""What to call a ranker, be it a measure or a model."""

from collox.lists.columns import column
from collox.measures import MEASURES
from collox.rankers.models import MODELS


def ranker_label(key: str) -> str:
    """`lda@13` is that model with 13 measures."""
    model, _, size = key.partition("@")
    if model not in MODELS:
        return column(key).label
    return (
        f"{MODELS[model].name}, {size} measure{'s' * (size != '1')}" if size else MODELS[model].name
    )


def numbered_label(key: str) -> str:
    """With the measure's number in the study, which stands for it where names do not fit."""
    number = MEASURES[key].number if key in MEASURES else None
    return f"{ranker_label(key)} [{number}]" if number else ranker_label(key)
