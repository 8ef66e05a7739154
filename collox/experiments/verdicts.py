"""Results in words, for pages and reports."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from collox.evaluation.result import Evaluation
from collox.experiments.comparison import ReducedModels
from collox.lookup.contexts import Contexts
from collox.rankers.names import numbered_label, ranker_label

_HEADINGS = {
    "name": "Ranker",
    "labels": "Labels",
    "size": "Measures",
    "dropped": "Just dropped",
    "map": "MAP",
    "held_out_map": "MAP, held out",
    "note": "Note",
    "ci_low": "95 % from",
    "ci_high": "95 % to",
    "precision_20": "Precision at 20 % recall",
    "precision_50": "at 50 %",
    "precision_80": "at 80 %",
    "gain": "Gain (%)",
    "map_unseen_words": "MAP on unseen words",
    "p_t_test": "p, t-test",
    "p_wilcoxon": "p, Wilcoxon",
}


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def tie_with_best(result: Evaluation, holm: bool = False) -> str:
    best = ranker_label(result.best)
    alike = [ranker_label(name) for name in result.like_the_best(holm)]
    test = "paired t-test at the 5 % level" + (", with Holm’s correction" if holm else "")
    if not alike:
        return f"{best} is significantly better than every other ranker ({test})."
    return f"{len(alike)} of the others cannot be told from the best, {best} ({test}): {listed(alike)}."


def readable_table(table: pd.DataFrame, best_measure: str = "") -> pd.DataFrame:
    """A table of results under names for people, without the single folds."""
    names = {"best_measure": f"Best single measure: {numbered_label(best_measure)}"}
    # The best ranker is not tested against itself.
    table = table.assign(
        **{
            key: table[key].mask(table.index == table[key].first_valid_index())
            for key in table.filter(regex="^p_")
        }
    )
    named = table.assign(
        **{
            key: [names.get(name) or numbered_label(name) for name in table[key]]
            for key in ("name", "dropped")
            if key in table
        }
    )
    return (
        named[[key for key in _HEADINGS if key in named]]
        .dropna(axis=1, how="all")
        .rename(columns=_HEADINGS)
    )


def labels_needed(needed: dict[int, int], curve: pd.DataFrame) -> str:
    steps = [
        f"about {float(f'{count:.2g}'):,.0f} give {share} %" for share, count in needed.items()
    ]
    final = curve.iloc[-1]
    return (
        f"All {final['labels']:,.0f} labels of the training folds give a MAP of {final['map']:.1f} %. "
        f"Of that score, {listed(steps)}."
    )


def redundancy(explained_variance: np.ndarray) -> str:
    needed = np.searchsorted(explained_variance.cumsum(), 0.95) + 1
    return (
        f"These {len(explained_variance)} measures repeat each other: {needed} principal components "
        f"explain 95 % of their variance, and the first alone {100 * explained_variance[0]:.0f} %."
    )


def reduced(path: pd.DataFrame, step: int) -> str:
    first, chosen = path.iloc[0], path.iloc[step]
    names = listed([ranker_label(key) for key in chosen["measures"].split(",")])
    subject = "One measure reaches" if chosen["size"] == 1 else f"{chosen['size']} measures reach"
    verdict = (
        f"{subject} a MAP of {chosen['map']:.1f} %, "
        f"against {first['map']:.1f} % for {first['size']}: {names}."
    )
    if chosen["map"] < first["map"] - 3:
        verdict += " The held-out fold, which chose this size, is too small to be sure of, so keep more measures."
    return verdict


KEPT_NOTE = (
    "The measures of the reduced model, in the order in which they would be dropped next, each "
    "with its own MAP and that of the last model that has it."
)
FEATURES_NOTE = "MAP of each model. Each column adds a set of features to those before it."


def readable_kept(kept: pd.DataFrame) -> pd.DataFrame:
    names = {"name": "Measure", "own_map": "Own MAP", "size": "Model size", "map": "Model MAP"}
    return kept.assign(name=kept["name"].map(numbered_label)).rename(columns=names)


def readable_maps(maps: pd.DataFrame) -> pd.DataFrame:
    """A table of MAPs whose column `name` has rankers."""
    return maps.assign(name=maps["name"].map(numbered_label)).rename(columns={"name": "Ranker"})


def readable_features(table: pd.DataFrame) -> pd.DataFrame:
    steps = {name: f"+ {name.rpartition('+')[2]}" for name in table if "+" in name}
    return readable_maps(table).rename(columns=steps)


def readable_distances(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns={"category": "Category", "any": "Any"})


def readable_reduced(table: pd.DataFrame) -> pd.DataFrame:
    """Two columns of text for each set, with a star on a significant difference."""
    columns = {}
    for name, rows in table.groupby("set", sort=False):
        rows = rows.set_index(["name", "features"])
        whole, fewer = (
            rows[key].map("{:.2f}".format, na_action="ignore").fillna("").astype(str)
            for key in ("whole", "reduced")
        )
        columns[f"{name[0]} whole"] = whole
        columns[f"{name[0]} reduced"] = fewer.mask(rows["significant"], "*" + fewer)
    # A set with more features brings further rows, which belong with their model's.
    order = list(dict.fromkeys(zip(table["name"], table["features"], strict=True)))
    models = list(dict.fromkeys(table["name"]))
    order.sort(key=lambda row: models.index(row[0]))
    wide = pd.DataFrame(columns).loc[order].fillna("").reset_index(drop=True)
    names = [
        ranker_label(model) + (f" ({features.replace('+', ' + ')})" if features else "")
        for model, features in order
    ]
    return pd.concat([pd.Series(names, name="Ranker"), wide], axis=1)


def reduced_note(result: ReducedModels) -> str:
    parts = [
        f"MAP with all measures, and with the {len(result.measures)} that reduction by discriminant "
        "analysis recommends on set A."
    ]
    if result.table["p_t_test"].notna().any():
        parts.append(f"A star marks a significant difference ({result.test}, 5 %, uncorrected).")
    if counts := [f"{count:,} in {name[0]}" for name, count in result.unscored.items() if count]:
        parts.append(
            f"Pairs on which those measures were chosen are not scored ({listed(counts)}), so "
            "these figures may differ from those of other tables."
        )
    parts += [f"Set {name[0]} lacks some of those measures." for name in result.lacking]
    return " ".join(parts)


def agreement_of_sets(maps: pd.DataFrame) -> str:
    best = [
        f"{ranker_label(maps[name].idxmax())} on {name} ({maps[name].max():.1f} %)" for name in maps
    ]
    return f"The best is {listed(best)}."


def readable_contexts(found: Contexts) -> dict[str, pd.DataFrame]:
    """The tables `left`, `right` and `words` under names for people."""
    names = {"pos": "Tag", "count": "Count", "share": "Share (%)"}
    members = {
        f"word{number}": f"Near {member.word} ({number})"
        for number, member in enumerate(found.candidate.members, 1)
    }
    words = {"word": "Context word", "count": "Near the pair", "tf_idf": "tf·idf"}
    return {
        "left": found.left.rename(columns=names | {"word": "Just before"}),
        "right": found.right.rename(columns=names | {"word": "Just after"}),
        "words": found.words.rename(columns=names | members | words),
    }
