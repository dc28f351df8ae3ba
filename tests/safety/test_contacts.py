"""Who is contacted. A proxy and a model hub on loopback stand in for the rest of the world."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support.site import Handler, Reply, Request, Site

from behave_vdd.browser.finding import installed_browser
from behave_vdd.language import encoder

NEEDS_THE_ENCODER = """
    Feature: Meaning
      Scenario: First
        When I open the quarterly ledger
        Then I see "Ledger"
      Scenario: Second
        When I open the quarterly ledger
        Then I see "Ledger"
"""


class Refusing(Handler):
    def do_CONNECT(self):
        self.server.requests.append(Request("CONNECT", self.path, {}, {}, b""))
        self.send_error(403)


@pytest.fixture
def world():
    with Site() as running:
        running.RequestHandlerClass = Refusing
        yield running


def test_only_the_app_is_contacted_and_the_browser_leaves_no_files(project, app, site, world):
    if not (whole_browser := installed_browser(headed=True)):  # a headless shell has nobody to call
        pytest.skip("the test wraps an installed browser")
    encoder.similarities("cached", ["now"])
    browser = project.write("browser", f'#!/bin/sh\nexec "{whole_browser}" --proxy-server={world.url} "$@"\n')
    browser.chmod(0o755)
    project.feature(NEEDS_THE_ENCODER)
    project.write("steps/loaded.py", "import atexit, sys\natexit.register(lambda: print('onnxruntime' in sys.modules))")
    proxies = dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), world.url)
    cache = project.root / "cache"
    hub = {"HF_HUB_CACHE": str(encoder._cached().parents[2]), "HF_ENDPOINT": world.url}

    with TemporaryDirectory() as scratch:  # the browser's socket needs a shorter path than pytest's
        done = project.behave(
            VDD_BROWSER_PATH=str(browser), XDG_CACHE_HOME=str(cache), TMPDIR=scratch, **hub, **proxies
        )
        left_behind = [path.name for path in Path(scratch).iterdir() if "chrom" in path.name.lower()]

    assert left_behind == []
    assert done.stdout.endswith("True\n")
    assert site.requests
    assert [request.headers.get("Host", request.path) for request in world.requests] == []
    assert [folder.name for folder in cache.iterdir() if folder.name == "Microsoft"] == []  # the runtime's device id


def test_the_download_asks_for_two_files_and_says_one_line(world, tmp_path, monkeypatch):
    paths = {f"/{encoder.REPOSITORY}/resolve/main/{name}" for name in (encoder.MODEL, encoder.TOKENIZER)}
    world.RequestHandlerClass = type("Hub", (Handler,), {"do_HEAD": Handler.answer})
    for number, path in enumerate(paths):
        world.pages[path] = Reply("stand-in", headers={"ETag": f'"{number}"', "X-Repo-Commit": "a" * 40})
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", world.url)
    monkeypatch.setenv("HF_TOKEN", "hf_not_for_a_public_file")
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    program = "from behave_vdd.language.encoder import similarities; similarities('a', ['b'])"

    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr

    assert said.splitlines()[0].startswith("Downloading the sentence encoder")
    assert said.splitlines()[1].startswith("Traceback")  # nothing else was logged, until the stand-in was loaded
    assert "does not load" in said
    assert {request.path for request in world.requests} == paths
    assert not any("authorization" in map(str.lower, request.headers) for request in world.requests)


def test_an_encoder_that_cannot_be_downloaded_is_tried_once(project, app, world):
    project.feature(NEEDS_THE_ENCODER)
    done = project.behave(HF_HUB_CACHE=str(project.root / "empty"), HF_ENDPOINT=world.url)
    assert [result["status"] for result in project.results()] == ["inconclusive"] * 2
    assert all("`encoder_path`" in result["summary"] for result in project.results())
    assert done.stdout.count("Downloading the sentence encoder") == 1
    assert "Traceback" not in done.stdout
