"""Starts a browser, or connects to a remote one."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserType, Error, Playwright

from behave_vdd.browser.finding import installed_browser
from behave_vdd.errors import EnvironmentTrouble
from behave_vdd.settings import Settings

# Chromium heeds only the last --disable-features, so ours has to repeat what Playwright relies on.
PLAYWRIGHT_NEEDS_OFF = (
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning,msForceBrowserSignIn"
)
CALLS_HOME = (
    "AimEnabled,AutofillServerCommunication,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PreconnectToSearch,Translate"
)
# An address bar that nobody sees, and renderers that nobody uses, cost more than starting the rest of the browser.
IDLE_WORK = "PreloadTopChromeWebUI,RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
# No flag turns off the browser's own account, update and push services. Sent to port 0, they fail without a packet.
NOWHERE = "http://nowhere.invalid:0"
QUIET_FLAGS = (
    f"--disable-features={PLAYWRIGHT_NEEDS_OFF},{CALLS_HOME},{IDLE_WORK}",
    f"--component-updater=url-source={NOWHERE}",
    f"--gaia-url={NOWHERE}",
    f"--gcm-checkin-url={NOWHERE}",
    "--disable-background-networking",
    "--disable-domain-reliability",
    "--disable-smooth-scrolling",
    "--disable-sync",
    "--no-pings",
)
START_MS = 30_000


@dataclass(frozen=True)
class Launch:
    """The settings that need a browser of their own. Scenarios that agree on them share one."""

    kind: str
    path: str
    endpoint: str
    headed: bool
    slow_mo: float
    trusted_keys: tuple[str, ...]

    @classmethod
    def of(cls, settings: Settings) -> Self:
        path = settings.browser_path
        if path:
            path = shutil.which(path) or str(settings.root / Path(path).expanduser())
        keys: tuple[str, ...] = ()
        if settings.ca_file:
            from behave_vdd.browser.trust import trusted_keys

            keys = trusted_keys(settings)
        return cls(settings.browser, path, settings.browser_endpoint, settings.headed, settings.slow_mo, keys)

    def start(self, playwright: Playwright) -> Browser:
        engine: BrowserType = getattr(playwright, self.kind)
        return self._connect(engine) if self.endpoint else self._launch(engine)

    def _launch(self, engine: BrowserType) -> Browser:
        path = self.path or (installed_browser(headed=self.headed) if self.kind == "chromium" else None)
        if self.path and not Path(self.path).is_file():
            raise EnvironmentTrouble(f"There is no browser at {self.path}. Correct `browser_path`, or leave it unset.")
        trust = [f"--ignore-certificate-errors-spki-list={','.join(self.trusted_keys)}"] if self.trusted_keys else []
        try:
            return engine.launch(
                executable_path=path,
                args=[*QUIET_FLAGS, *trust] if self.kind == "chromium" else (),
                headless=not self.headed,
                slow_mo=self.slow_mo,
                handle_sigint=False,
                timeout=START_MS,
            )
        except Error as error:
            raise EnvironmentTrouble(self._why_not(error, path)) from None

    def _why_not(self, error: Error, path: str | None) -> str:
        if "Executable doesn't exist" in error.message:
            return f"No {self.kind} browser was found. Run `playwright install {self.kind}`, or set `browser_path`."
        if self.headed and ("XServer" in error.message or "$DISPLAY" in error.message):
            return "A headed browser needs a display. Turn `headed` off, or run under `xvfb-run`."
        return (
            f"The browser {path or self.kind} did not start: {first_line(error)}. "
            f"Run `playwright install --with-deps {self.kind}`, or set `browser_path` to another."
        )

    def _connect(self, engine: BrowserType) -> Browser:
        address = urlsplit(self.endpoint)
        over_cdp = address.scheme in ("http", "https") or "/devtools/browser" in address.path
        try:
            if over_cdp:
                return engine.connect_over_cdp(self.endpoint, slow_mo=self.slow_mo, timeout=START_MS)
            return engine.connect(self.endpoint, slow_mo=self.slow_mo, timeout=START_MS, expose_network="<loopback>")
        except Error:
            # The address may hold a token, and Playwright's message repeats it.
            raise EnvironmentTrouble(
                f"No browser answered at {address.scheme}://{address.netloc.rpartition('@')[2]}. "
                "Check `browser_endpoint`, and that a Playwright server there has the same version as this one."
            ) from None


def first_line(error: Error) -> str:
    """Playwright's message without the name of the call before it, or the log after it."""
    line = error.message.partition("\n")[0]
    return (line.partition(": ")[2] or line).rstrip(".")
