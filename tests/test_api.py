import doctest
import inspect

import numpy as np
import pytest

import collox
from collox import api
from collox.cli import cli
from tests.corpora import copy_workspace

VERBS = {
    **{name: (name, getattr(api.Collocations, name)) for name in ("rank", "word", "evaluate")},
    **{name: (name, getattr(api.Collocations, name)) for name in ("combine", "reduce", "report")},
    **{
        name: (name, getattr(api.Collocations, name))
        for name in ("search", "compare", "trends", "entry", "similar")
    },
    "dictionary": ("rank", api.Collocations.dictionary),
    "learning_curve": ("combine", api.Collocations.learning_curve),
    "by_features": ("combine", api.Collocations.by_features),
    "train": ("combine", api.Collocations.train),
    "build": ("build", api.build),
    "add_gold": ("gold", api.add_gold),
}
# The docs say what stands in for each of these.
NOT_KEYWORDS = {
    "output",
    "tables",
    "dictionary",
    "save",
    "learning_curve",
    "by_features",
    "replace",
    "encoding",
}
PUBLIC = {
    **{name: method for name, method in vars(api.Collocations).items() if name[0] != "_"},
    **{name: getattr(api, name) for name in collox.__all__ if name.islower()},
}


@pytest.mark.parametrize("verb", VERBS)
def test_each_option_of_a_command_is_a_typed_keyword_with_its_default(verb):
    command, function = VERBS[verb]
    keywords = inspect.signature(function).parameters
    assert all(item.kind != item.VAR_KEYWORD for item in keywords.values())
    assert all(item.annotation != item.empty for name, item in keywords.items() if name != "self")
    for option in cli.commands[command].params:
        name = next((flag for flag in option.opts if flag[:2] == "--"), "--")[2:].replace("-", "_")
        if name and name not in NOT_KEYWORDS and (name, "model" in keywords) != ("models", True):
            assert name in keywords
            if type(option.default) in (int, str) and name != "recall":
                assert keywords[name].default == option.default


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_in_a_docstring_runs(name, demo_home, home, tmp_path, monkeypatch):
    copy_workspace(demo_home, home)
    monkeypatch.chdir(tmp_path)
    names = {"collox": collox, "Path": type(tmp_path)}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_values_may_be_written_as_on_the_command_line(stocked):
    found = collox.open("planted")
    assert found.word("bation", window="1:1").equals(found.word("bation", window=(1, 1)))
    assert found.rank(min_freq="9", top=np.int64(3)).equals(found.rank(min_freq=9.0, top=3))
    assert found.evaluate("bound", "pmi", fold="1,3").ap.shape[1] == 2


@pytest.mark.parametrize(
    ("verb", "options", "message"),
    [
        ("rank", {"top": -1}, "top must be a whole number, 0 or more, not -1"),
        ("dictionary", {"top": "few"}, "top must be a whole number"),
        ("entry", {"words": "bation", "pos": 3}, "no part of speech"),
        ("rank", {"min_freq": "many"}, "min_freq must be a whole number, 0 or more, not 'many'"),
        ("rank", {"min_score": float("nan")}, "min_score must be a number"),
        ("rank", {"no_names": "no"}, "no_names must be True or False"),
        ("rank", {"word": 7}, "word must be text"),
        ("rank", {"minfreq": 3}, "no option of rank called 'minfreq'.* min_freq"),
        ("rank", {"label": "yes"}, "come from a gold list"),
        ("word", {"word": "on", "window": "wide"}, "window must be two numbers such as 5:5"),
        ("word", {"word": "on", "top": -1}, "top must be"),
        ("evaluate", {"gold": "bound", "only_folds": [1]}, "called 'only_folds'.* fold"),
        ("evaluate", {"gold": "bound", "folds": 2.5}, "folds must be a whole number"),
        ("reduce", {"gold": "bound", "clusters": "some"}, "clusters must be"),
    ],
)
def test_a_wrong_value_is_named(stocked, verb, options, message):
    with pytest.raises(collox.ColloxError, match=message):
        getattr(collox.open("planted"), verb)(**options)


@pytest.mark.parametrize("options", [{"min_freq": "many"}, {"context": "no"}, {"language": 1}])
def test_a_wrong_value_for_a_build_is_named(planted_folder, options):
    with pytest.raises(collox.ColloxError, match=f"{next(iter(options))} must be"):
        collox.build(planted_folder / "planted.conllu", "x", **options)
