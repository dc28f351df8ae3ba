"""Imported by the process that workers are forked from, so that they share what each would otherwise work out."""

from behave_vdd.contract.criteria import compile_rules

compile_rules()
