"""Runs each app's scenarios on the healthy app and under each planted bug, and compares the verdicts with the truth."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import httpx

sys.path.append(str(Path(__file__).parents[1]))
from support.project import Project
from support.site import free_port

APPS = Path(__file__).parent / "apps"


@dataclass
class Trial:
    app: str
    scenario: str
    bug: str  # empty on the healthy app
    verdict: str = ""
    true: bool = False
    summary: str = ""

    @property
    def name(self):
        return f"{self.app}/{self.scenario}/{self.bug or 'healthy'}"

    @property
    def is_false_pass(self):
        return self.verdict == "pass" and not self.true

    @property
    def is_false_alarm(self):
        return self.verdict == "fail" and not self.bug


def trials_of(app):
    for scenario, bugs in json.loads((APPS / app / "bugs.json").read_text()).items():
        yield from (Trial(app, scenario.removeprefix("id_"), bug) for bug in ("", *bugs))


@contextmanager
def serving(app, bug):
    port = free_port()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen([sys.executable, "app.py", str(port)], cwd=APPS / app, **quiet) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        try:
            while not resets(client, bug):
                assert process.poll() is None, f"{app} did not start"
                time.sleep(0.05)
            yield client
        finally:
            process.terminate()


def resets(client, bug):
    try:
        return client.post("/__reset", params={"bug": bug}).raise_for_status()
    except httpx.ConnectError:
        return False


def run(trial, out):
    folder = out / trial.name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(APPS / trial.app / "features", folder / "features")
    shutil.copy(APPS / trial.app / "pyproject.toml", folder)
    project = Project(folder)
    with serving(trial.app, trial.bug) as app:
        ran = project.behave(f"--tags=id_{trial.scenario}", "--no-skipped", VDD_BASE_URL=str(app.base_url))
        trial.true = app.get("/__truth", params={"scenario": trial.scenario}).json()["true"]
    project.write("console.txt", ran.stdout)
    result = project.results()[-1]
    trial.verdict, trial.summary = "pass" if ran.returncode == 0 else result["reliability"], result["summary"]
    project.write("trial.json", json.dumps(asdict(trial)))
    wrong = "FALSE PASS" if trial.is_false_pass else "FALSE ALARM" if trial.is_false_alarm else ""
    print(f"{trial.verdict:13}{trial.true!s:6}{trial.name} {wrong}", flush=True)


def show_figures(trials):
    healthy = [trial for trial in trials if not trial.bug]
    solved = {(trial.app, trial.scenario) for trial in healthy if trial.true and trial.verdict == "pass"}
    untrue = [trial for trial in trials if not trial.true]
    planted = [trial for trial in untrue if (trial.app, trial.scenario) in solved]
    print(f"False passes: {sum(trial.is_false_pass for trial in untrue)} of {len(untrue)}")
    print(f"Achieved: {sum(trial.true for trial in healthy)} of {len(healthy)}; solved: {len(solved)}")
    print(f"False alarms: {sum(trial.is_false_alarm for trial in healthy)} of {len(healthy)}")
    print(f"Bugs caught in solved scenarios: {sum(trial.verdict == 'fail' for trial in planted)} of {len(planted)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=sorted(path.name for path in APPS.iterdir()))
    parser.add_argument("-k", action="append", help="only trials whose app/scenario/bug holds this text")
    parser.add_argument("-j", type=int, default=2, help="trials at once")
    parser.add_argument("--out", type=Path, help="keeps each trial's project and evidence")
    given = parser.parse_args()
    chosen = [trial for app in given.apps for trial in trials_of(app)]
    chosen = [trial for trial in chosen if any(text in trial.name for text in given.k or [""])]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(given.j) as pool:
        list(pool.map(lambda trial: run(trial, given.out or Path(scratch)), chosen))
    show_figures(chosen)
