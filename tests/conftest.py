"""Fixtures that several test folders share."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The figures that the course must reproduce, by the name of their setup."""
    return json.loads(Path(__file__).with_name("reference_values.json").read_text())


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A fresh tab with cookies and storage of its own."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()
