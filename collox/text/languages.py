"""The languages whose plain text can be lemmatised, by their codes."""

lazy import langcodes

from collox.errors import ColloxError

_NAMES = """sq Albanian, grc Ancient Greek, ar Arabic, hy Armenian, ast Asturian, bg Bulgarian,
ca Catalan, cs Czech, da Danish, nl Dutch, en English, eo Esperanto, et Estonian, fi Finnish,
fr French, gl Galician, ka Georgian, de German, el Greek, he Hebrew, hi Hindi, hu Hungarian,
is Icelandic, id Indonesian, ga Irish, it Italian, la Latin, lv Latvian, lt Lithuanian,
lb Luxembourgish, mk Macedonian, ms Malay, ml Malayalam, gv Manx, enm Middle English,
se Northern Sami, nb Norwegian Bokmål, nn Norwegian Nynorsk, fa Persian, pl Polish,
pt Portuguese, ro Romanian, ru Russian, gd Scottish Gaelic, hbs Serbo-Croatian, sk Slovak,
sl Slovene, es Spanish, sw Swahili, sv Swedish, tl Tagalog, tr Turkish, uk Ukrainian, cy Welsh"""

LANGUAGES = dict(item.split(maxsplit=1) for item in _NAMES.split(","))
_ONE_DICTIONARY = {
    "hr": "hbs",
    "sr": "hbs",
    "bs": "hbs",
    "sh": "hbs",
    "cnr": "hbs",
    "no": "nb",
    "fil": "tl",
}
_OTHER_NAMES = {
    "croatian": "hr",
    "serbian": "sr",
    "bosnian": "bs",
    "norwegian": "no",
    "slovenian": "sl",
}


def language_code(typed: str) -> str | None:
    """The code for any usual way to name a language, such as eng, en-GB or English."""
    names = {name.lower(): code for code, name in LANGUAGES.items()} | _OTHER_NAMES
    code = names.get(typed.strip().lower(), typed.strip().lower())
    if not code or dictionary_of(code):
        return code or None
    if not langcodes.tag_is_valid(code) or not (found := langcodes.get(code).language):
        raise ColloxError(f"'{typed}' is not a language code. Write one such as en, cs or de.")
    return found


def dictionary_of(language: str | None) -> str | None:
    """The lemmatiser's code for the language, if it has a dictionary."""
    return language if language in LANGUAGES else _ONE_DICTIONARY.get(language or "")
