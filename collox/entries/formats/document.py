"""A Word document, with a style for each part of an entry."""

from typing import IO, Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Mm, Pt, RGBColor

from collox.entries.dictionary import Collocation, Dictionary
from collox.entries.formats.markup import allowed

_HEADINGS = {"Title": (20, 0, 0), "Heading 1": (17, 22, 0), "Heading 2": (10, 8, 2)}
"""The size, and the space before and after, in points."""


def _restyle(document: Any) -> None:
    """Set as a dictionary is: small and close, with headwords that stand out."""
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    normal = document.styles["Normal"]
    normal.font.size, normal.paragraph_format.line_spacing = Pt(9.5), 1
    for name, (size, before, after) in _HEADINGS.items():
        style = document.styles[name]
        style.font.size, layout = Pt(size), style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
    document.styles["Heading 1"].font.color.rgb = RGBColor(0, 0, 0)


def write(dictionary: Dictionary, file: IO[bytes]) -> None:
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = (
        allowed(dictionary.title),
        "collox",
    )
    document.core_properties.comments = ""
    _restyle(document)
    body = document.styles.add_style("Collocation", WD_STYLE_TYPE.PARAGRAPH)
    body.base_style, layout = document.styles["Normal"], body.paragraph_format
    layout.left_indent, layout.first_line_indent, layout.space_after = Pt(12), Pt(-12), Pt(3)
    detail = document.styles.add_style("Detail", WD_STYLE_TYPE.CHARACTER)
    detail.font.size, detail.font.bold, detail.font.color.rgb = (
        Pt(8),
        False,
        RGBColor(0x66, 0x66, 0x66),
    )
    # Adding to a document's end, or naming a style, searches all of it each time.
    end = document.add_paragraph()
    ids = {
        name: document.styles[name].style_id
        for name in (
            "Title",
            "Heading 1",
            "Heading 2",
            "Collocation",
            "Strong",
            "Emphasis",
            "Detail",
        )
    }

    def paragraph(style: str, text: str = "") -> Any:
        added = end.insert_paragraph_before(allowed(text))
        added._p.style = ids[style]
        return added

    def run(paragraph: Any, style: str, text: str) -> Any:
        added = paragraph.add_run(allowed(text))
        added._r.style = ids[style]
        return added

    def collocation(one: Collocation) -> None:
        line = paragraph("Collocation")
        run(line, "Strong", f"{one.citation} " if one.heading else "")
        run(line, "Detail", f"{one.f:,}× {one.dispute}".strip())
        for example in one.printed_examples:
            line.add_run(" ◇ ")
            for place, part in enumerate(example.parts):
                run(line, "Emphasis", part).bold = bool(place % 2) or None
            run(line, "Detail", f" {example.source}")

    paragraph("Title", dictionary.title)
    for article in dictionary.articles():
        run(paragraph("Heading 1", article.title), "Detail", f"  {article.word_class}")
        if article.own:
            collocation(article.own)
        for heading, group in article.groups:
            paragraph("Heading 2", heading)
            for one in group:
                collocation(one)
    run(end, "Detail", " ".join(f"{name}: {fact}." for name, fact in dictionary.facts.items()))
    document.save(file)
