"""Uploaded files, and the choices about reading them that corpora and gold lists share."""

import io
import re
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path, PureWindowsPath
from posixpath import commonpath
from typing import Any

import regex
import streamlit as st

from collox.errors import ColloxError
from collox.runtime.arguments import as_tuple
from collox.store.workspace import check_name

ENCODINGS = {
    "utf-8": "UTF-8 or UTF-16",
    "cp1252": "Windows, Western (cp1252)",
    "cp1250": "Windows, Central European (cp1250)",
    "cp1251": "Windows, Cyrillic (cp1251)",
    "iso-8859-2": "ISO 8859-2",
    "mac-roman": "Mac Roman",
}


class Upload:
    """Uploaded files on disk. They are removed once neither a page nor a job holds this."""

    def __init__(self, files: list[Any]) -> None:
        self.ids = [file.file_id for file in files]
        self._folder = tempfile.TemporaryDirectory(
            prefix="collox-upload-", ignore_cleanup_errors=True
        )
        self.folder = Path(self._folder.name)
        self.paths = []
        for index, file in enumerate(files):
            # The browser's name for a file is not to be trusted as a path, and two may share it.
            parts = map(_safe_name, PureWindowsPath(file.name).parts[-8:])
            path = self.folder.joinpath(*(list(filter(None, parts)) or ["file"]))
            self.paths.append(
                path := path.with_name(f"{index}-{path.name}") if path.exists() else path
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as copy:
                shutil.copyfileobj(file, copy)

    @property
    def whole(self) -> Path:
        """Several files count as a folder, from which what is not corpus is left out."""
        return self.folder if len(self.paths) > 1 else self.paths[0]

    @property
    def suggested_name(self) -> str:
        """What the files' names start with, if they share a word."""
        names = [name_for(path.relative_to(self.folder).parts[0]) for path in self.paths]
        return commonpath([name.replace("-", "/") for name in names]).replace("/", "-") or names[0]


def _safe_name(name: str) -> str:
    """It is cut only where a disk would refuse it, as a table of metadata may go by it."""
    name = re.sub(r'[<>:"|?*\\/\0]', "_", name).rstrip(". ")
    return name.encode(errors="replace")[-240:].decode(errors="ignore")


def name_for(file_name: str) -> str:
    """One that a corpus, a list or a ranker may have."""
    return regex.sub(r"[\W_]+", "-", file_name.partition(".")[0]).strip("-")[:40] or "mine"


def choose_free_name(file: Any, taken: Collection[str], what: str) -> tuple[str, bool, bool]:
    """The name for an uploaded file, whether it may replace another, and whether to add it now."""
    try:
        likely = check_name(file.name.rpartition(".")[0])
    except ColloxError:
        likely = name_for(file.name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(
            f"Name of the {what}", likely, key=f"name-{file.file_id}", width=240
        ).strip()
        may_replace = name in taken and st.checkbox(f"Replace the {what} of this name")
        return name, may_replace, st.button(f"Add the {what}", type="primary")


class _Pasted(io.BytesIO):
    name = "pasted.txt"

    def __init__(self, text: str) -> None:
        super().__init__(text.encode(errors="replace"))
        self.file_id = str(hash(text))


def take_upload(label: str, key: str, help: str, is_folder: bool = False) -> Upload | None:
    several: Any = "directory" if is_folder else True
    return _kept(
        key, st.file_uploader(label, accept_multiple_files=several, key=f"{key}_files", help=help)
    )


def take_pasted(label: str, key: str) -> Upload | None:
    text = st.text_area(
        label, key=f"{key}_text", height=180, placeholder="Paste here, and click outside the box"
    )
    return _kept(key, [_Pasted(text)] if text.strip() else [])


def _kept(key: str, files: Any) -> Upload | None:
    if not files:
        st.session_state.pop(key, None)
        return None
    if key not in st.session_state or st.session_state[key].ids != [file.file_id for file in files]:
        st.session_state[key] = Upload(files)
    return st.session_state[key]


def choose_encoding(key: str) -> str:
    help = "If accented letters look wrong or the file is refused, choose the encoding that it was saved in."
    return st.selectbox(
        "Encoding",
        list(ENCODINGS),
        format_func=ENCODINGS.__getitem__,
        key=f"{key}_encoding",
        help=help,
    )


def choose_column_names(key: str, example: str) -> tuple[str, ...]:
    help = "For a file without a header: the name of each column, in order."
    return as_tuple(st.text_input("Columns", key=f"{key}_columns", placeholder=example, help=help))
