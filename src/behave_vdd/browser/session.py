"""One person's browser, for one scenario. This is all that the rest of the package sees of Playwright."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar, cast

from playwright.sync_api import Browser, Error, Page

from behave_vdd.browser import camera
from behave_vdd.browser.accessibility import axe_source
from behave_vdd.browser.acting import visit
from behave_vdd.browser.artifacts import Artifacts
from behave_vdd.browser.context import new_context, placed_cookies
from behave_vdd.browser.credentials import learn_settings
from behave_vdd.browser.gate import guard_origins
from behave_vdd.browser.launch import Launch, first_line
from behave_vdd.browser.loop import Bell
from behave_vdd.browser.moves import Mover
from behave_vdd.browser.origins import Origins
from behave_vdd.browser.script import page_script
from behave_vdd.browser.shared import Shared, seconds_left
from behave_vdd.browser.tab import Tab
from behave_vdd.browser.tampering import sabotage
from behave_vdd.browser.worker import CallingThread, Worker, current_worker
from behave_vdd.errors import EnvironmentTrouble, Inconclusive, UsageError
from behave_vdd.evidence.actions import Action
from behave_vdd.evidence.events import Acted, Frame, Purpose
from behave_vdd.evidence.recorder import Recorder
from behave_vdd.settings import Settings

T = TypeVar("T")
OVERTIME_SECONDS = 10  # past the scenario's budget, before a browser that does not answer is stopped


def browser_version(settings: Settings) -> str:
    """Start the browser, and say which one it is."""
    worker = current_worker()
    return _guarded(worker, lambda: _name(worker.browser(Launch.of(settings))), settings.start_seconds)


def open_session(
    settings: Settings,
    recorder: Recorder,
    *,
    files: Sequence[str] = (),
    page: object | None = None,
    storage_state: dict[str, Any] | None = None,
) -> Session:
    """A fresh context at the base URL, or a team's own page where it stands. Frame 0 is recorded."""
    if page is not None and not isinstance(page, Page):
        raise UsageError("`context.page` is not a page of Playwright's sync API. Rename it, or make it one.")
    base_url = settings.base_url or (page.url if page else "")
    if not base_url.startswith("http"):
        raise UsageError("No app to test. Set `base_url` under [tool.vdd] in pyproject.toml, or VDD_BASE_URL.")
    origins = Origins(base_url, (*settings.allowed_origins, *([page.url] if page else [])))
    runner = CallingThread() if page else current_worker()

    learn_settings(recorder.secrets, settings)
    artifacts = Artifacts(settings, recorder)
    if settings.axe:
        axe_source()

    def first_page() -> Page:
        if page:
            page.add_init_script(page_script())
            return page
        assert isinstance(runner, Worker)
        browser = runner.browser(Launch.of(settings))
        return artifacts.start(new_context(runner.playwright, browser, settings, storage_state, artifacts.options))

    def start() -> Mover:
        first = first_page()
        shared = Shared(settings, recorder, first.context, origins, Bell(first), files, on_duty=page is None)
        guard_origins(shared, first)
        return Mover(Tab(shared, first, (lambda _: sabotage(settings.tamper, recorder)) if settings.tamper else None))

    session = Session(runner, _guarded(runner, start, seconds_left(settings, recorder)), artifacts)
    try:
        session._move(session._mover.arrive)
    except BaseException:
        session.close(failed=True)
        raise
    return session


