"""The Python API: the verbs of the command line, with pandas frames as results.

Keywords are the commands' options, with `_` for `-`. A list may be comma-separated text.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa
lazy import pandas as pd
lazy import plotly.graph_objects as go

from collox.building import demo as demo_corpus
from collox.building.settings import Settings
from collox.candidates.settings import Counting
from collox.entries.formats import save_dictionary
from collox.errors import ColloxError
from collox.evaluation.protocol import Protocol
from collox.lists.filters import Filters
from collox.lists.limits import build_notices
from collox.lists.listing import DEFAULT_MEASURE, Listing
from collox.lists.selections import first_selection
from collox.rankers.models import CLUSTERS, DEFAULT_MODEL, REDUCED_MODEL
from collox.rankers.ranking import dictionary_order, ranked_list
from collox.runtime.arguments import (
    as_tuple,
    interval,
    named_options,
    number,
    switch,
    text,
    whole_number,
)
from collox.runtime.progress import Progress, silent
from collox.store.dataset import Dataset
from collox.store.workspace import TemporaryWorkspace, Workspace
from collox.text.subcorpus import as_conditions
from collox.text.words import counted
lazy from collox.building import pipeline
lazy from collox.building.resources import Resources
lazy from collox.candidates.candidate import Candidate
lazy from collox.charts.network import word_network
lazy from collox.charts.scatter import pattern_groups, scatterplot
lazy from collox.charts.style import name_of
lazy from collox.entries.dictionary import Dictionary
lazy from collox.entries.entry import entries
lazy from collox.entries.listed import dictionary
lazy from collox.experiments.combination import Combination, combine
lazy from collox.experiments.comparison import Comparison
lazy from collox.experiments.display import PlottedEvaluation
lazy from collox.experiments.distances import categories_by_distance
lazy from collox.experiments.feature_sets import by_features
lazy from collox.experiments.learning_curve import LearningCurve, learning_curve
lazy from collox.experiments.measures import evaluate, plotted
lazy from collox.experiments.reduction import Reduction, reduce
lazy from collox.experiments.report.document import Report, make_report
lazy from collox.experiments.sets import named_sets, other_sets
lazy from collox.labels.importing.choices import GoldChoices
lazy from collox.labels.importing.draft import Imported, import_gold
lazy from collox.labels.sample import Sample
lazy from collox.lookup.comparing.keyness import compare
lazy from collox.lookup.comparing.trends import trends
lazy from collox.lookup.concordance import ORDERS, concordance
lazy from collox.lookup.contexts import Contexts, contexts
lazy from collox.lookup.finding import find_candidate
lazy from collox.lookup.headwords import find_headword
lazy from collox.lookup.profiling import collocates
lazy from collox.lookup.search import results, tables
lazy from collox.lookup.several import network
lazy from collox.lookup.similar import similar_words
lazy from collox.rankers.ranker import Card
lazy from collox.rankers.training import train_and_save
lazy from collox.rankers.trial import Trial
lazy from collox.readers.objects import paths_or_inputs
lazy from collox.store.corpus import Corpus

Paths = str | Path | Sequence[str | Path]
Names = str | Sequence[str]
Numbers = int | str | Sequence[int]
Interval = str | tuple[float, float]
Sets = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]
Home = str | Path | None


class Collocations:
    """One data set of a workspace. `collox.open` and `collox.build` return these.

    The methods share their filters, from `word` to `stop_words`, which choose among the
    candidates, and their folds, from `folds` to `all_labels`, which split the labelled ones.
    """

    def __init__(self, workspace: Workspace, dataset: Dataset, temporary: object = None) -> None:
        self._workspace, self._dataset, self._temporary = workspace, dataset, temporary
        self.name, self.about = dataset.name, dataset.about

    def __repr__(self) -> str:
        return f"<Collocations {self.name}: {counted(len(self), 'candidate')}>"

    def __len__(self) -> int:
        return self._dataset.size

    def _repr_html_(self) -> str:
        show = first_selection(self._dataset)
        listing = ranked_list(self._workspace, self._dataset, show=show)
        table = (
            listing.page(0, 10)
            .to_pandas()[["rank", "wording", "pattern", "f", listing.by]]
            .round(2)
        )
        table = table.loc[:, (table != "").any() | table.empty]
        more = f'<p>The whole list is <code>.rank(show="{show}")</code>.</p>'
        title = escape(f"{self.name}: {counted(len(self), 'candidate')}")
        report = escape(" ".join([*self.about.report(), *build_notices(self._dataset, Filters())]))
        return (
            f"<p><b>{title}</b></p>{table.to_html(index=False)}{more}<p><small>{report}</small></p>"
        )

    def kind(self, name: str) -> Collocations:
        """Another kind of candidate in the same corpus.

        >>> collox.demo().kind("surface").name
        'sotu/surface'
        """
        return Collocations(self._workspace, Dataset(self._dataset.corpus, name), self._temporary)

    @named_options
    def rank(
        self,
        by: str | None = None,
        measures: Names = (),
        top: int | None = None,
        *,
        show: str | None = None,
        reference: str | None = None,
        reverse: bool = False,
        expected_precision: float | None = None,
        gold: str | None = None,
        label: Names = (),
        labelled_here: bool = False,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> pd.DataFrame:
        """The candidates that pass the filters, best first.

        `by` and `measures` name measures, saved rankers, "auto" or "termhood". `show` keeps one
        sort of expression, and `reference` is a corpus for termhood to compare with. `gold` adds
        each row's label and fold, by which `label` and `fold` then filter. `labelled_here` keeps only
        the rows that were labelled on this corpus.

        >>> collox.demo("surface").rank("pmi", top=3, min_freq=20, pattern="ADJ:NOUN").shape
        (3, 13)
        >>> collox.demo().rank(show="verb-noun", measures="citation").citation[0]
        'take place'
        """
        return pa.concat_tables(self._listing(locals()).batches(_top(top))).to_pandas()

    @named_options
    def dictionary(
        self,
        by: str | None = None,
        measures: Names = (),
        top: int | None = None,
        *,
        show: str | None = None,
        reference: str | None = None,
        reverse: bool = False,
        expected_precision: float | None = None,
        gold: str | None = None,
        label: Names = (),
        labelled_here: bool = False,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
        output: str | Path | None = None,
    ) -> pd.DataFrame:
        """The same list as `rank` gives, as a dictionary's entries with example sentences. It is also
        written to any `output`, in the format that its extension names.

        >>> collox.demo().dictionary(word="take step", top=1).headword[0]
        'step'
        """
        listing = self._listing(locals(), is_dictionary=True)
        return _written(dictionary(self._workspace.labels, listing, _top(top)), output)

    @named_options
    def entry(
        self,
        words: Names,
        *,
        pos: str | None = None,
        by: str = "auto",
        min_freq: int = 3,
        top: int = 10,
        gold: str | None = None,
        weak: bool = False,
        output: str | Path | None = None,
    ) -> pd.DataFrame:
        """A collocation dictionary's entry for each word, with the `top` rows of each group. `gold` names
        the list with an editor's ticks. It is also written to any `output`.

        >>> collox.demo().entry("effort").query("heading == 'verb + effort'").citation.iloc[0]
        'make an effort'
        """
        if not (
            headwords := [
                find_headword(self._dataset.corpus, word, pos) for word in as_tuple(words)
            ]
        ):
            raise ColloxError("Name at least one word.")
        limits = whole_number("min_freq", min_freq), whole_number("top", top, 1)
        return _written(
            entries(
                self._workspace.labels,
                headwords,
                text("by", by),
                *limits,
                gold,
                switch("weak", weak),
            ),
            output,
        )

    @named_options
    def similar(self, word: str, *, pos: str | None = None, top: int = 10) -> pd.DataFrame:
        """The words that share most of this one's collocates.

        >>> collox.demo().similar("nation", top=1).word[0]
        'country'
        """
        return similar_words(
            find_headword(self._dataset.corpus, text("word", word), pos),
            whole_number("top", top, 1),
        )

    @named_options
    def word(
        self,
        word: str,
        *,
        pos: str | None = None,
        by: str = DEFAULT_MEASURE,
        min_freq: int = 3,
        top: int | None = None,
        window: str | tuple[int, int] | None = None,
        where: Names = (),
    ) -> pd.DataFrame:
        """A word's collocates by relation, or within a `window` of so many words left and right.

        `top` counts in each relation, and `where` chooses documents.

        >>> collox.demo().word("depend", window="0:1", top=2).collocate.tolist()
        ['upon', 'on']
        """
        spans = None if window is None else interval("window", window, whole_number, "5:5")
        least = whole_number("min_freq", min_freq)
        corpus = self._dataset.corpus
        return collocates(
            corpus, text("word", word), pos, by, least, _top(top), spans, as_conditions(where)
        )

    @named_options
    def search(
        self,
        query: str,
        *,
        where: Names = (),
        top: int | None = None,
        order: str = "text",
        count_by: str | None = None,
        part: int | None = None,
        window: str | tuple[int, int] | None = None,
        by: str = DEFAULT_MEASURE,
        min_freq: int = 3,
        over: str | None = None,
    ) -> pd.DataFrame:
        """A line for each match of some words, or of a CQL query.

        Instead, `count_by` lists what matched, or what one `part` of the query did. `window` lists
        the matches' collocates, and `over` gives their frequency by some metadata.

        >>> collox.demo().search("take * of", count_by="lemma", part=2).match[0]
        'advantage'
        """
        found = results.search(self._dataset.corpus, text("query", query), as_conditions(where))
        for notice in found.notices:
            warnings.warn(notice, stacklevel=3)
        batches = tables.result_table(
            found,
            _top(top),
            text("order", order),
            _text_if_any("count_by", count_by),
            None if part is None else whole_number("part", part),
            None if window is None else interval("window", window, whole_number, "5:5"),
            text("by", by),
            whole_number("min_freq", min_freq),
            _text_if_any("over", over),
        )
        return pa.concat_tables(batches).to_pandas()

    @named_options
    def compare(
        self,
        where: Names = (),
        against: Names = (),
        *,
        reference: str | Collocations | None = None,
        show: str | None = None,
        top: int | None = None,
        reverse: bool = False,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
    ) -> pd.DataFrame:
        """What marks the documents `where` against others, which by default are the rest, or against
        a `reference` corpus. The first side's own come first.

        >>> collox.demo("surface").compare("year=1790..1899", "year=1900..2099").form[0]
        'United States'
        """
        if isinstance(reference, Collocations):
            other: Corpus | None = reference._dataset.corpus
        else:
            other = (
                None
                if reference is None
                else self._workspace.dataset(text("reference", reference)).corpus
            )
        found = compare(
            self._unranked(locals()), as_conditions(where), as_conditions(against), other
        )
        for note in found.notes:
            warnings.warn(note, stacklevel=3)
        return pa.concat_tables(
            found.rows.batches(_top(top), switch("reverse", reverse))
        ).to_pandas()

    @named_options
    def trends(
        self,
        over: str,
        *,
        periods: int | None = None,
        where: Names = (),
        show: str | None = None,
        top: int | None = None,
        reverse: bool = False,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
    ) -> pd.DataFrame:
        """What rises and falls `over` years, dates or other numbers, risers first.

        >>> collox.demo("surface").trends("year", show="compounds", top=2).form.tolist()
        ['last year', 'health care']
        """
        most = None if periods is None else whole_number("periods", periods)
        found = trends(self._unranked(locals()), text("over", over), as_conditions(where), most)
        return pa.concat_tables(
            found.rows.batches(_top(top), switch("reverse", reverse))
        ).to_pandas()

    @named_options
    def contexts(self, pair: str, *, pattern: Names = (), relation: Names = ()) -> Contexts:
        """A pair's immediate neighbours, `left` and `right`, and its context `words`.

        Of several candidates with these two words, the commonest in this order is taken.

        >>> collox.demo("surface").contexts("United States").left.word[0]
        'the'
        """
        return contexts(self._dataset, self._candidate(pair, pattern, relation).id)

    @named_options
    def concordance(
        self, pair: str, top: int | None = None, *, pattern: Names = (), relation: Names = ()
    ) -> pd.DataFrame:
        """A line for each occurrence of a pair, with the best examples first.

        >>> collox.demo("surface").concordance("red tape", top=1).node.tolist()
        ['red tape']
        """
        self._dataset.corpus.require_text()
        lines = concordance(self._dataset, self._candidate(pair, pattern, relation).key)
        return lines.table(lines.order(ORDERS[0])[: _top(top)]).to_pandas()

    @named_options
    def scatterplot(
        self, x: str = "pmi", y: str = "t_test", *, min_freq: int | None = None
    ) -> go.Figure:
        """The candidates by two measures, coloured by pattern, as a Plotly figure.

        >>> collox.demo("surface").scatterplot("pmi", "log_dice").layout.yaxis.title.text
        'logDice'
        """
        x, y = map(self._dataset.column_key, (x, y))
        rows, _ = plotted(self._dataset, Filters(min_freq=min_freq))
        scores = self._dataset.columns(list(dict.fromkeys((x, y))), rows["id"].to_numpy())
        groups, colours = pattern_groups(rows["pattern"])
        points = rows[[]].assign(
            x=scores[x].to_numpy(), y=scores[y].to_numpy(), pair=rows["wording"], group=groups
        )
        return scatterplot(points, name_of(x), name_of(y), colours)

    @named_options
    def network(
        self,
        word: str,
        *,
        pos: str | None = None,
        by: str = DEFAULT_MEASURE,
        min_freq: int = 3,
        top: int = 12,
    ) -> go.Figure:
        """A word and its strongest collocates, with their counts, as a Plotly figure.

        >>> "support" in str(collox.demo().network("strong", by="f"))
        True
        """
        headword = find_headword(self._dataset.corpus, text("word", word), pos)
        links = network(
            [headword], by, whole_number("min_freq", min_freq), whole_number("top", top, 1)
        )
        if links.empty:
            raise ColloxError(f"No collocate of '{word}' is frequent enough. Lower min_freq.")
        return word_network(links, {(headword.word, headword.pos)})

    @named_options
    def evaluate(
        self,
        gold: str,
        measures: Names = (),
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> PlottedEvaluation:
        """Score the measures against a gold list. The result's `table` is what the command prints.

        `fold` names the folds to score, and `by` the measure that `min_score` refers to.

        >>> result = collox.demo("surface").evaluate("wordnet", "pmi,log_dice", recall="0:1")
        >>> result.best
        'log_dice'
        """
        return PlottedEvaluation.around(evaluate(self._sample(locals()), as_tuple(measures)))

    @named_options
    def combine(
        self,
        gold: str,
        models: Names = (),
        features: Names = (),
        measures: Names = (),
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> Combination:
        """Cross-validate learned rankers. The result has a `table` and an `evaluation`.

        >>> collox.demo("surface").combine("wordnet", "lda", "measures,pos").evaluation.best
        'lda'
        """
        return combine(
            self._sample(locals()), as_tuple(models), as_tuple(features), as_tuple(measures)
        )

    @named_options
    def by_features(
        self,
        gold: str,
        models: Names = (),
        features: Names = (),
        measures: Names = (),
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> pd.DataFrame:
        """Each model's MAP as it gets one more set of features, as `combine --by-features` prints it.

        >>> list(collox.demo().by_features("wordnet", "lda"))
        ['name', 'measures', 'measures+pos', 'measures+pos+relation']
        """
        return by_features(
            self._sample(locals()), as_tuple(models), as_tuple(features), as_tuple(measures)
        )

    @named_options
    def across_sets(
        self,
        gold: str,
        others: Sets = (),
        models: Names = (),
        features: Names = (),
        measures: Names = (),
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> Comparison:
        """This set beside up to three `others`. The result has `measures`, `models` and `reduced`.

        Each other set is a data set's name, followed by any gold list and filters of its own.

        >>> others = ["sotu/dependency", "sotu/surface min_freq=20"]
        >>> list(collox.demo("surface").across_sets("wordnet", others, measures="pmi").measures)
        ['A: sotu/surface', 'B: sotu/dependency', 'C: sotu/surface, filtered']
        """
        sample = self._sample(locals())
        sets = named_sets([sample, *other_sets(self._workspace, sample, others)])
        return Comparison(sets, as_tuple(models), as_tuple(features), as_tuple(measures))

    @named_options
    def distances(
        self,
        gold: str,
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> pd.DataFrame:
        """How many labelled pairs of each category occur at each distance.

        >>> list(collox.demo("distance").distances("wordnet"))
        ['category', '1', '2', '3', '4', 'any']
        """
        return categories_by_distance(self._sample(locals())).copy()

    @named_options
    def learning_curve(
        self,
        gold: str,
        model: str = DEFAULT_MODEL,
        *,
        features: Names = (),
        measures: Names = (),
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> LearningCurve:
        """MAP by number of labels, as `collox combine --learning-curve` prints it.

        >>> list(collox.demo("surface").learning_curve("wordnet", "lda", measures="study13").needed)
        [90, 95, 99]
        """
        return learning_curve(self._trial(locals()))

    @named_options
    def reduce(
        self,
        gold: str,
        model: str = REDUCED_MODEL,
        clusters: int = CLUSTERS,
        measures: Names = (),
        *,
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> Reduction:
        """Drop measures one at a time. The result has a `table` and the `recommended` measures.

        `kept` lists those with their own MAP, and `models` sets the reduced model beside the whole.

        >>> collox.demo("surface").reduce("wordnet", clusters=4).table["size"].tolist()
        [4, 3, 2, 1]
        """
        return reduce(
            self._sample(locals()), model, whole_number("clusters", clusters, 1), as_tuple(measures)
        )

    @named_options
    def train(
        self,
        gold: str,
        name: str,
        model: str = DEFAULT_MODEL,
        replace: bool = False,
        *,
        features: Names = (),
        measures: Names = (),
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> Card:
        """Train a ranker on all labels and save it, as `collox combine --save` does.

        >>> sotu = collox.demo("surface")
        >>> sotu.train("wordnet", "mine", "lda").labels == len(sotu.rank(by="mine"))
        True
        """
        return train_and_save(
            self._workspace, self._trial(locals()), name, switch("replace", replace)
        )

    @named_options
    def report(
        self,
        gold: str,
        models: Names = (),
        features: Names = (),
        measures: Names = (),
        *,
        compare: Sets = (),
        by: str = DEFAULT_MEASURE,
        word: str | None = None,
        min_freq: int | None = None,
        max_freq: int | None = None,
        min_score: float | None = None,
        min_range: int | None = None,
        max_dp: float | None = None,
        min_mean_distance: float | None = None,
        max_mean_distance: float | None = None,
        pattern: Names = (),
        relation: Names = (),
        no_names: bool = False,
        no_function_words: bool = False,
        length: Numbers = (),
        fragments: bool = False,
        words: Names = (),
        stop_words: Names = (),
        folds: int = Protocol.folds,
        held_out: int = Protocol.held_out,
        recall: Interval = Protocol.recall,
        seed: int = Protocol.seed,
        group_by: str = Protocol.group_by,
        fold: Numbers = (),
        all_labels: bool = False,
    ) -> Report:
        """Repeat the study. The result has the `html` and the `tables`.

        `compare` names other sets, as `across_sets` takes them.

        >>> report = collox.demo("surface").report("wordnet", "lda", pattern="ADJ:NOUN")
        >>> "measures.csv" in report.tables
        True
        """
        sample = self._sample(locals())
        chosen = as_tuple(models), as_tuple(features), as_tuple(measures)
        return make_report(sample, *chosen, others=other_sets(self._workspace, sample, compare))

    def _candidate(self, pair: str, pattern: Names, relation: Names) -> Candidate:
        filters = Filters(
            text("pair", pair), pattern=as_tuple(pattern), relation=as_tuple(relation)
        )
        return find_candidate(self._dataset, filters)

    def _listing(self, options: Mapping[str, Any], is_dictionary: bool = False) -> Listing:
        filters, precision = Filters.among(options, with_labels=True), options["expected_precision"]
        self._warn(filters, depth=4)
        by, measures = options["by"], as_tuple(options["measures"])
        if is_dictionary:
            by, measures = dictionary_order(self._dataset, by, measures, filters)
        show, reference = (_text_if_any(key, options[key]) for key in ("show", "reference"))
        listing = ranked_list(
            self._workspace,
            self._dataset,
            by,
            measures,
            filters,
            reverse=switch("reverse", options["reverse"]),
            expected_precision=None
            if precision is None
            else number("expected_precision", precision),
            gold=options["gold"],
            protocol=Protocol.among({**options, "fold": ()}),
            show=show,
            reference=reference,
        )
        if listing.by == "termhood" and (lack := listing.lacks()):
            warnings.warn(lack, stacklevel=4)
        return listing

    def _unranked(self, options: Mapping[str, Any]) -> Listing:
        self._warn(filters := Filters.among(options), depth=4)
        return Listing.unranked(self._dataset, filters, _text_if_any("show", options["show"]))

    def _sample(self, options: Mapping[str, Any], depth: int = 4) -> Sample:
        filters, protocol = Filters.among(options), Protocol.among(options)
        self._warn(filters, depth)
        return Sample.of(
            self._workspace, self._dataset, options["gold"], filters, protocol, options["by"]
        )

    def _trial(self, options: Mapping[str, Any]) -> Trial:
        features, measures = as_tuple(options["features"]), as_tuple(options["measures"])
        return Trial.of(self._sample(options, depth=5), options["model"], features, measures)

    def _warn(self, filters: Filters, depth: int) -> None:
        """`depth` is how many calls away the user's own line is."""
        for notice in build_notices(self._dataset, filters):
            warnings.warn(notice, stacklevel=depth + 1)


