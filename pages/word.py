"""What company does this word keep, and how does it differ from that one's?"""

import streamlit as st

from collox.export.tables import from_frame
from collox.lists.columns import column
from collox.lists.listing import DEFAULT_MEASURE
from collox.lookup.profiling import UNPARSED_SPAN, WIDEST_SPAN, window_profile, word_profile
from collox.lookup.several import named_sides
from collox.measures import COUNT_BASED
from collox.text.words import counted
from collox.ui import controls
from collox.ui.frame import heading
from collox.ui.state import choose_column, choose_dataset
from collox.ui.view import end_page, view
from collox.ui.widgets.downloads import download_menu
from collox.ui.widgets.figures import choose_figure_format
from collox.ui.word.collocates import show_profile, show_side_by_side, show_window
from collox.ui.word.entry import show_entry
from collox.ui.word.headwords import choose_headword, choose_subcorpora
from collox.ui.word.similar import show_similar
lazy from collox.ui.word.network import show_network

heading(
    "Word", "The company that one word keeps. Click a row to read the sentences behind its count."
)
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    corpus = choose_dataset().corpus
    headword = choose_headword(corpus, "Word", "headword")
    # These tabs have an order of their own.
    is_scored = view().first("aspect") not in ("Entry", "Similar words")
    by = (
        choose_column("Score by", ["f", *COUNT_BASED], "score", DEFAULT_MEASURE, width=240)
        if is_scored
        else DEFAULT_MEASURE
    )
    least = controls.number("Seen at least", "least", 3, 1, width=130)
facts = {
    "Corpus": corpus.name,
    "Word": f"{headword.word} {headword.pos}",
    "Scored by": column(by).label,
    "Minimum frequency": str(least),
}

with controls.tabs(
    ["Profile", "Entry", "Window", "Similar words", "Two words", "Two subcorpora", "Network"],
    "aspect",
) as tab:
    if tab == "Entry":
        show_entry(headword, least)
        end_page()
    if tab == "Similar words":
        show_similar(headword)
        end_page()
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    if tab == "Network":
        show_network(headword, by, least)
        end_page()
    if tab == "Profile":
        profile = word_profile(headword)
        how = (
            "Grouped by grammatical relation in either word order, and scored against all pairs in that relation."
            if corpus.about.is_parsed
            else f"With no parse, grouped by part of speech and side, within {UNPARSED_SPAN} words."
        )
        choices.caption(f"{counted(headword.frequency, 'occurrence')}. {how}")
        with choices:
            is_whole = controls.toggle("Show more", "more")
        show_profile(profile, by, least, is_whole)
    elif tab == "Window":
        with choices:
            left, right = (
                controls.number(f"Words to the {side}", side, 4, 0, WIDEST_SPAN, width=140)
                for side in ("left", "right")
            )
        choices.caption(
            "Windows stay inside the sentence. The margins count pairs, not words: all the collocates "
            "of this word, and all the windows of any word that each collocate stands in."
        )
        facts["Window"] = f"{left} words to the left and {right} to the right"
        profile = window_profile(headword, left, right)
        show_window(profile, by, least, left, right)
    else:
        with choices:
            if tab == "Two words":
                other = choose_headword(corpus, "Compare with", "other")
                names, words = [headword.word, other.word], [headword, other]
            else:
                names, words = map(list, zip(*choose_subcorpora(headword).items(), strict=True))
            st.caption(
                "A bar is the score, and the figure beside it how often the pair occurs. "
                "A collocate is listed if it is frequent enough with either."
            )
        compared = show_side_by_side(list(map(word_profile, words)), names, by, least)
        rows = named_sides(
            compared, by, [" ".join((word.word, word.pos, *word.where)) for word in words]
        )
        with toolbar:
            download_menu(
                " ".join(names),
                lambda: [from_frame(rows)],
                len(rows),
                facts | dict(zip("12", names, strict=True)),
            )
        choose_figure_format()
        end_page()
with toolbar:
    count = (profile.rows["f"] >= least).sum()
    # CSV and TSV have no place for settings, so each row names its word and its window.
    about = {"word": headword.word, **({"window": f"{left}:{right}"} if tab == "Window" else {})}
    name = " ".join((*about.values(), by))
    download_menu(
        name, lambda: [from_frame(profile.table(by, least).assign(**about))], count, facts
    )
choose_figure_format()
