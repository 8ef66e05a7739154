"""TBX-Basic, by ISO 30042:2019. Each collocation is a concept with one term."""

from typing import IO

from collox.entries.dictionary import Dictionary
from collox.entries.formats.markup import XML, add, language_tag, root, save
from collox.text.words import counted, without_accents


def write(dictionary: Dictionary, file: IO[bytes]) -> None:
    tbx = root("tbx", "urn:iso:std:iso:30042:ed-2", dictionary, type="TBX-Basic", style="dca")
    tbx.set(f"{XML}lang", "en")
    about = add(tbx, "tbxHeader/fileDesc")
    add(about, "titleStmt/title", dictionary.title)
    add(
        about,
        "sourceDesc/p",
        "; ".join(f"{name}: {fact}" for name, fact in dictionary.facts.items()),
    )
    body = add(tbx, "text/body")
    # One that stands under two headwords is one term.
    terms = {(one.key, one.citation): one for one in dictionary.collocations}.values()
    for number, one in enumerate(
        sorted(terms, key=lambda one: without_accents(one.citation.casefold())), 1
    ):
        language = add(
            add(body, "conceptEntry", id=f"c{number}"), "langSec", xml_lang=language_tag(dictionary)
        )
        add(term := add(language, "termSec"), "term", one.citation)
        for example in one.examples:
            add(group := add(term, "descripGrp"), "descrip", example.text, type="context")
            add(group, "admin", example.source, type="source")
        # Without tags, a heading such as "outside + word" says nothing.
        notes = one.heading if one.pos else "", f"seen {counted(one.f, 'time')}", one.dispute
        add(term, "note", "; ".join(filter(None, notes)))
    save(tbx, file)