def open(dataset: str, home: Home = None) -> Collocations:
    """Open `CORPUS/KIND`, or a corpus's first kind. `home` is the workspace folder.

    >>> collox.open("sotu/surface")
    <Collocations sotu/surface: 16,425 candidates>
    """
    workspace = Workspace(home)
    return Collocations(workspace, workspace.dataset(text("dataset", dataset)))


@named_options
def build(
    paths: Paths | Iterable[Any],
    name: str | None = None,
    replace: bool = False,
    home: Home = None,
    progress: Progress = silent,
    *,
    pairs: Names = (),
    expressions: Names = (),
    unit: str = Counting.unit,
    keep_case: bool = False,
    min_freq: int | None = None,
    max_distance: int = Counting.max_distance,
    patterns: Names = Counting.patterns,
    count_only: Names = (),
    context: bool = True,
    context_words: int | None = None,
    format: str | None = None,
    columns: Names = (),
    encoding: str = "utf-8",
    language: str | None = None,
    spacy: str | None = None,
    udpipe: str | Path | None = None,
    lines: str | None = None,
    tokenised: bool = False,
    text_column: str | None = None,
    sheet: Names = (),
    where: Names = (),
    skip_bad_sentences: bool = False,
    memory: str | None = None,
    cluster: str | None = None,
) -> Collocations:
    """Build a corpus, and open its first kind. With no name it lasts only as long as the result.

    It takes files and folders; a list, Series or dict of texts; a frame with a column of texts and
    their metadata; lists of tokens; or spaCy Docs. One string alone is always a path.

    >>> collox.build(["Strong tea is good", "We like strong tea"], min_freq=2).rank().form.tolist()
    ['strong tea']
    >>> _ = Path("tea.txt").write_text("We like strong teas. Strong tea is good.")
    >>> collox.build("tea.txt", "tea", language="en", min_freq=2).rank().word2.tolist()
    ['tea']
    """
    settings, resources = Settings.among(locals()), Resources.of(memory, cluster)
    files, in_memory = paths_or_inputs(paths, settings.reading)
    workspace, may_replace = Workspace(home), switch("replace", replace)
    place = TemporaryWorkspace(workspace) if name is None else workspace
    name = "temporary" if name is None else name
    corpus = pipeline.build(
        place, files, name, settings, may_replace, resources, progress, in_memory
    )
    # Its labels and rankers are still the user's own.
    return Collocations(workspace, Dataset(corpus), place)


