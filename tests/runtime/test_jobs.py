import threading

import pytest

import collox
from collox.errors import CancelledError
from collox.labels.sample import Sample
from collox.rankers.training import train_and_save
from collox.rankers.trial import Trial
from collox.runtime import jobs
from collox.runtime.access import acting_as
from collox.runtime.changes import committing
from collox.store.rankers import read_ranker
from tests.corpora import build_pairs, conllu, pairs


def test_a_job_is_shared_and_can_be_cancelled():
    release = threading.Event()

    def work(progress):
        release.wait()
        progress(0.5, "Working")
        return "done"

    first, cancelled = jobs.start("first", work), jobs.start("second", work)
    assert jobs.start("first", work) is first
    cancelled.cancel()
    release.set()
    assert first.result() == "done"
    with pytest.raises(CancelledError):
        cancelled.result()


def run_cancelling_after(activity, work):
    """Run `work` as a job, cancel it just after it reports `activity`, and return the job."""
    has_started = threading.Event()

    def run(progress):
        def report(share, current_activity):
            progress(share, current_activity)
            if current_activity.startswith(activity):
                job.cancel()

        has_started.wait()
        return work(report)

    job = jobs.Job(run)
    has_started.set()
    job.wait()
    return job


@pytest.mark.parametrize("activity", ["Training the ranker", "Saving the ranker"])
def test_a_cancelled_training_keeps_the_old_ranker(stocked, activity):
    collox.open("planted").train("bound", "mine", "lda", measures="pmi")
    old_ranker = read_ranker(stocked, "mine")
    trial = Trial.of(Sample.of(stocked, stocked.dataset("planted"), "bound"), "lda")
    job = run_cancelling_after(
        activity, lambda progress: train_and_save(stocked, trial, "mine", True, progress)
    )
    with pytest.raises(CancelledError, match="Nothing was changed"):
        job.result()
    assert read_ranker(stocked, "mine") == old_ranker


@pytest.mark.parametrize("activity", ["Reading", "Counting", "Scoring", "Saving"])
def test_a_cancelled_build_keeps_the_old_corpus(tmp_path, activity):
    old_corpus = build_pairs(tmp_path, conllu("old pair"))
    job = run_cancelling_after(
        activity, lambda progress: build_pairs(tmp_path, conllu("new pair"), progress=progress)
    )
    with pytest.raises(CancelledError, match="Nothing was changed"):
        job.result()
    assert pairs(old_corpus) == pairs(collox.open("test")) == ["old pair"]


def test_a_job_that_has_committed_runs_to_its_end():
    def work(progress):
        with committing("Saved."):
            progress(0.5, "Saving")
        progress(1, "Preparing the list")
        return "done"

    job = run_cancelling_after("Saving", work)
    assert (job.result(), job.can_cancel, job.is_cancelled) == ("done", False, False)


def test_guests_jobs_are_queued_and_run_two_at_a_time():
    release = threading.Event()
    started = threading.Semaphore(0)

    def work(progress):
        started.release()
        return release.wait()

    with acting_as("guest"):
        queue = [jobs.start(("guest", index), work) for index in range(5)]
    assert [started.acquire(timeout=timeout) for timeout in (60, 60, 0.2)] == [True, True, False]
    release.set()
    assert [job.result() for job in queue] == [True] * 5
