"""Which expressions are strongest? Why this one?"""

from functools import partial

import streamlit as st

from collox.candidates.candidate import FROM_TEXT
from collox.lists.columns import column
from collox.lists.selections import SELECTIONS
from collox.rankers.ranking import ranked_list
from collox.runtime.access import is_read_only
from collox.store.rankers import ranker_names
from collox.ui import controls
from collox.ui.candidates.candidate import show_candidate
from collox.ui.candidates.choices import choose_reference, prepare_selections
from collox.ui.frame import heading
from collox.ui.state import choose_column, choose_columns, choose_dataset, workspace
from collox.ui.view import choose, end_page
from collox.ui.widgets.built_in import await_list
from collox.ui.widgets.downloads import dictionary_buttons, download_menu
from collox.ui.widgets.figures import choose_figure_format
from collox.ui.widgets.filters import choose_filters, show_filters
from collox.ui.widgets.judging import offer_bulk_labels
from collox.ui.widgets.ranked_table import show_ranked
from collox.ui.widgets.sample import choose_gold, current_protocol
from collox.ui.widgets.selection import choose_selection
from collox.ui.widgets.text import plain

PAGE_ROWS = 50
SHOWN = ("log_dice", "expression", "expression_share")

heading(
    "Candidates",
    "Collocations are words that keep company more than chance explains. Click one to see why it ranks.",
)
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    dataset = choose_dataset(is_first_list=True)
    from_text = FROM_TEXT if dataset.has_text else ()
    rankers = ranker_names(workspace())
    built_in = dataset.kind.built_in
    scores = list(dict.fromkeys([built_in, *rankers, *dataset.measures]))
    sortable = [*scores[: -len(dataset.measures)], "f", *dataset.measures, *from_text[:3]]
    by = choose_column(
        "Rank by", sortable, "by", built_in, width=230,
        help="The first choice weighs many signs at once. An association measure scores only how strongly "
        "words attract each other. Type to search.",
    )  # fmt: skip
    precision = None
    if by in rankers:
        help = (
            "Keep the longest list in which this share of the pairs is expected to be collocations."
        )
        precision = controls.limit("Precision (%)", "precision", 5, 1, 100, width=130, help=help)
    reference = choose_reference(dataset) if by == "termhood" and by not in rankers else None
    columns = st.popover("Columns", icon=":material/view_column:")
with columns:
    more = choose_columns(
        "Also show", [*scores, *from_text], "columns", SHOWN[built_in == "termhood" :], width=420
    )
    reverse = controls.toggle("Lowest scores first", "reverse")
    gold = choose_gold(dataset, optional=True)
    show_fold = bool(gold) and controls.toggle("Show each pair's fold", "show_fold")
with toolbar:
    protocol = current_protocol()
    filters = choose_filters(dataset, search=True, gold=gold, folds=protocol.folds)
show = choose_selection(dataset, filters, by != built_in)

settings = {"reference": workspace().dataset(reference)} if reference else {}
await_list(dataset, show, built_in in (by, *more), **settings)
listing = ranked_list(
    workspace(),
    dataset,
    by,
    [key for key in more if key != by],
    filters,
    reverse=reverse,
    expected_precision=precision,
    gold=gold.name if gold else None,
    protocol=protocol,
    show_fold=show_fold,
    show=show,
    reference=reference,
)
count = listing.count()
with toolbar:
    download_menu(
        f"{dataset.name} {by}",
        listing.batches,
        count,
        listing.summary(),
        more=partial(dictionary_buttons, listing, count),
    )
    is_labelling = not is_read_only() and controls.toggle(
        "Label rows", "labelling", help="Tick rows, and give them all one label."
    )
about = (
    listing.facts.get(f"Ranker {by}")
    or f"{column(by).label} favours {column(by).help[:1].lower()}{column(by).help[1:]}"
)
remarks = (
    SELECTIONS[show].help if show in SELECTIONS else "",
    about * (by in scores),
    listing.lacks(),
)
show_filters(dataset, filters, count, " ".join(filter(None, remarks)))
if reverse:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(":orange-badge[:material/arrow_upward: Lowest scores first]", width="content")
        st.button(
            "Show the highest first",
            on_click=partial(choose, reverse=False),
            type="tertiary",
        )
if not count:
    st.info(
        "No candidate passes these filters. Loosen them, "
        + "choose Everything, " * (show in SELECTIONS)
        + "or search for a word's dictionary form."
    )
    end_page()

left, right = st.columns([13, 10], gap="medium")
with left:
    table = st.container()
    offset = controls.pager(
        count,
        PAGE_ROWS,
        "page",
        (dataset.version, by, filters, reverse, precision, show, reference),
    )
    st.caption(plain(dataset.about.description))
    if dataset.has_text and not dataset.has_citations:
        st.caption(
            "An earlier collox built this corpus. Building it again would add phrases, terms and "
            "subtrees, and citation forms in place of the commonest ones."
        )
    with table:
        chosen, ticked = show_ranked(
            listing, listing.page(offset, PAGE_ROWS), sortable, is_labelling
        )
with right:
    if is_labelling:
        offer_bulk_labels(dataset, filters, ticked)
    show_candidate(listing, chosen)
choose_figure_format()
prepare_selections(dataset.corpus)
