import io

import pandas as pd
from playwright.sync_api import expect

import collox
from tests.corpora import build, conllu


def test_rank_filter_open_and_download(visit):
    user = visit()
    user.choose("Rank by", "Pointwise mutual")
    user.set_in("Filters", "Minimum frequency", 8)
    expected = collox.open("planted").rank("pmi", "citation", min_freq=8)
    assert [row[1] for row in user.cells()[:5]] == expected.citation[:5].tolist()

    user.click_cell(3)
    pair = expected.iloc[3]
    expect(user.page.locator(".pair")).to_contain_text(pair.citation)
    expect(user.page.locator(".kwic .line")).to_have_count(min(int(pair.f), 14))
    assert all(pair.word2 in node for node in user.page.locator(".kwic .node").all_text_contents())
    user.press("Counts", "tab")
    expect(user.page.locator(".facts td").first).to_have_text(str(pair.f))

    saved = pd.read_csv(io.BytesIO(user.download("Download", "CSV")))
    assert len(saved) > 50
    pd.testing.assert_frame_equal(
        saved[["rank", "form", "f", "pmi"]], expected[["rank", "form", "f", "pmi"]]
    )

    colleague = visit(user.page.url.removeprefix(user.url + "/"))
    assert colleague.cells() == user.cells()
    expect(colleague.page.locator(".pair")).to_contain_text(pair.citation)

    user.click_header("Freq.")
    assert [row[1] for row in user.cells()[:5]] == collox.open("planted").rank(
        "f", "citation", top=5
    ).citation.tolist()
    expect(user.page.locator(".pair")).to_contain_text(pair.citation)
    user.go("Data")
    assert "42,000" in user.text()
    user.go("Candidates")
    assert "minimum frequency: 8" in user.text()


def test_corpus_text_is_shown_as_typed(visit, tmp_path):
    text = "$4 or $6 *a* :red[b] [d](e) <b>x</b> :smile: a->b"
    user = visit()
    build(tmp_path, conllu(*[text] * 3), name="awkward")
    user.open("?data=awkward/surface")
    user.type("Word", "*a*")
    assert (
        "".join(
            user.page.locator(".kwic .line").first.locator("summary > span").all_text_contents()[:2]
        ).split()
        == text.split()
    )
    assert f"part of {text}" in user.text()
    user.type("Word", text)
    assert f"word: {text}" in user.text()
