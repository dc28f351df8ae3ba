import socket
import threading
from contextlib import suppress

import psutil
import pytest
from support.site import redirect

from behave_vdd.browser import session, shared, tab
from behave_vdd.browser.worker import current_worker
from behave_vdd.errors import EnvironmentTrouble, Inconclusive
from behave_vdd.evidence.actions import Click


@pytest.fixture
def impatient(monkeypatch):
    def from_now_on(visitor):
        monkeypatch.setattr(visitor.recorder, "_began", visitor.recorder._began - 1000)
        monkeypatch.setattr(shared, "LEAST_SECONDS", 0.3)
        monkeypatch.setattr(session, "OVERTIME_SECONDS", 1.5)

    return from_now_on


def running(processes):
    _, alive = psutil.wait_procs(processes, timeout=0)
    return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


def test_an_app_that_is_down_or_loops_says_what_to_do(visit, site):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(EnvironmentTrouble, match=r"did not answer.*Start the app"):
            visit(base_url=f"http://127.0.0.1:{unused.getsockname()[1]}")
    site.pages["/"] = redirect("/")
    with pytest.raises(EnvironmentTrouble, match="without end"):
        visit()


def test_a_missing_browser_says_what_to_do(visit):
    with pytest.raises(EnvironmentTrouble, match=r"no browser at .*nowhere.*`browser_path`"):
        visit("Home", browser_path="nowhere")


def test_an_app_that_never_answers_ends_within_the_budget(visit, site, impatient):
    site.pages["/stuck"] = lambda request: threading.Event().wait(60)
    visitor = visit("<a href=/stuck>Go</a>")
    impatient(visitor)
    with pytest.raises(EnvironmentTrouble, match=r"did not answer GET .*/stuck"):
        visitor.attempt(Click, "Go")


@pytest.mark.parametrize(
    ("script", "reason"), [("for (;;) alert(1)", "dialogs without end"), ("location = '/again'", "reloads without end")]
)
def test_endless_dialogs_and_reloads_are_inconclusive(visit, site, monkeypatch, script, reason):
    monkeypatch.setattr(tab, "MAX_NAVIGATIONS", 4)
    site.pages["/again"] = "<script>location.reload()</script>"
    with pytest.raises(Inconclusive, match=reason):
        visit(f'<button onclick="{script}">Go</button>').attempt(Click, "Go")


def test_the_newest_pop_up_is_followed_however_many_came_before(visit, site, monkeypatch):
    monkeypatch.setattr(tab, "MAX_TABS", 1)
    site.pages |= {"/one": "<a href=/two target=_blank rel=opener>Two</a>", "/two": "Second"}
    visitor = visit("<a href=/one target=_blank>One</a>")
    visitor.do(Click, "One")
    visitor.do(Click, "Two")
    assert visitor.texts == ["Second"]
    assert visitor.session.with_page(lambda page: len(page.context.pages)) == 2


def test_a_hung_page_or_a_dead_browser_costs_one_scenario(visit, impatient, monkeypatch):
    visitor = visit("<button onclick='for (;;);'>Hang</button>")
    processes = current_worker()._driver[0].children(recursive=True)
    impatient(visitor)
    with pytest.raises(EnvironmentTrouble, match="did not answer"):
        visitor.attempt(Click, "Hang")
    assert not running(processes)
    monkeypatch.undo()

    visitor = visit("<button>Go</button>")
    for process in current_worker()._driver[0].children(recursive=True):  # a launcher script may stand between
        with suppress(psutil.NoSuchProcess):
            process.kill()
    with pytest.raises(EnvironmentTrouble, match="browser"):
        visitor.attempt(Click, "Go")
    assert visit("Next").texts == ["Next"]
