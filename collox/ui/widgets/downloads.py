"""Download buttons. A file is made only when its button is pressed."""

import itertools
import mimetypes
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
import regex
import streamlit as st

from collox.entries.dictionary import Dictionary
from collox.entries.formats import FORMATS as DICTIONARY_FORMATS
from collox.entries.formats import dictionary_bytes
from collox.entries.listed import MOST_ENTRIES, dictionary
from collox.export.tables import FORMATS, XLSX_ROWS, from_frame, table_bytes
from collox.lists.listing import Listing
from collox.runtime.access import limit
from collox.ui.state import workspace

_HELD_SECONDS = 30
_places = itertools.cycle(range(64))
_USES = {
    "csv": "Opens in any spreadsheet.",
    "tsv": "Exact text, for scripts.",
    "xlsx": f"An Excel workbook that records the settings. Up to {XLSX_ROWS:,} rows.",
    "parquet": "Compact and typed, for pandas, R or DuckDB.",
}


def file_stem(name: str) -> str:
    return regex.sub(r"[^\w.-]+", "-", name).strip("-.")


def file_name(name: str, extension: str) -> str:
    return f"{file_stem(name)}.{extension}"


def download_button(label: str, make: Callable[[], bytes], name: str, **details: Any) -> None:
    """Streamlit drops a file that it has just made once any page has run twice, which a progress
    bar does in a second. So the file is also held here, until the browser has had time to ask."""
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"

    def held() -> bytes:
        content, place = make(), f"collox-download-{next(_places)}"
        files = st.runtime.get_instance().media_file_mgr
        files.add(content, mime, place, name, is_for_static_download=True)
        letting_go = threading.Timer(_HELD_SECONDS, files.add, (b"", mime, place))
        letting_go.daemon = True
        letting_go.start()
        return content

    st.download_button(label, held, name, mime, on_click="ignore", **details)


def download_menu(
    name: str,
    batches: Callable[[], Iterable[pa.Table]],
    rows: int,
    facts: Mapping[str, str] | None = None,
    label: str = "Download",
    key: str = "list",
    more: Callable[[], None] | None = None,
) -> None:
    def content(format: str) -> bytes:
        return table_bytes(batches(), format, facts)

    with st.popover(label, icon=":material/download:", key=f"menu-{key}"):
        most = limit("rows in a download")
        st.caption(
            f"All {rows:,} rows"
            if rows <= most
            else f"This shared collox gives out {most:,} rows at most."
        )
        with st.container(horizontal=True, width=380):
            for format in FORMATS:
                download_button(
                    "Parquet" if format == "parquet" else format.upper(),
                    partial(content, format),
                    file_name(name, format),
                    key=f"download-{key}-{format}",
                    help=_USES[format],
                    disabled=rows > most or (format == "xlsx" and rows > XLSX_ROWS),
                )
        if more:
            more()


def dictionary_buttons(listing: Listing, rows: int) -> None:
    most = min(MOST_ENTRIES, limit("collocations in a dictionary"))
    make, name = (
        partial(dictionary, workspace().labels, listing),
        f"{listing.dataset.name} dictionary",
    )
    format_buttons(
        make, name, "Dictionary, ", f" Up to {most:,} collocations.", is_possible=0 < rows <= most
    )


def format_buttons(
    make: Callable[[], Dictionary],
    name: str,
    prefix: str = "",
    remark: str = "",
    is_possible: bool = True,
) -> None:
    """A dictionary in each of its formats."""

    def content(format: str) -> bytes:
        return dictionary_bytes(make(), format)

    with st.container(horizontal=True, width=380):
        for key, format in DICTIONARY_FORMATS.items():
            download_button(
                prefix + format.label,
                partial(content, key),
                file_name(name, key),
                help=format.use + remark,
                disabled=not is_possible,
            )


def show_table(
    rows: pd.DataFrame,
    name: str,
    facts: Mapping[str, str] | None = None,
    exported: pd.DataFrame | None = None,
    **details: Any,
) -> None:
    """A table with its download. `exported` is its exact form, if that is another."""
    formats = {
        key: st.column_config.NumberColumn(format="%.3g" if key.startswith("p,") else "%.2f")
        for key in rows.select_dtypes("float")
    }
    details.setdefault("column_config", formats)
    st.dataframe(rows, alt=name, hide_index=True, placeholder="", row_height=30, **details)
    whole = rows if exported is None else exported
    download_menu(name, lambda: [from_frame(whole)], len(whole), facts, "Download table", key=name)
