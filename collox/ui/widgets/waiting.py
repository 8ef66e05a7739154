"""Waiting for a background job, with progress and a way out."""

from collections.abc import Callable, Hashable

import streamlit as st

from collox.errors import ColloxError
from collox.runtime import jobs
from collox.runtime.access import is_read_only
from collox.runtime.progress import Progress
from collox.ui.view import end_page
from collox.ui.widgets.errors import show_error
from collox.ui.widgets.text import plain


def in_background[Result](
    key: Hashable, work: Callable[[Progress], Result], once: bool = False
) -> Result:
    """The work's result. Until there is one, the page ends here with a progress bar.
    A result is kept for the next to ask, unless it is wanted only `once`."""
    job = jobs.start(key, work)
    if not job.wait(0.25):
        show_progress(job)
        end_page(is_whole=False)
    if not _has_succeeded(key, job):
        end_page(is_whole=False)
    if once:
        jobs.forget(key)
    return job.result()


def meanwhile(
    key: Hashable, work: Callable[[Progress], None], has_news: Callable[[], bool]
) -> None:
    """Show progress and let the page go on. It is drawn again whenever there is news."""
    job = jobs.start(key, work)
    if not job.wait(0):
        show_progress(job, has_news)
    elif _has_succeeded(key, job):
        jobs.forget(key)
        if not has_news():
            raise ColloxError("There are too many results to keep. Choose fewer models.")
        st.rerun()


def _has_succeeded(key: Hashable, job: jobs.Job) -> bool:
    try:
        job.result()
    except ColloxError as error:
        show_error(error)
        st.button("Try again", on_click=jobs.forget, args=(key,))
        return False
    return True


@st.fragment(run_every=0.5)
def show_progress(job: jobs.Job, has_news: Callable[[], bool] = bool) -> None:
    if job.wait(0) or has_news():
        st.rerun()
    with st.container(
        key=f"job-{id(job)}", border=True, horizontal=True, vertical_alignment="bottom"
    ):
        activity = "Stopping" if job.is_cancelled else job.activity
        st.progress(job.share, plain(f"{job.title}: {activity}" if job.title else activity))
        # On a shared server, others may be waiting for the same job.
        if job.can_cancel:
            st.button(
                "Cancel",
                f"cancel-{id(job)}",
                on_click=job.cancel,
                disabled=job.is_cancelled or is_read_only(),
            )