@named_options
def add_gold(
    paths: Paths,
    name: str,
    label_columns: Names = (),
    positive: Names = (),
    rule: str | None = None,
    replace: bool = False,
    home: Home = None,
    *,
    label_column: Names = (),
    word_column: Names = (),
    ignore_column: Names = (),
    blank: str | None = None,
    header: bool | None = None,
    sheet: Names = (),
    columns: Names = (),
    encoding: str = "utf-8",
) -> Imported:
    """Import a gold list, as `collox gold` does. `label_columns` is the same as `label_column`.

    >>> _ = Path("ours.csv").write_text("pair,ann,bob\\nred tape,1,1\\nred car,0,1\\n")
    >>> collox.add_gold("ours.csv", "ours", label_column="ann,bob", rule="any").judges
    ['ann', 'bob']
    """
    choices = GoldChoices(
        label_columns=as_tuple(label_columns) + as_tuple(label_column),
        word_columns=as_tuple(word_column),
        ignore_columns=as_tuple(ignore_column),
        header=None if header is None else switch("header", header),
        sheets=(sheet,) if isinstance(sheet, str) else as_tuple(sheet),
        positive=as_tuple(positive),
        blank=blank,
        rule=rule,
    )
    reading = Settings.among(locals()).reading
    return import_gold(
        Workspace(home).labels, _listed(paths), name, reading, choices, switch("replace", replace)
    )


