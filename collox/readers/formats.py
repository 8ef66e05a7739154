"""The formats that collox reads, each declared once."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any, Literal


@dataclass(frozen=True)
class Format:
    """A reader is a module of `collox.readers` with `read(source, reading)`. One whose files
    can be told by their first lines also has `recognises(lines)`."""

    key: str
    name: str
    yields: Literal["tokens", "text", "counts"]
    """Sentences of tokens, paragraphs of running text, or rows of counts."""
    suffixes: tuple[str, ...] = ()
    module: str = ""
    marks: str = ""
    """The characters of which such first lines have at least one."""
    is_slow: bool = False
    """Whether Python takes so long over it that several files are worth a process each."""

    @property
    def is_read_in_blocks(self) -> bool:
        return (self.module or self.key) in ("conllu", "cupt")

    @property
    def _reader(self) -> ModuleType:
        # Imported on use, so that commands start quickly.
        return import_module(f"collox.readers.{self.module or self.key}")

    def recognises(self, lines: list[str]) -> bool:
        return self._reader.recognises(lines)

    def read(self, *arguments: Any) -> Any:
        return self._reader.read(*arguments)


# The stricter come first, as files are tried against them in this order.
FORMATS = {
    format.key: format
    for format in (
        Format("tei", "Annotated TEI or BNC XML", "tokens", marks="<", is_slow=True),
        Format("csts", "Prague CSTS", "tokens", (".csts",), marks="<", is_slow=True),
        Format("html", "Web page", "text", (".html", ".htm", ".xhtml"), marks="<", is_slow=True),
        Format("rtf", "RTF document", "text", (".rtf",), marks="{", is_slow=True),
        Format(
            "subtitles",
            "Subtitles",
            "text",
            (".srt", ".vtt", ".ass", ".ssa"),
            marks=">",
            is_slow=True,
        ),
        Format("conllu", "CoNLL-U", "tokens", (".conllu", ".conllup"), marks="\t#"),
        Format("conllx", "CoNLL-X", "tokens", (".conllx",), "conllu", marks="\t#"),
        Format("cupt", "CUPT", "tokens", (".cupt",), marks="\t#"),
        Format("nsp", "Text::NSP counts", "counts", (".cnt",), marks="<"),
        Format("counts", "Count table", "counts", (".ds", ".ucs", ".tbl"), marks='\t;,"'),
        Format("vertical", "Vertical or TreeTagger", "tokens", (".vrt", ".vert"), marks="\t<"),
        Format("word_tag", "word_TAG text", "tokens", marks="_/"),
        Format("token_table", "Table of tokens", "tokens"),
        Format("text_table", "Table of texts", "text"),
        Format("tei_text", "TEI without word marks", "text", is_slow=True),
        Format("docx", "Word document", "text", (".docx",), is_slow=True),
        Format("odt", "OpenDocument text", "text", (".odt",), is_slow=True),
        Format("pdf", "PDF", "text", (".pdf",), is_slow=True),
        Format("epub", "EPUB book", "text", (".epub",), is_slow=True),
        Format("markdown", "Markdown", "text", (".md", ".markdown"), is_slow=True),
        Format("text", "Plain text", "text"),
    )
}
