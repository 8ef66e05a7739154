"""Where does this phrase or pattern occur, and what fills it?"""

import streamlit as st

from collox.building import demo
from collox.lookup.headwords import common_words
from collox.lookup.search import cql, plain
from collox.lookup.search.results import LONGEST_QUERY, search
from collox.lookup.search.syntax import QueryError
from collox.ui import controls
from collox.ui.frame import heading
from collox.ui.search.views import show_collocates, show_frequencies, subject_of
from collox.ui.state import choose_dataset
from collox.ui.view import end_page, view
from collox.ui.widgets import text
from collox.ui.widgets.concordance import show_concordance
from collox.ui.widgets.distribution import show_distribution
from collox.ui.widgets.figures import choose_figure_format
from collox.ui.widgets.subcorpora import choose_documents

# A tooltip shows about 300 pixels, so this has no tables.
HELP = f"""
Words match forms or lemmas, in any case. Type `take * of` for any word in between, `tak*` or `*ness`
for a start or an ending, `strong|weak` for either, and `ADJ of NOUN` for parts of speech.

Or write CQL, as in CWB and Sketch Engine. Its attributes are {", ".join(cql.ATTRIBUTES)}.

- `{cql.EXAMPLE}`: tokens, with a gap
- `"cafe" %cd`: any case and any diacritics
- `[word=="?"]`: exact text, not a regular expression
- `<s> "But"`, `[] </s>`: the start or end of a sentence
- `{cql.LABEL_EXAMPLE}`: the same lemma twice
"""

heading("Search", "Find a word, a phrase or a pattern, and see what fills it and where it occurs.")
with st.container(horizontal=True, vertical_alignment="bottom"):
    corpus = choose_dataset().corpus
    if view().get("q") is None:
        view().set("q", plain.EXAMPLE if corpus.name == demo.NAME else common_words(corpus)[0])
    typed = controls.text(
        "Search for",
        "q",
        is_pinned=True,
        icon=":material/search:",
        help=HELP,
        max_chars=10 * LONGEST_QUERY,
    )
    where = choose_documents(corpus)
try:
    found = search(corpus, typed, where)
except QueryError as error:
    st.warning(text.plain(f"{error.problem} For example: {error.example}"), icon=":material/info:")
    st.code(error.marked, language=None)
    end_page(is_whole=False)
for notice in found.notices:
    st.info(text.plain(notice))
if not len(found):
    st.info(text.plain(found.advice))
    end_page(is_whole=False)
st.caption(text.plain(found.summary))

with controls.tabs(["Concordance", "Frequencies", "Collocates", "Distribution"], "found") as tab:
    if tab == "Concordance":
        show_concordance(found.concordance, found.query.text, subject_of(found))
    elif tab == "Frequencies":
        show_frequencies(found)
    elif tab == "Collocates":
        show_collocates(found)
    else:
        show_distribution(
            found.concordance, found.query.text, subject_of(found), where, is_wide=True
        )
choose_figure_format()
