"""Twenty visitors at once on a read-only server, each searching for words of their own."""

import asyncio
import time
from itertools import cycle
from pathlib import Path
from typing import Any

from playwright.async_api import async_playwright

import collox
from benchmarks.timing import report, spread
from collox.store.workspace import Workspace
from tests.dashboard import CHROMIUM, server

VISITORS = 20
SECONDS = 120
PAUSE = 3
"""How long a visitor reads before the next click."""

Search = tuple[str, int, str]


def twenty_visitors(folder: Path) -> None:
    found = collox.demo("surface")
    words = found.rank("f", top=600)["word1"].unique()[: 5 * VISITORS]
    lists = {word: found.rank(word=word) for word in words}
    searches = [(word, len(rows), rows["form"][0]) for word, rows in lists.items()]
    with server(Workspace().folder, "--read-only") as (url, _):
        results = asyncio.run(_crowd(url, searches))
    seconds = [latency for visit in results for latency in visit if latency is not None]
    wrong = sum(latency is None for visit in results for latency in visit)
    report(
        f"{VISITORS} browsers for {SECONDS} s",
        f"{spread(seconds)}; {wrong} errors or results of another",
    )


async def _crowd(url: str, searches: list[Search]) -> list[list[float | None]]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        pages = []
        for _ in range(VISITORS):
            pages.append(await browser.new_page())
            await pages[-1].goto(url)
            await pages[-1].locator(".kwic").wait_for(timeout=60_000)
        return await asyncio.gather(
            *(_visit(page, index, searches[index::VISITORS]) for index, page in enumerate(pages))
        )


async def _visit(page: Any, index: int, searches: list[Search]) -> list[float | None]:
    await asyncio.sleep(PAUSE * index / VISITORS)
    end, results = time.monotonic() + SECONDS, []
    for word, count, form in cycle(searches):
        if time.monotonic() > end:
            break
        await page.locator('input[aria-label="Word"]').fill(word)
        start = time.monotonic()
        await page.keyboard.press("Enter")
        await page.wait_for_function(
            """word => document.querySelector('[data-test-script-state="notRunning"]')
                && document.body.textContent.includes(`(word: ${word})`)""",
            arg=word, polling=50, timeout=60_000,
        )  # fmt: skip
        seconds, text = time.monotonic() - start, await page.text_content("body")
        is_own = f"{count:,} of " in text and (await page.text_content(".pair")).startswith(form)
        results.append(
            seconds if is_own and not await page.get_by_test_id("stException").count() else None
        )
        await asyncio.sleep(PAUSE)
    return results
