import statistics
import threading
import time
from functools import partial

import psutil
from support.notes_app import NotesApp
from support.provider import Provider, acts
from support.site import Site
from timing import demo_project, new_project, seconds

TURNS = 7
SCENARIOS = 16
MODEL_SECONDS = 2
OUTLINE = """
Feature: Notes
  Scenario Outline: Kept
    When I create a note called "Note {unique}"
    And I create a note called "Memo {unique}"
    Then "Memo {unique}" is among the notes
    Examples:
      | n |
"""


def measure():
    return on_the_demo() | with_a_slow_model()


def on_the_demo():
    with demo_project() as (project, demo):
        peak = PeakMemory()
        seconds(lambda: project.vdd("run", **demo))
        megabytes = peak.stop()
        # In turns, so that a machine's slow spell costs both alike.
        turns = [[seconds(partial(project.vdd, "run", "-j", jobs, **demo)) for jobs in (1, 2)] for _ in range(TURNS)]
    serial, two = map(statistics.median, zip(*turns, strict=True))
    figures = {"demo, serial": serial, "demo, -j 2": two, "times as fast, -j 2": serial / two}
    return figures | {"MB at a worker's peak, without the browser": megabytes}


def with_a_slow_model():
    with new_project() as project, Site() as site, Provider() as provider:
        app, provider.script = NotesApp(site), [slow_model]
        project.feature(OUTLINE + "".join(f"      | {number} |\n" for number in range(SCENARIOS)))
        model = {"VDD_BASE_URL": app.url, "VDD_MODEL": "openai:slow", "VDD_MODEL_BASE_URL": f"{provider.url}/v1"}
        peak = PeakMemory()
        eight = seconds(lambda: project.vdd("run", "-j", 8, **model))
        figures = {"MB at a worker's peak, with a model": peak.stop()}
        app.notes.clear()
        serial = seconds(lambda: project.vdd("run", **model))
    name = f"{SCENARIOS} scenarios, {MODEL_SECONDS} s a call"
    return figures | {f"{name}, serial": serial, f"{name}, -j 8": eight, "times as fast, -j 8": serial / eight}


def slow_model(prompt):
    time.sleep(MODEL_SECONDS)
    title = prompt.partition("Current step:")[2].split('"')[1]
    page = prompt.rpartition("<page>")[2]
    if title in page:
        return {"end": "done"}
    write = acts(("fill", "Title", {"text": title}), ("click", "Save", {"purpose": "commit"}), end="done")
    return (write if "Title" in page else acts(("click", "New note")))(prompt)


class PeakMemory:
    """The largest resident size of any Python process that this one starts."""

    def __init__(self):
        self._peak, self._stopped = 0, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self):
        self._stopped.set()
        return self._peak / 1e6

    def _watch(self):
        while not self._stopped.wait(0.5):
            for child in psutil.Process().children(recursive=True):
                try:
                    self._peak = max(self._peak, child.memory_info().rss * child.name().startswith("python"))
                except psutil.Error:
                    continue
