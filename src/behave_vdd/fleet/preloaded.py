"""What every worker imports. The process that workers are forked from imports it for them."""

from behave_vdd.importing import importing_in_bulk

with importing_in_bulk():
    import behave_vdd.plugin.live
    import behave_vdd.plugin.worker  # noqa: F401
