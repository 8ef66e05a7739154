"""Small corpora for tests."""

import io
import os
import random
import shutil
import subprocess
import zipfile

import pypdfium2
import pytest

import collox

TAGS = {"the": "DET", "a": "DET", "of": "ADP", "on": "ADP", ",": "PUNCT", ".": "PUNCT"}
EVERYTHING = {"min_freq": 1, "patterns": "all"}


def line(id, form, lemma=None, upos="NOUN", head="_", relation="_", xpos="_", feats="_", misc="_"):
    return (
        f"{id}\t{form}\t{lemma or form}\t{upos}\t{xpos}\t{feats}\t{head}\t{relation}\t_\t{misc}\n"
    )


def conllu(*sentences):
    """Unparsed sentences, each given as its words."""
    return "".join(
        "".join(
            line(id, word, upos=TAGS.get(word, "NOUN")) for id, word in enumerate(text.split(), 1)
        )
        + "\n"
        for text in sentences
    )


def treebank(documents):
    """Documents of sentences of (word, tag, head, relation), or of (form, lemma, tag, ...)."""
    lines = []
    for number, sentences in enumerate(documents):
        lines.append(f"# newdoc id = d{number}\n# meta::half = {'ab'[number % 2]}\n")
        for tokens in sentences:
            for id, (*words, tag, head, relation) in enumerate(tokens, 1):
                lines.append(line(id, words[0], words[-1], tag, head, relation))
            lines.append("\n")
    return "".join(lines)


def build(folder, *contents, name="test", suffix=".conllu", **options):
    """Write each content as a file, and build them with no filter."""
    paths = [folder / f"{name}{number}{suffix}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return collox.build(paths, name, replace=True, **EVERYTHING | options)


def build_pairs(folder, *contents, **options):
    """Build only surface pairs, in half the time. It suits tests of what a file is read as."""
    return build(folder, *contents, **{"pairs": "surface", "context": False} | options)


def copy_workspace(source, destination):
    """Copy a workspace. Only the labels are changed in place, so other files are hard links."""

    def copy_file(path, new_path):
        (shutil.copy2 if path.endswith((".sqlite", ".txt")) else os.link)(path, new_path)

    return shutil.copytree(source, destination, copy_function=copy_file)


def counts(found, **filters):
    return {(row.word1, row.word2): row.f for row in found.rank(**filters).itertuples()}


def planted(seed=0, sentences=6000):
    """Parsed documents in which some adjectives and nouns are bound, and those pairs."""
    draw = random.Random(seed)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    adjectives = [f"{syllable}ish" for syllable in syllables[:40]]
    nouns = [f"{syllable}tion" for syllable in syllables]
    verbs = [f"{syllable}fy" for syllable in syllables[:20]]
    bound = sorted({(draw.choice(adjectives), draw.choice(nouns)) for _ in range(160)})

    def common(words):
        return draw.choices(words, [1 / (rank + 2) for rank in range(len(words))])[0]

    def sentence():
        adjective, noun = (
            draw.choice(bound) if draw.random() < 0.2 else (common(adjectives), common(nouns))
        )
        verb, other = common(verbs), common(nouns)
        return [
            ("The", "the", "DET", 3, "det"),
            (adjective, adjective, "ADJ", 3, "amod"),
            (noun + draw.choice(["", "", "s"]), noun, "NOUN", 4, "nsubj"),
            (verb, verb, "VERB", 0, "root"),
            ("on", "on", "ADP", 6, "case"),
            (other, other, "NOUN", 4, "obl"),
            (".", ".", "PUNCT", 4, "punct"),
        ]

    return [[sentence() for _ in range(sentences // 20)] for _ in range(20)], bound


def pairs(found, **filters):
    """The pairs as sorted text, each once."""
    return sorted(map(" ".join, counts(found, **filters)))


def report(found):
    return " ".join(found.about.report())


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def converted(folder, paths, format):
    """The files as LibreOffice saves them in another format."""
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not on the PATH")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        format,
        "--outdir",
        folder / format,
    ]
    subprocess.run([*command, *paths], check=True, capture_output=True)
    return [folder / format / f"{path.stem}.{format}" for path in paths]


def blank_pdf():
    """Like a scan, it has no text."""
    document, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    document.new_page(500, 700)
    document.save(content)
    return content.getvalue()
