"""A function in a process of its own, for callers that live long.

Step definitions, the inbox's port and the browser all last as long as their process. In a child they start fresh, and
they end with it.
"""

import atexit
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import forkserver
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name
from typing import Any

from behave_vdd.errors import BudgetSpent, EnvironmentTrouble, Inconclusive, VddError
from behave_vdd.models.names import package_of

GRACE_SECONDS = 20  # to store the evidence, close the browser and stop the app
FORKS = "forkserver" in multiprocessing.get_all_start_methods()


@dataclass(frozen=True)
class Returned:
    """The child's last message."""

    value: Any


def prepare(modules: Sequence[str]) -> None:
    """Import these modules once, in the background, so that every child starts with them."""
    if FORKS:
        forkserver.set_forkserver_preload(list(modules))
        forkserver.ensure_running()


def prepare_workers(model: str, jobs: int) -> None:
    """The heavy imports are paid for once, whatever the number of workers."""
    provider = ["behave_vdd.assist", "behave_vdd.models.providers", package_of(model)] if model else []
    # With a core each, the workers are quicker to work that out side by side than to wait for it.
    warm = ["behave_vdd.fleet.warm"] if jobs > (os.cpu_count() or 1) else []
    prepare(["behave_vdd.fleet.preloaded", *provider, *warm])


def new_process(target: Callable[..., None], *arguments: object) -> tuple[BaseProcess, Connection]:
    """Start the function with one end of a pipe, and return the other."""
    context: Any = multiprocessing.get_context("forkserver" if FORKS else "spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments))
    process.start()
    theirs.close()
    return process, ours


class Apart:
    """Calls `module:function` with a pipe and the arguments. It may talk through the pipe before it returns."""

    def __init__(self, function: str, *arguments: object) -> None:
        self._process, self._pipe = new_process(_serve, function, arguments)
        self._returned = False
        self._stopping = threading.Lock()

    def __enter__(self) -> "Apart":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def send(self, message: object) -> None:
        with suppress(OSError):  # the child has ended, and `receive` tells how
            self._pipe.send(message)

    def receive(self) -> Any:
        """The next message. An error that ended the child is raised here."""
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            raise EnvironmentTrouble("A worker process died. Check that there is free memory, and try again.") from None
        self._returned = isinstance(message, Returned | VddError)
        if isinstance(message, VddError):
            raise message
        return message

    def stop(self) -> None:
        with self._stopping:
            if not self._returned:
                self._process.terminate()
            self._process.join(GRACE_SECONDS)
            self._process.kill()


def _serve(pipe: Connection, function: str, arguments: Sequence[object]) -> None:
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, _interrupt)
    threading.Thread(target=_end_with_parent, name="vdd-orphan", daemon=True).start()
    try:
        with suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
            pipe.send(_outcome(pipe, function, arguments))
    finally:
        _ignore_stops()
        atexit._run_exitfuncs()  # a forked process skips them, and they close the browser and stop the app


def _outcome(pipe: Connection, function: str, arguments: Sequence[object]) -> Returned | VddError:
    try:
        return Returned(resolve_name(function)(pipe, *arguments))
    except VddError as error:
        # An error with arguments of its own would not survive pickling.
        return Inconclusive(str(error)) if isinstance(error, BudgetSpent) else error
    except (EOFError, BrokenPipeError):
        raise
    except Exception as error:
        traceback.print_exc()
        return VddError(f"Unexpected {type(error).__name__}: {error}. The traceback is on standard error.")


def _interrupt(*_: object) -> None:
    _ignore_stops()  # a second signal must not cut the clean-up short
    raise KeyboardInterrupt


def _ignore_stops() -> None:
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: None)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os.kill(os.getpid(), signal.SIGTERM)
