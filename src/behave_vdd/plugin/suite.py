"""One `behave` invocation: which scenarios are ours, their retries, and the closing summary.

Nothing heavy is imported until a scenario needs the agent.
"""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from behave_vdd.errors import UsageError, VddError
from behave_vdd.plugin.fallback import Fallback
from behave_vdd.settings_layers import environment_layer, merged_layers

if TYPE_CHECKING:
    from behave_vdd.plugin.allure_results import AllureResults
    from behave_vdd.plugin.handle import Handle
    from behave_vdd.settings import Settings
    from behave_vdd.staging.shared import Run
    from behave_vdd.verdict.result import Result

YES = ("1", "true", "yes", "on")


class Suite:
    def __init__(self, runner: Any, run_scenario: Callable[[Any, Any], bool]) -> None:
        self.runner = runner
        self.run_scenario = run_scenario
        self.mistake: VddError | None = None  # what kept scenarios from beginning
        self._current: Fallback | None = None
        self._result: Result | None = None
        self._other_failures: list[str] = []  # red in behave, with no result of ours that says so

    @cached_property
    def settings(self) -> Settings:
        from behave_vdd.settings import load_settings

        return load_settings(Path.cwd(), overrides_of(self.runner.config))

    @cached_property
    def shared(self) -> Run:
        from behave_vdd.staging.shared import Run

        return Run(self.settings)

    def start_browser(self) -> None:
        """Playwright's driver starts while the settings are read, and the browser while the rest is imported."""
        from behave_vdd.browser.worker import current_worker, warm_up

        current_worker()
        warm_up(self.settings)

    def run(self, scenario: Any) -> bool:
        """Run one scenario, and say whether it failed."""
        self._result = None
        with self._allure.reporting(scenario) if self._allure else nullcontext():
            failed = self._run(scenario)
        if failed and not (self._result and self._result.blocks):
            self._other_failures.append(scenario.name)
        return failed

    def handle(self) -> Handle:
        """What `context.vdd` gives."""
        if self._current is None:
            raise UsageError("`context.vdd` works only during a scenario, and one that the `tags` setting includes.")
        return self._current.live.handle

    def close(self) -> None:
        if self.mistake:  # behave's own summary has pushed it off the screen
            print(self.mistake, file=sys.stderr)
        if "shared" not in self.__dict__:
            return
        from behave_vdd.browser.worker import dismiss_browser

        dismiss_browser()
        run = self.shared
        run.app.stop()
        if not run.results or run.settings.run_id:
            return
        from behave_vdd.report.closing import close_run

        try:
            if self._allure:
                self._allure.close(run.results)
            closing = close_run(
                run.settings, run.id, filtered=self._ran_only_some(), other_failures=self._other_failures
            )
            print(closing, file=sys.stderr)
        except (VddError, OSError) as error:
            print(f"The reports were not written: {error}", file=sys.stderr)

    def _ran_only_some(self) -> bool:
        scenarios = (scenario for feature in self.runner.features for scenario in feature.walk_scenarios())
        left_out = any(scenario.status.name in ("skipped", "untested") for scenario in scenarios)
        return left_out or names_some_files(self.runner.config)

    def _run(self, scenario: Any) -> bool:
        tags = {tag.lower() for tag in scenario.effective_tags}
        if not scenario.should_run(self.runner.config) or (self._tags and not tags & self._tags):
            return self.run_scenario(scenario, self.runner)
        agent_first = "agent-first" in tags or str(self._raw.get("agent_first")).lower() in YES
        while True:
            fallback = self._current = Fallback(self, scenario, agent_first=agent_first)
            try:
                with _terminating_like_ctrl_c(fallback.has_agent_steps):
                    failed = fallback.run()
            finally:
                self._current = None
            if not fallback.began:
                return failed
            self._result = fallback.live.result
            if self._allure:
                self._allure.result = self._result
            if not fallback.live.deserves_retry() or self.runner.aborted:
                return failed
            if self._allure:
                self._allure.start_again(scenario)

    @cached_property
    def _raw(self) -> dict[str, Any]:
        try:
            return merged_layers(Path.cwd(), environment_layer(), overrides_of(self.runner.config))
        except UsageError:
            return {}  # the first agent step reports it

    @cached_property
    def _tags(self) -> set[str]:
        given = self._raw.get("tags", [])
        tags = given if isinstance(given, list) else str(given).split(",")
        return {str(tag).strip().lstrip("@").lower() for tag in tags} - {""}

    @cached_property
    def _allure(self) -> AllureResults | None:
        if "allure_behave.listener" not in sys.modules:
            return None
        from behave_vdd.plugin.allure_results import AllureResults

        return AllureResults(self.runner)


def overrides_of(config: Any) -> dict[str, Any]:
    nested = config.userdata.get("vdd")
    dotted = {key[4:]: value for key, value in config.userdata.items() if key.lower().startswith("vdd.")}
    return (nested if isinstance(nested, dict) else {}) | dotted


def names_some_files(config: Any) -> bool:
    whole_suite = {Path(config.base_dir).resolve(), Path(config.base_dir, "features").resolve()}
    some_paths = any(Path(path).resolve() not in whole_suite for path in config.paths)
    return some_paths or bool(config.include_re or config.exclude_re)


@contextmanager
def _terminating_like_ctrl_c(wanted: bool) -> Iterator[None]:
    """A CI system cancels with SIGTERM. Treating it as Ctrl-C keeps the evidence and closes the browser."""
    ours = wanted and threading.current_thread() is threading.main_thread()
    ours = ours and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    if ours:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