class Session:
    def __init__(self, runner: Worker | CallingThread, mover: Mover, artifacts: Artifacts) -> None:
        self._runner = runner
        self._artifacts = artifacts
        self._mover = mover
        self._shared = mover.tab.shared
        self._side: Session | None = None
        self._side_is_open = False
        self._closed = False

    @property
    def frame(self) -> Frame:
        """The latest frame."""
        return self._mover.frame

    @property
    def version(self) -> str:
        browser = self._shared.context.browser
        return _name(browser) if browser else self._shared.settings.browser

    def look(self) -> Frame:
        """Perceive the page as it is now, and record it."""
        return self._move(self._mover.look)

    def perform(self, action: Action, purpose: Purpose = "navigate") -> Acted:
        """Act, wait for the page to settle, and record it. An action that was not possible has `error` set."""
        return self._move(lambda: self._mover.perform(action, purpose))

    @contextmanager
    def inspection(self, *, as_stranger: bool = False) -> Iterator[Session]:
        """A side tab from which nothing can be written. Visit an address first.

        It has this person's cookies and storage, or none at all for a stranger.
        """
        if as_stranger:
            with closing(self._stranger()) as stranger:
                yield stranger
            return
        side = self._side = self._side or Session(self._runner, self._call(self._mover.side_tab), self._artifacts)
        self._call(lambda: self._mover.lend_storage(side._mover))
        try:
            yield side
        finally:
            self._side_is_open = True
            if isinstance(self._runner, CallingThread):  # the team's steps can use their page without our knowing
                self._empty_side_tab()

    def with_page(self, function: Callable[[Any], T]) -> T:
        """Call the function with the Playwright page, on the thread that owns it."""
        self._empty_side_tab()
        seconds = self._shared.seconds_left + OVERTIME_SECONDS
        return self._runner.call(lambda: function(self._mover.tab.page), seconds)

    def use_session(self, cookies: Sequence[Mapping[str, Any]] | Mapping[str, str]) -> None:
        """Take on cookies, as Playwright or Selenium lists them or as names and values, and load the page again."""
        placed = placed_cookies(cookies, self._shared.origins.base)

        def adopt() -> None:
            self._shared.context.add_cookies(cast(Any, placed))
            self._shared.learn_cookies()
            visit(self._mover.tab, self._shared.origins.base_url)
            self._mover.look()

        self._move(adopt)

    def storage_state(self) -> dict[str, Any]:
        return dict(self._call(self._shared.context.storage_state))

    def screenshot(self) -> bytes:
        """A JPEG of what the last frame showed, with secrets covered."""
        return self._call(lambda: camera.screenshot(self._mover.tab))

    def flush(self) -> None:
        """Wait until the screenshots of all recorded frames are on disk."""
        if not self._runner.stopped:
            self._call(lambda: None)

    def close(self, failed: bool = False) -> None:
        """Never raises: by now, a browser that has gone has nothing more to tell."""
        if self._closed or self._runner.stopped:
            return
        self._closed = True
        if failed:  # the cause may be a browser that hangs: asking it something gets it replaced for the next scenario
            with suppress(EnvironmentTrouble, RuntimeError):
                _guarded(self._runner, self._shared.learn_cookies, 0)
        with suppress(EnvironmentTrouble):
            _guarded(self._runner, lambda: self._close(failed), OVERTIME_SECONDS)

    def _stranger(self) -> Session:
        worker, ours = self._runner, self._shared
        if not isinstance(worker, Worker):
            raise Inconclusive("A visitor's view cannot be opened beside your own `context.page`. Check it in a step.")
        settings = ours.settings.model_copy(update={"session": None, "trace": "off", "video": "off"})

        def start() -> Mover:
            page = new_context(worker.playwright, worker.browser(Launch.of(settings)), settings, None, {}).new_page()
            shared = Shared(settings, ours.recorder, page.context, ours.origins, Bell(page))
            guard_origins(shared, page)
            return Mover.reading_only(shared, page)

        return Session(worker, self._call(start), Artifacts(settings, ours.recorder))

    def _close(self, failed: bool) -> None:
        try:
            if isinstance(self._runner, Worker):
                self._later(self._shared.context.close)
                self._artifacts.finish(self._shared.context, failed=failed)
            elif self._side:
                self._side._mover.tab.page.close()
        finally:
            self._later(self._shared.undo.close)

    def _move(self, job: Callable[[], T]) -> T:
        """Run a job that records a frame. Its screenshot is taken while the caller thinks."""
        self._empty_side_tab()
        try:
            return self._call(job)
        finally:
            self._later(self._mover.develop)

    def _empty_side_tab(self) -> None:
        """Its page would go on using the app. This can wait for the customer, since most looks are the last."""
        if self._side and self._side_is_open:
            self._side_is_open = False
            self._later(self._side._mover.leave)

    def _call(self, job: Callable[[], T]) -> T:
        def attended() -> T:
            with self._mover.tab.on_duty():
                return job()

        return _guarded(self._runner, attended, self._shared.seconds_left)

    def _later(self, job: Callable[[], object]) -> None:
        def quietly() -> None:
            with suppress(Error, TimeoutError, RuntimeError):  # if the browser is gone, the next call says so
                job()

        self._runner.submit(quietly)


def _name(browser: Browser) -> str:
    return f"{browser.browser_type.name} {browser.version}"


def _guarded(runner: Worker | CallingThread, job: Callable[[], T], seconds: float) -> T:
    try:
        return runner.call(job, seconds + OVERTIME_SECONDS)
    except TimeoutError:
        runner.stop()  # it may be the whole browser that hangs, and the next scenario needs one that answers
        raise EnvironmentTrouble("The page stopped answering. Look for a script on it that never ends.") from None
    except Error as error:
        raise EnvironmentTrouble(f"The browser failed: {first_line(error)}. Run the scenario again.") from None
