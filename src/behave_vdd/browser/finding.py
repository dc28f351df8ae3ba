"""Which browser this machine has."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

# A whole browser lays out and paints a window around each page, even where nobody can see it.
HEADLESS_SHELLS = ("chrome-headless-shell", "chromium-headless-shell")
INSTALLED = (
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def installed_browser(*, headed: bool = False) -> str | None:
    """Chrome, Chromium or Edge, if one is installed. Without one, Playwright's own is used."""
    names = INSTALLED if headed else (*HEADLESS_SHELLS, *INSTALLED)
    return next(filter(None, (shutil.which(os.path.expandvars(name)) for name in names)), None)


def has_browser() -> bool:
    if installed_browser():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).is_file()
