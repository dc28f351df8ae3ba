"""The one thread on which Playwright runs, and the browser that it keeps for the whole process."""

from __future__ import annotations

import atexit
import os
import shutil
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import psutil
from playwright.sync_api import Browser, Error, sync_playwright

from behave_vdd.browser.loop import Bell
from behave_vdd.errors import EnvironmentTrouble

if TYPE_CHECKING:  # the driver starts while these load
    from behave_vdd.browser.launch import Launch
    from behave_vdd.settings import Settings

T = TypeVar("T")
GOODBYE_SECONDS = 3


class Worker:
    """Runs jobs in order, and handles the browser's events between them."""

    def __init__(self) -> None:
        self.stopped = False
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._browsers: dict[Launch, Browser] = {}
        self._bell: Bell | None = None
        self._driver: list[psutil.Process] = []
        self._scratch: set[Path] = set()
        self._thread = threading.Thread(target=self._serve, name="vdd-browser", daemon=True)
        self._thread.start()
        atexit.register(self.stop)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.append((job, future))
        if self.stopped:
            self._fail_jobs()
        elif self._bell:
            self._bell.ring()
        return future

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Run a job and wait for it. One that overruns, or is interrupted, costs the browser its life."""
        if threading.current_thread() is self._thread:
            return job()
        future = self.submit(job)
        try:
            future.exception(seconds)
        except TimeoutError:
            self.stop()
            raise EnvironmentTrouble(
                f"The browser did not answer for {seconds:.0f} seconds, and was stopped. "
                "Look for a script on the page that never ends, or free some memory."
            ) from None
        except BaseException:  # Ctrl-C, or a signal that was turned into an exception
            self.stop()
            raise
        return future.result()

    def browser(self, launch: Launch) -> Browser:
        """Call this in a job."""
        if launch not in self._browsers or not self._browsers[launch].is_connected():
            self._browsers[launch] = launch.start(self.playwright)
        return self._browsers[launch]

    def dismiss(self) -> None:
        """End the browser, and let the driver go."""
        self.stopped = True
        for driver in self._driver:
            with suppress(psutil.Error):
                for process in driver.children(recursive=True):
                    with suppress(psutil.Error, OSError):
                        self._scratch.update(_scratch_folders(process))
                    with suppress(psutil.Error):
                        process.kill()
        if self._bell:
            self._bell.ring()

    def stop(self) -> None:
        """`dismiss`, and see that the driver and the browser's files have gone."""
        atexit.unregister(self.stop)
        self.dismiss()
        self._thread.join(GOODBYE_SECONDS)
        for driver in self._driver:
            with suppress(psutil.Error):
                driver.kill()
        for folder in self._scratch:
            shutil.rmtree(folder, ignore_errors=True)

    def _serve(self) -> None:
        try:
            _cache_driver_code()
            others = psutil.Process().children()
            with sync_playwright() as self.playwright:
                started = [child for child in psutil.Process().children() if child not in others]
                self._driver = [child for child in started if _is_driver(child)]
                self._bell = Bell(self.playwright)
                while self._bell.wait_until(lambda: self._jobs or self.stopped) and not self.stopped:
                    self._run(*self._jobs.popleft())
        except (Error, OSError):
            pass  # the driver died; whoever waits is told below
        finally:
            self.stopped = True
            self._fail_jobs()

    def _run(self, job: Callable[[], T], future: Future[T]) -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    def _fail_jobs(self) -> None:
        with suppress(IndexError):
            while True:
                self._jobs.popleft()[1].set_exception(EnvironmentTrouble("The browser has stopped. Run it again."))


def _cache_driver_code() -> None:
    """Playwright's driver is a Node program, which would be compiled at each start."""
    with suppress(RuntimeError):  # there is no home folder
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        os.environ.setdefault("NODE_COMPILE_CACHE", str(cache / "behave-vdd" / "node"))


def _scratch_folders(process: psutil.Process) -> list[Path]:
    """Chromium's temporary profile, and the folder of its socket, which only an orderly exit would remove."""
    given = (Path(word.partition("=")[2]) for word in process.cmdline() if word.startswith("--user-data-dir="))
    profiles = [path for path in given if path.name.startswith("playwright_chromiumdev_profile-")]
    links = (profile / "SingletonSocket" for profile in profiles)
    return [*profiles, *(link.readlink().parent for link in links if link.is_symlink())]


def _is_driver(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "run-driver" in process.cmdline()
    return False


class CallingThread:
    """Stands in for the worker when the page is a team's own, which works only on the thread that made it."""

    stopped = False

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job())
        return future

    def call(self, job: Callable[[], T], seconds: float) -> T:
        return job()

    def stop(self) -> None:
        """The team's browser is not ours to end."""


_current: Worker | None = None
_starting = threading.Lock()


def current_worker() -> Worker:
    global _current
    with _starting:
        if _current is None or _current.stopped:
            _current = Worker()
        return _current


def warm_up(settings: Settings) -> None:
    """Start the browser in the background. If it cannot start, `open_session` says why."""
    from behave_vdd.browser.launch import Launch

    worker = current_worker()
    if "${" not in settings.browser_path + settings.browser_endpoint:  # else they are not filled in yet
        worker.submit(lambda: worker.browser(Launch.of(settings)))


def dismiss_browser() -> None:
    """For the end of a run: the browser shuts down while the reports are written."""
    if _current:
        _current.dismiss()
