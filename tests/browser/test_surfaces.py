import json
import os
import re
import signal
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme
from playwright.sync_api import sync_playwright
from support.site import Site

from behave_vdd.browser.finding import installed_browser
from behave_vdd.errors import EnvironmentTrouble, UsageError
from behave_vdd.evidence.actions import Click
from behave_vdd.evidence.events import Noted

COOKIES = "<script>document.write('Cookies: ' + document.cookie)</script>"


def test_a_headless_shell_is_preferred_unless_the_browser_is_to_be_seen(tmp_path, monkeypatch):
    for name in ("google-chrome-stable", "chromium-headless-shell"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert installed_browser() == str(tmp_path / "chromium-headless-shell")
    assert installed_browser(headed=True) == str(tmp_path / "google-chrome-stable")


def test_device_locale_time_zone_and_colour_scheme(visit):
    visitor = visit(
        """<meta name=viewport content="width=device-width"><script>document.write([navigator.maxTouchPoints > 0,
        navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone,
        matchMedia("(prefers-color-scheme: dark)").matches])</script>""",
        device="pixel 7", locale="de-DE", time_zone="Asia/Tokyo", color_scheme="dark",
    )  # fmt: skip
    assert (visitor.texts, visitor.page.size[0]) == (["true,de-DE,Asia/Tokyo,true"], 412)


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"device": "Pixle 7"}, "Pixel 7"),
        ({"time_zone": "Mars/Base"}, "`time_zone`"),
        ({"session": "absent.json"}, "--save-storage"),
        ({"ca_file": "absent.pem"}, "`ca_file`"),
        ({"base_url": ""}, "`base_url`"),
    ],
)
def test_a_wrong_setting_says_what_would_be_right(visit, wrong, advice):
    with pytest.raises(UsageError, match=advice):
        visit("Home", **wrong)


def test_a_session_is_taken_on_saved_and_loaded(visit, tmp_path):
    visitor = visit(COOKIES)
    visitor.session.use_session({"who": "ana"})
    visitor.session.use_session([{"name": "plan", "value": "pro", "expiry": 4e9, "path": "/"}])
    (tmp_path / "ana.json").write_text(json.dumps(visitor.session.storage_state()), "utf-8-sig")
    assert visit(session="ana.json").texts == visitor.texts == ["Cookies: who=ana; plan=pro"]
    assert visit().texts == ["Cookies:"]


def test_a_proxy_carries_the_traffic(visit, site):
    with Site() as proxy:
        proxy.pages["/"] = "Through the proxy"
        assert visit("Direct", proxy=proxy.url).texts == ["Through the proxy"]


def test_a_private_authority_is_trusted_only_when_named(visit, site, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ours.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    accept = site.get_request
    site.get_request = lambda: (tls.wrap_socket((pair := accept())[0], True, do_handshake_on_connect=False), pair[1])
    url = site.url.replace("http", "https")
    assert visit("Secure", base_url=url, ca_file="ours.pem").texts == ["Secure"]
    for wrong in ({}, {"ca_file": "other.pem"}):
        with pytest.raises(EnvironmentTrouble, match="`ca_file`"):
            visit(base_url=url, **wrong)


def test_axe_notes_each_broken_rule_once_for_a_screen(visit):
    visitor = visit("<button></button>", axe=True)
    visitor.session.look()
    notes = [note for note in visitor.events(Noted) if note.data.get("rule") == "button-name"]
    assert [(note.topic, note.data["impact"]) for note in notes] == [("accessibility", "critical")]


def test_a_playwright_server_lends_its_browser(visit):
    command = [sys.executable, "-m", "playwright", "run-server", "--host", "127.0.0.1", "--unsafe"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            endpoint = re.search(r"ws://\S+", server.stdout.readline())[0]
            options = json.dumps({"executablePath": installed_browser()} if installed_browser() else {})
            visitor = visit("<a href=/>Remote</a>", browser_endpoint=f"{endpoint}?launch-options={options}")
            assert visitor.do(Click, "Remote").changed
            visitor.session.close()
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def test_a_teams_own_page_is_used_where_it_stands_and_cdp_reaches_its_browser(visit, site, tmp_path):
    site.pages["/deep"] = "<button onclick='this.after(confirm())'>Ask</button>"

    def team(other):
        with sync_playwright() as playwright:
            context = playwright.chromium.launch_persistent_context(
                tmp_path / "profile", executable_path=installed_browser(), args=["--remote-debugging-port=0"]
            )
            page = context.pages[0]
            page.goto(f"{site.url}/deep")
            visitor = visit(page=page)
            visitor.do(Click, "Ask", confirm=True)
            assert visitor.texts == ["Ask", "trueAway"]
            assert "`allowed_origins`" in visitor.attempt(Click, "Away").error
            assert page.goto(other.url).ok  # the team's own steps are not held to our bounds
            visitor.session.close()
            assert not page.is_closed()
            port = (tmp_path / "profile/DevToolsActivePort").read_text().split()[0]
            remote = visit("Over CDP", browser_endpoint=f"http://127.0.0.1:{port}")
            assert remote.texts == ["Over CDP"]
            remote.session.close()

    with Site() as other, ThreadPoolExecutor() as thread:  # a sync Playwright claims its thread's event loop
        other.pages["/"] = "Elsewhere"
        site.pages["/deep"] += f"<a href={other.url}>Away</a>"
        thread.submit(team, other).result()
