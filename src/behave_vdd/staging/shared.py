"""What the scenarios of one invocation share."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from behave_vdd.contract.model import Script
from behave_vdd.evidence.recorder import unwritable
from behave_vdd.settings import Settings
from behave_vdd.staging.app import App
from behave_vdd.staging.guidance import Guidance, read_guidance
from behave_vdd.verdict.result import Result

if TYPE_CHECKING:  # with these come the grammar and Playwright, which the workers' parent never needs
    from behave_vdd.contract.lock import Lock
    from behave_vdd.staging.sessions import Sessions


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"


@dataclass
class Run:
    settings: Settings
    id: str = ""
    app: App = field(default_factory=App)
    results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.id = self.id or self.settings.run_id or new_run_id()

    @cached_property
    def sessions(self) -> Sessions:
        from behave_vdd.staging.sessions import Sessions

        return Sessions()

    @cached_property
    def lock(self) -> Lock | None:
        from behave_vdd.contract.lock import read_lock

        return read_lock(self.settings.root)

    @cached_property
    def guidance(self) -> Guidance:
        return read_guidance(self.settings.root)

    def claim_folder(self, script: Script) -> tuple[Path, int]:
        """A new folder for the scenario's next attempt, and that attempt's number. Safe among parallel workers."""
        slug = re.sub(r"[^a-z0-9]+", "-", script.name.lower())[:48].strip("-")
        name = f"{slug}-{hashlib.sha256(script.id.encode()).hexdigest()[:6]}".lstrip("-")
        attempt = 1
        while True:
            folder = self.settings.output / "runs" / self.id / f"{name}-{attempt}"
            try:
                folder.mkdir(parents=True)
            except OSError as error:
                if not folder.is_dir():
                    raise unwritable(self.settings.output, error) from None
                attempt += 1
            else:
                # Evidence stays out of git even where `vdd init` never ran.
                with suppress(OSError), (folder.parents[1] / ".gitignore").open("x") as ignored:
                    ignored.write("*\n")
                return folder, attempt
