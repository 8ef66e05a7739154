"""The report's findings, in the order of the study."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from collox.charts import curves, learning, maps, matrices
from collox.charts.windows import marked_windows
from collox.errors import CancelledError, ColloxError
from collox.evaluation.significance import TESTS
from collox.experiments import combination, comparison, distances, verdicts
from collox.experiments.feature_sets import by_features
from collox.experiments.learning_curve import learning_curve
from collox.experiments.measures import FREQUENCY, correlations, evaluate, with_built_in
from collox.experiments.reduction import reduce
from collox.experiments.sets import describe_sets
from collox.labels.sample import Sample
from collox.lists.columns import FAMILIAR, column
from collox.lists.listing import Listing
from collox.lookup.contexts import contexts
from collox.rankers.models import MODELS
from collox.rankers.names import ranker_label
from collox.rankers.trial import Trial
from collox.runtime.progress import Progress, part
from collox.text.words import counted

_LISTED_WORDS = 15


class Table(NamedTuple):
    name: str
    """That of its files."""
    exact: pd.DataFrame
    readable: pd.DataFrame
    note: str = "Figures are in per cent."


@dataclass
class Section:
    title: str
    text: str
    figures: dict[str, go.Figure] = field(default_factory=dict)
    """By caption."""
    tables: Sequence[Table] = ()
    html: str = ""


def sections(
    sets: Mapping[str, Sample],
    models: Sequence[str],
    features: Sequence[str],
    measures: Sequence[str],
    progress: Progress,
) -> Iterator[Section]:
    """The study is made on the first set. An experiment that these labels or folds do not allow
    says so, and the rest go on."""
    sample, models = next(iter(sets.values())), combination.model_names(models or ["all"])
    progress(0, "Evaluating the measures")
    yield from _single_measures(sample, measures)
    chosen, has_text, has_others = (
        (models, features, measures),
        sample.dataset.has_text,
        len(sets) > 1,
    )
    # Each has its rough share of the time, or none if it does not apply.
    experiments: list[tuple[str, int, Callable[[Progress], tuple]]] = [
        (
            "The contexts of a pair",
            sample.dataset.kind.has_contexts,
            lambda _: _contexts(sample, measures),
        ),
        ("Categories by distance", has_text, lambda _: _distances(sample)),
        ("Measures on other sets", has_others, lambda _: _measures_by_set(sets, measures)),
        ("Combining measures", 30, partial(_combination, sample, *chosen)),
        ("What further features add", 30, partial(_features, sample, *chosen)),
        ("Models on other sets", 15 * (len(sets) - 1), partial(_models_by_set, sets, *chosen)),
        ("How many labels are needed", 20, partial(_learning, sample, models[0], *chosen[1:])),
        ("How many measures are needed", 5, partial(_reduction, sample, measures)),
        ("Reduced against whole", 10 * len(sets), partial(_reduced_by_set, sets, *chosen)),
    ]
    done, total = 0, sum(share for _, share, _ in experiments)
    for title, share, run in experiments:
        try:
            if share:
                yield Section(title, *run(part(progress, done / total, (done + share) / total)))
        except CancelledError:
            raise
        except ColloxError as error:
            yield Section(title, f"This was left out. {error}")
        done += share


def _single_measures(sample: Sample, measures: Sequence[str]) -> Iterator[Section]:
    result = evaluate(sample, measures)
    built_in, beside = (
        sample.dataset.kind.built_in,
        result if measures else with_built_in(sample, result),
    )
    wanted = result.best, FREQUENCY, *(measures or (built_in, *FAMILIAR))
    drawn = [name for name in beside.map.index if name in wanted]
    aside = (
        ""
        if measures
        else f" {ranker_label(built_in)}, which needs no labels, scores {100 * beside.map[built_in]:.1f} %."
    )
    yield Section(
        "Single measures",
        f"{ranker_label(result.best)} ranks best, with a MAP of {100 * result.map.iloc[0]:.1f} %. Raw frequency "
        f"scores {100 * result.map[FREQUENCY]:.1f} %, and the baseline is {100 * result.baseline:.1f} %.{aside}",
        {
            "Averaged precision-recall curves. Recalls that MAP leaves out are shaded.": curves.precision_recall(
                beside, drawn
            ),
            "Precision in the n best.": curves.precision_in_n_best(beside, drawn),
            "MAP of each measure, with 95 % confidence intervals over the folds.": maps.map_bars(
                result
            ),
        },
        [Table("measures", result.table, verdicts.readable_table(result.table))],
    )
    if result.is_testable:
        tests = {
            f"{test}, uncorrected.": matrices.significance_matrix(result.p_values(test))
            for test in TESTS
        }
        yield Section("Significance", verdicts.tie_with_best(result), tests)
    if len(measures) == 1:
        return
    found = correlations(
        sample.dataset, sample.filters, tuple(measures or sample.dataset.measures), "Spearman"
    )
    figures = {
        "Spearman correlations of the measures, clustered.": matrices.correlation_matrix(found),
        "Variance explained by principal components.": matrices.explained_variance(
            found.explained_variance
        ),
    }
    yield Section(
        "How alike the measures are", verdicts.redundancy(found.explained_variance), figures
    )


def _combination(
    sample: Sample,
    models: Sequence[str],
    features: Sequence[str],
    measures: Sequence[str],
    progress: Progress,
) -> tuple:
    result = combination.combine(sample, models, features, measures, progress)
    scored = result.evaluation
    given = {model: Trial.of(sample, model, features).features.sets for model in models}
    text = (
        f"{ranker_label(scored.best)} reaches a MAP of {100 * scored.map.iloc[0]:.1f} %. "
        "The best of all single measures, "
        f"{ranker_label(result.best_measure)}, reaches {100 * scored.map[result.best_measure]:.1f} %. Features: "
        + "; ".join(f"{MODELS[model].name}: {', '.join(sets)}" for model, sets in given.items())
        + "."
    )
    figures = {
        "Averaged precision-recall curves of the learned rankers.": curves.precision_recall(
            scored, list(scored.map.index)
        )
    }
    if scored.is_testable:
        figures |= {
            f"{test} of the learned rankers.": matrices.significance_matrix(scored.p_values(test))
            for test in TESTS
        }
    return (
        text,
        figures,
        [
            Table(
                "combination",
                result.table,
                verdicts.readable_table(result.table, result.best_measure),
            )
        ],
    )


def _learning(
    sample: Sample, model: str, features: Sequence[str], measures: Sequence[str], progress: Progress
) -> tuple:
    curve = learning_curve(Trial.of(sample, model, features, measures), progress)
    figure = learning.learning_curve(
        curve.table, model, curve.needed, 100 * evaluate(sample).map.iloc[0]
    )
    table = Table("learning-curve", curve.table, verdicts.readable_table(curve.table))
    return verdicts.labels_needed(curve.needed, curve.table), {"Learning curve.": figure}, [table]


def _reduction(sample: Sample, measures: Sequence[str], progress: Progress) -> tuple:
    result = reduce(sample, measures=measures, progress=progress)
    models, singles = result.models.evaluation, result.singles
    figures = {
        "MAP of linear discriminant analysis as measures are dropped.": learning.reduction_path(
            result.table
        ),
        "Clusters of measures on the held-out fold.": matrices.cluster_tree(
            result.correlations, result.measures(0)
        ),
        "Precision-recall curves of the reduced and the whole model.": curves.precision_recall(
            models, list(models.map.index)
        ),
        "Precision-recall curves of the reduced model's measures.": curves.precision_recall(
            singles, list(singles.map.index), are_many=True
        ),
    }
    tables = [
        Table(
            "kept-measures", result.kept, verdicts.readable_kept(result.kept), verdicts.KEPT_NOTE
        ),
        Table("reduction", result.table, verdicts.readable_table(result.table)),
    ]
    return verdicts.reduced(result.table, result.recommended_step), figures, tables


def _contexts(sample: Sample, measures: Sequence[str]) -> tuple:
    best = sample.dataset.column_key(evaluate(sample, measures).best)
    # A minimum score refers to another measure, so the filters are applied first.
    ids = Listing(sample.dataset, sample.by, filters=sample.filters).ids()
    rows = sample.dataset.columns(list(dict.fromkeys([best, "f", "id"])), ids).to_pandas()
    found = contexts(sample.dataset, int(rows.nlargest(1, list(rows)[:-1])["id"].iloc[0]))
    pair, readable = found.candidate, verdicts.readable_contexts(found)
    notes = {
        "left": "What stands just before it, as the left context entropy counts it.",
        "right": "What stands just after it.",
        "words": "Its commonest context words, and how often each is near either word alone.",
    }
    tables = [
        Table(f"context-{key}", getattr(found, key), readable[key][:_LISTED_WORDS], note)
        for key, note in notes.items()
    ]
    text = (
        f"{column(best).label} ranks “{pair.wording}” first. It occurs {counted(pair.f, 'time')}."
    )
    return text, {}, tables, marked_windows(found.examples())


def _distances(sample: Sample) -> tuple:
    table = distances.categories_by_distance(sample)
    return "", {}, [Table("distances", table, verdicts.readable_distances(table), distances.NOTE)]


def _features(
    sample: Sample,
    models: Sequence[str],
    features: Sequence[str],
    measures: Sequence[str],
    progress: Progress,
) -> tuple:
    table = by_features(sample, models, features, measures, progress)
    figures = {"MAP by model and features.": learning.grouped_maps(table.set_index("name"))}
    readable = verdicts.readable_features(table)
    return "", figures, [Table("features", table, readable, verdicts.FEATURES_NOTE)]


def _measures_by_set(sets: Mapping[str, Sample], measures: Sequence[str]) -> tuple:
    found = comparison.measures_by_set(sets, measures)
    table = _table_by_set("measures-by-set", found, sets)
    return verdicts.agreement_of_sets(found), maps.set_figures(found), [table]


def _models_by_set(
    sets: Mapping[str, Sample],
    models: Sequence[str],
    features: Sequence[str],
    measures: Sequence[str],
    progress: Progress,
) -> tuple:
    found = comparison.models_by_set(sets, models, features, measures, progress)
    figures = {"MAP by model and set.": learning.grouped_maps(found)}
    return verdicts.agreement_of_sets(found), figures, [_table_by_set("models-by-set", found, sets)]


def _reduced_by_set(
    sets: Mapping[str, Sample],
    models: Sequence[str],
    features: Sequence[str],
    measures: Sequence[str],
    progress: Progress,
) -> tuple:
    found = comparison.reduced_by_set(sets, models, features, measures, progress)
    note = f"{verdicts.reduced_note(found)} {_key_to(sets)}"
    return "", {}, [Table("reduced", found.table, verdicts.readable_reduced(found.table), note)]


def _table_by_set(name: str, found: pd.DataFrame, sets: Mapping[str, Sample]) -> Table:
    exact = found.reset_index()
    return Table(name, exact, verdicts.readable_maps(exact), f"MAP in per cent. {_key_to(sets)}")


def _key_to(sets: Mapping[str, Sample]) -> str:
    return " ".join(f"{name} is {about}." for name, about in describe_sets(sets).items())
