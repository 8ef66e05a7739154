"""What TEI's elements mean for the running text, whether or not its words are marked."""

from typing import Any

from collox.readers.prose.markup import JOIN, Role
from collox.readers.xml import local_name, words_of
from collox.text.chunk import Note

DOCUMENTS = ("TEI", "TEI.2", "bncDoc")
TEXTS = ("text", "wtext", "stext")
BLOCKS = ("s", "p", "l", "u", "ab", "head", "item", "cell")
GAP = " … "
ID = "{http://www.w3.org/XML/1998/namespace}id"
_OTHER_BLOCKS = """div div1 div2 div3 lg sp list table row label text front body back titlePart byline
opener closer salute signed dateline trailer epigraph argument castItem docAuthor floatingText"""
_LEFT_OUT = {
    "note": "notes",
    "stage": "stage directions",
    "speaker": "speakers' names",
    "index": "index entries",
    "fw": "running heads and page numbers",
    **dict.fromkeys(("del", "surplus"), "deleted passages"),
    **dict.fromkeys(
        ("figDesc", "desc", "vocal", "kinesic", "incident"), "descriptions of pictures and events"
    ),
}
_PREFERRED = {
    "choice": ("corr", "reg", "expan"),
    "app": ("lem", "rdg", "rdgGrp"),
    "rdgGrp": ("lem", "rdg"),
}
DECIDED_FROM_OUTSIDE = (*_LEFT_OUT, *_PREFERRED, "gap")
"""What stands in one of these may be left out."""
_ROLES: dict[str, Role | Note | str] = {
    **dict.fromkeys((*BLOCKS, *_OTHER_BLOCKS.split()), Role.BLOCK),
    **{name: Note(f"{what} left out") for name, what in _LEFT_OUT.items()},
    **dict.fromkeys(("gap", "formula"), GAP),
    "teiHeader": Role.NOTHING,
}


def role_of(element: Any) -> Role | Note | str:
    name, parent = local_name(element), element.getparent()
    if parent is not None and (preferred := _PREFERRED.get(local_name(parent))):
        offered = (parent.find(f"{{*}}{tag}") for tag in preferred)
        if element is not next((one for one in offered if one is not None), parent[0]):
            return Note("other readings left out")
    if name in ("lb", "pb", "cb"):
        return JOIN if element.get("break") == "no" else " "
    return _ROLES.get(name, Role.INLINE)


def is_choice(element: Any) -> bool:
    return local_name(element) in _PREFERRED


def header_metadata(header: Any) -> dict[str, str]:
    authors = header.findall(".//{*}titleStmt/{*}author") or header.findall(".//{*}author")[:1]
    places = ("{*}creation", "{*}sourceDesc", "{*}settingDesc", "{*}publicationStmt")
    dates = (date for place in places for date in header.iterfind(f".//{place}//{{*}}date"))
    found = {
        "title": words_of(header.find(".//{*}titleStmt/{*}title")),
        "author": "; ".join(filter(None, map(_name, authors))),
        "date": next(filter(None, map(_date, dates)), ""),
    }
    return {key: value for key, value in found.items() if value}


def text_metadata(text: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in text.items()}


def _name(author: Any) -> str:
    name = author.find("{*}persName")
    return words_of(author if name is None else name).replace(" ,", ",")


def _date(date: Any) -> str:
    return next(filter(None, map(date.get, ("when", "from", "notBefore"))), words_of(date))
