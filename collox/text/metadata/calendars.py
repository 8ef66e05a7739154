"""The names of months and weekdays, in the languages that collox supports."""

from collections.abc import Set
from functools import cache

lazy from babel import Locale, localedata

from collox.text.languages import LANGUAGES

NO_MONTH = 0
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ENGLISH = {
    name[:length]: month
    for month, name in [*enumerate(_MONTHS, 1), *((NO_MONTH, name) for name in _WEEKDAYS)]
    for length in (3, 4, None)
}
_EXTRA_LOCALES = ("de_AT", "hr", "sr", "sr_Latn")


def look_up_months(words: Set[str]) -> dict[str, int]:
    """Map each calendar name among the lowercase `words` to its month, or a weekday to NO_MONTH.

    The language with the most of `words` decides. A word is omitted if several such languages
    disagree: listopad is November in Czech and October in Croatian.
    """
    if words <= _ENGLISH.keys():
        return {word: _ENGLISH[word] for word in words}
    calendars = [_ENGLISH, *_load_calendars()]
    counts = [len(calendar.keys() & words) for calendar in calendars]
    months: dict[str, set[int]] = {}
    for calendar, count in zip(calendars, counts, strict=True):
        if count == max(counts):
            for word in calendar.keys() & words:
                months.setdefault(word, set()).add(calendar[word])
    return {word: numbers.pop() for word, numbers in months.items() if len(numbers) == 1}


@cache
def _load_calendars() -> list[dict[str, int]]:
    """Return the month of each calendar name, for each language that CLDR covers."""
    calendars = []
    for code in filter(localedata.exists, (*LANGUAGES, *_EXTRA_LOCALES)):
        locale = Locale.parse(code)
        calendar: dict[str, int] = {}
        for context in "format", "stand-alone":
            for width in "wide", "abbreviated":
                for name in locale.days[context][width].values():
                    calendar.setdefault(_normalize_name(name), NO_MONTH)
                for month, name in locale.months[context][width].items():
                    calendar[_normalize_name(name)] = month
        calendars.append(calendar)
    return calendars


def _normalize_name(name: str) -> str:
    return name.lower().replace("ς", "σ").removeprefix("de ").rstrip(".")
