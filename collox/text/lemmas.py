"""Dictionary forms, without a trained model."""

from functools import lru_cache

import simplemma

from collox.text.words import Normaliser

# The dictionaries of these languages give a negated word the lemma of its opposite.
_NEGATIONS = {
    **dict.fromkeys(("cs", "sk", "lv", "lt", "hbs", "sl"), "ne"),
    **{"pl": "nie", "ru": "не", "uk": "не", "bg": "не"},
}
_IRREGULAR_NEGATIONS = {
    "cs": "není",
    "sk": "niet",
    "lv": "nav",
    "lt": "nėra nesu nesi nesame nesate",
    "hbs": "nisam nisi nije nismo niste nisu neću nećeš neće nećemo nećete",
    "sl": "nisem nisi ni nisva nista nismo niste niso nimam nimaš nima nimamo nimate nimajo "
    "nočem nočeš noče nočemo nočete nočejo",
}


@lru_cache(maxsize=1 << 19)
def lemma_of(form: str, language: str) -> str:
    """`language` is the code of a dictionary."""
    if not form[0].isalpha():
        return form
    is_plain = form.isascii() and form.isalpha() and not form.isupper()
    asked = form if is_plain else Normaliser(not form.isupper(), language)(form)
    # The dictionary gives "do" for "don't".
    if asked.endswith("n't") or (lemma := simplemma.lemmatize(asked, language)) == asked:
        return form
    negation, small = _NEGATIONS.get(language), asked.lower()
    if not negation or lemma.lower().startswith(negation):
        return lemma
    is_negated = small in _IRREGULAR_NEGATIONS.get(language, "").split() or (
        small.startswith(negation)
        and len(small) > len(negation)
        and simplemma.lemmatize(small.removeprefix(negation), language) == lemma
    )
    return negation + lemma if is_negated else lemma
