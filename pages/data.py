"""What is loaded? Add my own."""

import streamlit as st

from collox.runtime.access import is_read_only
from collox.ui import controls
from collox.ui.data.corpus_files import show_corpus_files
from collox.ui.data.corpus_import import offer_corpus_import
from collox.ui.data.gold_overview import dataset_to_show, show_gold
from collox.ui.data.overview import show_overview
from collox.ui.frame import heading
from collox.ui.state import choose_dataset, workspace
from collox.ui.view import go_to
from collox.ui.widgets.figures import choose_figure_format
from collox.ui.widgets.gold_import import offer_gold_import, show_account
from collox.ui.widgets.gold_lists import show_gold_lists
from collox.ui.widgets.sample import choose_gold
from collox.ui.widgets.text import for_page

adding = "" if is_read_only() else " Add your own texts and gold lists here."
heading("Data", f"What is loaded and how it was counted.{adding}")
home = workspace()
for problem in home.corpora()[1]:
    st.warning(for_page(problem), icon=":material/broken_image:")

views = [
    "Corpus",
    "Gold list",
    *([] if is_read_only() else ["Add a corpus", "Add a gold list", "Manage gold lists", "Files"]),
]
with controls.tabs(views, "part") as tab:
    if tab == "Corpus":
        show_overview(choose_dataset())
        choose_figure_format()
    elif tab == "Gold list":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            dataset = choose_dataset()
            gold = choose_gold(dataset, optional=True)
            if gold and st.button("Evaluate the measures", icon=":material/monitoring:"):
                go_to("Evaluate")
        if imported := st.session_state.pop("imported", None):
            with st.container(border=True):
                show_account(imported)
        if gold:
            show_gold(gold, dataset)
            choose_figure_format()
        else:
            st.info("Choose a gold list above.")
    elif tab == "Add a corpus":
        offer_corpus_import()
    elif tab == "Add a gold list":
        if imported := st.session_state.get("imported"):
            fitting = dataset_to_show(imported.gold)
            chosen = {"data": fitting} if fitting else {}
            go_to("Data", part="Gold list", gold=imported.gold.name, **chosen)
        offer_gold_import()
    elif tab == "Manage gold lists":
        show_gold_lists()
    else:
        show_corpus_files()
