"""`vdd run`"""

from pathlib import Path
from typing import Annotated

import typer

CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True}


def run(
    context: typer.Context,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=64, help="Workers to run at once.")] = 1,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run only this share of the selection.")] = "",
    repeat: Annotated[int, typer.Option(min=1, help="Run it this many times, to measure flakiness.")] = 1,
    last_failed: Annotated[bool, typer.Option("--last-failed", help="Only what did not pass last time.")] = False,
) -> None:
    """Run scenarios. Paths and all other options, such as --tags and --name, go to behave."""
    from behave_vdd.fleet.apart import prepare_workers
    from behave_vdd.importing import importing_in_bulk
    from behave_vdd.settings_layers import environment_layer, merged_layers

    # First, so that the workers' imports run beside ours.
    prepare_workers(str(merged_layers(Path.cwd(), environment_layer(), {}).get("model", "")), jobs)
    with importing_in_bulk():
        from behave_vdd.fleet.running import run_selection

    raise typer.Exit(
        run_selection(context.args, jobs=jobs, shard=shard, repeat=repeat, last_failed=last_failed, say=typer.echo)
    )
