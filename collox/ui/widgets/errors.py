"""Rendering a `ColloxError` on a page."""

import streamlit as st

from collox.errors import ColloxError
from collox.ui.widgets.text import for_page


def show_error(error: ColloxError) -> None:
    st.warning(for_page(str(error)), icon=":material/info:")
