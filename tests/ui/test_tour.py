import io

import pandas as pd
import pytest

import collox

PAGE_CONTENTS = {
    "Word": "Profile",
    "Search": "matches",
    "Compare": "More in a",
    "Measures": "Catalogue",
    "Evaluate": "ranks best",
    "Combine": "ranks best",
    "Annotate": "You have labelled 0 here",
    "Data": "42,000",
}


@pytest.mark.tour
def test_every_page_opens_and_a_list_is_downloaded(visit):
    user = visit("?data=planted/surface&by=log_dice&models=lda&folds=3")
    expected = collox.open("planted/surface").rank(measures="citation")
    assert [row[1] for row in user.cells()[:5]] == expected.citation[:5].tolist()
    assert pd.read_csv(io.BytesIO(user.download("Download", "CSV"))).f.equals(expected.f)
    user.go("Annotate")
    user.type("Your name", "Ann")
    for page, expected_text in PAGE_CONTENTS.items():
        user.go(page)
        assert not user.get_errors()
        assert expected_text in user.text()


@pytest.mark.tour
def test_a_broken_page_has_an_error(visit):
    (error,) = visit("word?data=deleted/surface").get_errors()
    assert "is not here" in error