def rename_gold(name: str, new_name: str, home: Home = None) -> None:
    """Give a gold list another name.

    >>> collox.rename_gold("wordnet", "princeton")
    """
    Workspace(home).labels.rename(name, new_name)


def remove_gold(name: str, home: Home = None) -> None:
    """Put a gold list aside. Its votes are kept, for `restore_gold`.

    >>> collox.remove_gold("wordnet")
    """
    Workspace(home).labels.remove(name)


def restore_gold(name: str, new_name: str | None = None, home: Home = None) -> None:
    """Bring back the last removed or replaced list of this name, or an earlier one as NAME@N.

    >>> collox.remove_gold("wordnet")
    >>> collox.restore_gold("wordnet@1")
    """
    Workspace(home).labels.restore(name, new_name)


def demo(kind: str = "dependency", home: Home = None, progress: Progress = silent) -> Collocations:
    """Open the demo corpus, building it on first use.

    >>> collox.demo("surface").name
    'sotu/surface'
    """
    demo_corpus.ensure_demo(Workspace(home), progress)
    return open(f"{demo_corpus.NAME}/{kind}", home)


def datasets(home: Home = None) -> pd.DataFrame:
    """The data sets of the workspace, with their sizes.

    >>> collox.datasets().dataset.tolist()[:3]
    ['sotu/dependency', 'sotu/surface', 'sotu/distance']
    """
    table, problems = Workspace(home).overview()
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    return table.to_pandas()


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | PathLike) else list(paths)


def _written(dictionary: Dictionary, output: str | Path | None) -> pd.DataFrame:
    if output is not None:
        save_dictionary(dictionary, output)
    return dictionary.frame()


def _text_if_any(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def _top(top: int | None) -> int | None:
    return None if top is None else whole_number("top", top)
