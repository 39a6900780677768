"""Drives the review page in headless Chromium. LUCENA names the binary."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&amp;"
GAMES = f"""[White "{MARKUP}"]
[Event "{MARKUP}"]

{{{MARKUP}}} 1. e4 {{{MARKUP} [%clk 0:03:00]}} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[Variant "{MARKUP}"]

1. e4 *

[White "Nobody moved"]

*
"""


class ReviewPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.file = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "review.html"
        command = [os.environ["LUCENA"], "review", "-", "--output", cls.file]
        subprocess.run(command, input=GAMES.encode(), capture_output=True, check=False)
        chromium = cls.enterClassContext(sync_playwright()).chromium
        cls.browser = chromium.launch(executable_path=shutil.which("chromium"))

    def open(self, **options: object) -> Page:
        page = self.enterContext(self.browser.new_page(**options))
        surprises: list[object] = []
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda it: surprises.append(it))
        page.on("request", lambda it: it.url == self.file.as_uri() or surprises.append(it))
        self.addCleanup(lambda: self.assertEqual(surprises, []))
        page.goto(self.file.as_uri())
        return page

    def test_markup_stays_text(self) -> None:
        page = self.open()
        for place in ("#title", "#occasion", "#games", "#note"):
            self.assertIn(MARKUP, page.text_content(place))
        page.keyboard.press("ArrowRight")
        self.assertEqual(page.inner_text("#note .comment"), MARKUP)
        page.select_option("#games", index=1)
        self.assertIn(MARKUP, page.inner_text("#error"))
        self.assertTrue(page.is_hidden("#board"))
        self.assertEqual(page.locator("img").count(), 0)

    def test_the_board_follows_the_keyboard(self) -> None:
        page = self.open()
        board = page.locator("#board")
        page.keyboard.press("n")
        self.assertIn("ignores the threat of Qxf7#", page.inner_text("#note"))
        self.assertEqual(page.inner_text("#moves [aria-current]"), "Nf6??")
        self.assertEqual(board.locator(".arrow").count(), 2)
        page.keyboard.press("End")
        self.assertEqual(board.locator("use").count(), 31)
        king = board.locator('use.white[href="#piece-k"]')
        self.assertEqual(king.get_attribute("y"), "700")
        page.keyboard.press("f")
        self.assertEqual(king.get_attribute("y"), "0")

    def test_the_graph_and_the_lines_can_be_clicked(self) -> None:
        page = self.open()
        page.click("#graph circle.blunder")
        played = page.get_attribute("#board", "aria-label")
        self.assertEqual(page.inner_text("#moves [aria-current]"), "Nf6??")
        page.click("#note p:has-text('Best') button")
        self.assertNotEqual(page.get_attribute("#board", "aria-label"), played)
        page.keyboard.press("ArrowLeft")
        self.assertEqual(page.get_attribute("#board", "aria-label"), played)

    def test_a_game_without_moves_has_a_board(self) -> None:
        page = self.open()
        page.select_option("#games", index=2)
        page.keyboard.press("End")
        self.assertEqual(page.locator("#board use").count(), 32)

    def test_it_fits_a_phone_in_light_and_dark(self) -> None:
        grounds = set()
        for scheme in ("light", "dark"):
            page = self.open(viewport={"width": 360, "height": 700}, color_scheme=scheme)
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), 360)
            grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(len(grounds), 2)
