import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import collox


def test_the_contexts_of_the_open_pair_are_those_of_the_api(visit):
    dataset = collox.open("planted/dependency")
    found = dataset.contexts(dataset.rank(top=1).form[0])
    user = visit("?data=planted/dependency&by=log_dice")
    user.press("Contexts", "tab")

    def first_row(table):
        return user.page.locator(".facts").nth(table).locator("tbody tr").first.locator("th, td")

    for table, rows in enumerate([found.left, found.right, found.words]):
        name, count, *_ = first_row(table).all_text_contents()
        assert [name, count.split()[0]] == [
            f"{rows.word[0]} {rows.pos[0]}",
            f"{rows['count'][0]:,}",
        ]
    expect(user.page.locator(".windows p").last.locator("u")).to_have_count(2)

    user.page.get_by_text("tf·idf", exact=True).first.click()
    user.settle()
    weighed = found.words.sort_values("tf_idf", ascending=False, kind="stable", ignore_index=True)
    expect(first_row(2).last).to_have_text(f"{weighed.tf_idf[0]:,.0f}")
    assert "context_order=" in user.page.url
    saved = pd.read_parquet(io.BytesIO(user.download("Download context words", "Parquet")))
    pd.testing.assert_frame_equal(saved, weighed)


def test_mean_distance_is_a_column_and_a_filter_and_a_search_names_what_was_left_out(visit):
    user = visit("?data=planted/distance&by=log_dice&columns=mean_distance")
    user.set_in("Filters", "Minimum mean distance", 2.5)
    rows = collox.open("planted/distance").rank(measures="mean_distance", min_mean_distance=2.5)
    assert f"{len(rows):,} of " in user.text()
    assert float(user.cells()[0][6]) == pytest.approx(rows.mean_distance[0], abs=0.01)
    user.open("?data=planted/dependency&word=bation")
    assert "left out 1 pair of this search: The bation (DET:NOUN, 614 times)" in user.text()
    assert "--patterns" not in user.text()
