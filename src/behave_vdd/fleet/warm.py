"""Imported by the process that workers are forked from, so that they share what each would otherwise work out."""

import gc

from behave_vdd.contract.criteria import compile_rules

compile_rules()
gc.freeze()  # or each worker's collector would search, and so copy, all that it inherits
