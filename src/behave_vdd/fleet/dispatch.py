"""One run of a selection of scenarios, by one worker or many."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from behave_vdd.contract.model import Script
from behave_vdd.evidence.recorder import write_whole
from behave_vdd.fleet.apart import prepare_workers
from behave_vdd.fleet.crew import Crew
from behave_vdd.fleet.junit import join_junit
from behave_vdd.fleet.post import PostOffice, addresses, reads_mail
from behave_vdd.fleet.shards import MANIFEST, Shard, worst
from behave_vdd.plugin.selection import Selection
from behave_vdd.plugin.worker import Finished
from behave_vdd.report.closing import close_run
from behave_vdd.report.files import RUNS
from behave_vdd.report.stored import read_run
from behave_vdd.report.text import line
from behave_vdd.staging.shared import Run

LOST = "Its worker process died. The worker's output is in the run's folder."
LOG_LINES = 12
Watch = Callable[["Dispatch", Finished], None]


class Dispatch:
    """`watch` is told of each scenario as it ends. The workers of a watched run print nothing."""

    def __init__(
        self,
        run: Run,
        selection: Selection,
        scripts: Sequence[Script],
        say: Callable[[str], None],
        watch: Watch | None = None,
    ) -> None:
        self.run, self.selection, self.say, self._watch = run, selection, say, watch
        self.scripts = {script.id: script for script in scripts}
        self.finished: dict[str, Finished] = {}
        self.folder = run.settings.output / RUNS / run.id
        has_inbox = bool(run.settings.inbox or run.settings.inbox_port)
        self._readers = {script.id for script in scripts if has_inbox and reads_mail(script)}
        self._addresses = {script.id: addresses(script, run.settings) for script in scripts}
        self._parallel = False

    def go(self, arguments: Sequence[str], jobs: int, shard: Shard | None) -> int:
        """Returns the exit code."""
        settings = self.run.settings
        alone = [key for key in self.scripts if jobs == 1 or self._needs_to_be_alone(key)]
        together = [key for key in self.scripts if key not in set(alone)]
        self._parallel = jobs > 1
        with TemporaryDirectory() as scratch:
            post = PostOffice(settings, Path(scratch, "mail"))
            environment = {"VDD_RUN_ID": self.run.id} | post.environment
            prepare_workers(settings.model, jobs)
            crew = Crew(
                arguments, environment | {"VDD_SHARED_INBOX": "true"}, Path(scratch),
                self._clash, post.deliver, self._note,
            )  # fmt: skip
            lost = crew.run(together, jobs, shown=False)
            crew.environment = environment
            if not self._stopped():
                lost |= crew.run(alone, 1, shown=not (self._parallel or self._watch))
            self._account_for(lost, crew.trouble)
            if junit := self.selection.junit_folder:
                ran = [(script, self.finished[key]) for key, script in self.scripts.items() if key in self.finished]
                join_junit((path for folder in crew.folders for path in folder.glob("*.xml")), junit, ran)
        return self._close(shard, troubled=bool(crew.trouble))

    def _needs_to_be_alone(self, key: str) -> bool:
        """Mail is told apart by its address, so a scenario that reads mail and names none cannot share the inbox."""
        return "serial" in self.scripts[key].tags or (key in self._readers and not self._addresses[key])

    def _clash(self, one: str, other: str) -> bool:
        shared = {address for address in self._addresses[one] & self._addresses[other] if "{unique}" not in address}
        return bool(shared and {one, other} & self._readers)

    def _stopped(self) -> bool:
        return self.selection.stop_at_first_failure and any(finished.blocks for finished in self.finished.values())

    def _note(self, finished: Finished) -> bool:
        self.finished[finished.id] = finished
        if self._watch:
            self._watch(self, finished)
        if self._parallel:
            status = {"passed": "pass", "failed": "fail", "skipped": "skipped"}.get(finished.status, "inconclusive")
            count = f"[{len(self.finished)}/{len(self.scripts)}]"
            self.say(line(f"{count} {status:12} {finished.seconds:5.1f}s  {self.scripts[finished.id].name}"))
            for part in finished.message.splitlines():
                self.say(f"    {line(part)}")
        return not self._stopped()

    def _account_for(self, lost: set[str], trouble: list[Path]) -> None:
        for folder in trouble:
            if (log := folder / "console.txt").exists():
                write_whole(self.folder / f"{folder.name}.txt", log.read_bytes())
                last = log.read_text(errors="replace").strip().splitlines()[-LOG_LINES:]
                self.say("\n    ".join([f"{folder.name} ended badly:", *map(line, last)]))
        for key in sorted(lost):
            from behave_vdd.plugin.allure_results import write_lost_test
            from behave_vdd.run import Attempt

            result = Attempt(self.run, self.scripts[key]).abandon(LOST)
            if self.selection.allure_folder:
                write_lost_test(self.selection.allure_folder, result)
            self._note(Finished(key, "error", blocks=True, message=LOST))

    def _close(self, shard: Shard | None, *, troubled: bool) -> int:
        stored = read_run(self.folder)
        blocking = [finished for finished in self.finished.values() if finished.blocks]
        explained = {scenario.result.scenario_id for scenario in stored.scenarios if scenario.result.blocks}
        others = [self.scripts[finished.id].name for finished in blocking if finished.id not in explained]
        others += ["A hook or a worker process"] if troubled and not blocking else []
        code = worst([*(1 if finished.status == "failed" else 3 for finished in blocking), 3 if troubled else 0])
        results = [attempt.result for attempt in stored.attempts]
        if self.selection.allure_folder and results:
            from behave_vdd.report.allure import write_run_files

            write_run_files(self.selection.allure_folder, results)
        whole = self.selection.whole and len(self.finished) == len(self.selection.scripts)
        self.say(close_run(self.run.settings, self.run.id, filtered=not whole, other_failures=others))
        if shard:
            shard.whole, shard.exit_code = self.selection.whole and not self._stopped(), code
            shard.other_failures, shard.results = others, len(results)
            write_whole(self.folder / MANIFEST, shard.model_dump_json(indent=1).encode())
        return code
