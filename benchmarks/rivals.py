"""The same work done with other tools. Each runs in an environment of its own:

    python rivals.py TOOL FILE

By default it prints the adjacent pairs of a CoNLL-U file that occur six times or more, ranked, as
word1, pos1, word2, pos2 and f.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

MIN_FREQ = 6
APOSTROPHE = "'"


def _sentences(path: str) -> Iterator[list[str]]:
    sentence: list[str] = []
    with Path(path).open(encoding="utf-8") as file:
        for line in file:
            cells = line.split("\t", 4)
            if cells[0].isdecimal():
                lemma = cells[1] if cells[2] == "_" else cells[2]
                sentence.append(f"{lemma.lower().replace('’', APOSTROPHE)}\t{cells[3]}")
            elif line == "\n":
                yield sentence
                sentence = []


def _print(pairs: Iterable[tuple[str, int]]) -> None:
    sys.stdout.writelines(f"{pair}\t{f}\n" for pair, f in pairs if "PUNCT" not in pair)


def nltk(path: str) -> None:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    finder = BigramCollocationFinder.from_documents(_sentences(path))
    finder.apply_freq_filter(MIN_FREQ)
    _print(
        ("\t".join(pair), finder.ngram_fd[pair])
        for pair, _ in finder.score_ngrams(BigramAssocMeasures.dice)
    )


def polars_corpus(path: str) -> None:
    import polars as pl
    from polars_corpus import crosstab, logdice

    names = ["id", "form", "lemma", "upos", *"abcdef"]
    rows = pl.scan_csv(
        path,
        separator="\t",
        has_header=False,
        comment_prefix="#",
        quote_char=None,
        schema=dict.fromkeys(names, pl.String),
    )
    rows = rows.filter(~pl.col("id").fill_null("").str.contains_any(["-", "."]))
    lemma = pl.when(pl.col("lemma") == "_").then("form").otherwise("lemma").str.to_lowercase()
    lemma = lemma.str.replace_all("’", APOSTROPHE, literal=True)
    word = pl.when(pl.col("upos") != "PUNCT").then(lemma + "\t" + pl.col("upos"))
    # A blank line is a row of nulls, which keeps sentences apart.
    words = rows.select(word.cast(pl.Categorical).alias("x")).collect(engine="streaming")
    table = crosstab(words.lazy().with_columns(y=pl.col("x").shift(-1)), "x", "y").unnest("freqs")
    ranked = table.filter(pl.col("f12") >= MIN_FREQ).sort(
        logdice("f12", "f1", "f2", "n"), descending=True
    )
    ranked.select("x", "y", "f12").collect().write_csv(
        sys.stdout.buffer, separator="\t", include_header=False, quote_style="never"
    )


def polars_text(path: str) -> None:
    """A folder of plain text, with a regular expression for tokens and no lemmas."""
    import polars as pl
    from polars_corpus import crosstab, logdice

    texts = pl.LazyFrame(
        {"text": [file.read_text("utf-8") for file in sorted(Path(path).glob("*.txt"))]}
    )
    tokens = texts.select(
        x=pl.col("text").str.to_lowercase().str.extract_all(r"\w+(?:['-]\w+)*|[^\w\s]").explode()
    )
    words = tokens.select(
        pl.when(pl.col("x").str.contains(r"^\w")).then("x").cast(pl.Categorical)
    ).collect()
    table = crosstab(words.lazy().with_columns(y=pl.col("x").shift(-1)), "x", "y").unnest("freqs")
    ranked = table.filter(pl.col("f12") >= MIN_FREQ).sort(
        logdice("f12", "f1", "f2", "n"), descending=True
    )
    ranked.select("x", "y", "f12").collect().write_csv(sys.stdout.buffer, separator="\t")


def cqp(path: str) -> None:
    """For each query on stdin, prints the seconds that it takes on a table of tokens, and its spans."""
    import json

    import polars as pl
    from polars_corpus import search_cqp

    tokens = pl.read_parquet(path)
    for query in sys.stdin.read().splitlines():
        runs = []
        for _ in range(3):
            start = time.perf_counter()
            found = search_cqp(tokens, query, "sentence")
            runs.append(time.perf_counter() - start)
        spans = [
            (match.span.start, match.span.end - 1) for match in (found.matches if found else ())
        ]
        print(json.dumps([sorted(runs)[1], spans]))


def word2vec(path: str) -> None:
    """For each way of training on a file of sentences, prints the ten nearest nouns of each word on stdin."""
    import json

    from gensim.models import Word2Vec

    words = sys.stdin.read().split()
    for name, skip_gram, window in (
        ("CBOW, window 5", 0, 5),
        ("CBOW, window 2", 0, 2),
        ("skip-gram, window 2", 1, 2),
    ):
        vectors = Word2Vec(corpus_file=path, sg=skip_gram, window=window, epochs=15, workers=2).wv
        nearest = (
            [one for one, _ in vectors.most_similar(word, topn=300) if one.endswith("/NOUN")][:10]
            for word in words
        )
        print(json.dumps([name, list(nearest)]))


def association_measures(path: str) -> None:
    """Prints the seconds that scoring a table of f, f1, f2 and N takes, then its G² values."""
    import numpy as np
    import pandas as pd
    from association_measures.measures import score

    table = pd.DataFrame(np.load(path), columns=["f", "f1", "f2", "N"])
    shared = ["z_score", "t_score", "log_likelihood", "min_sensitivity", "dice", "log_ratio"]
    shared += ["conservative_log_ratio", "mutual_information", "local_mutual_information"]
    start = time.perf_counter()
    scores = score(table, measures=shared, freq=False, digits=None)
    print(time.perf_counter() - start, *scores["log_likelihood"][:1000])


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
