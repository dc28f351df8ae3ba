"""Entering a code, such as a coupon, in the small form that stands beside a page's main content."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from behave_vdd.contract.plan import Intent, Value
from behave_vdd.customer.builtin.committing import check_accepted, commit, submit
from behave_vdd.customer.builtin.credentials import leads_to
from behave_vdd.customer.builtin.errand import Errand
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.filling import enter
from behave_vdd.customer.builtin.forms import Form, forms
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.customer.builtin.leads import around, towards
from behave_vdd.customer.builtin.placing import Entry, Placement
from behave_vdd.customer.builtin.screen import buttons, in_reach, is_repeated
from behave_vdd.customer.scent import label, leads_away
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, mentions, says, says_only


def code_in(intent: Intent) -> Value | None:
    """The code of a step such as `I apply the coupon "TEN"`."""
    if not says_only(intent.words, "redeeming"):
        return None
    if len(intent.values) == 1 and not intent.target:
        return intent.values[0].model_copy(update={"field": intent.values[0].field or intent.thing})
    is_a_code = intent.target and not intent.values and says(intent.thing, "coupon", "code")
    return Value(text=intent.target, field=intent.thing) if is_a_code else None


@dataclass
class Redeeming:
    errand: Errand
    code: Value

    @property
    def topic(self) -> str:
        return f"enter the {self.code.field or 'code'}"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        rated = [
            (self._fit(field, form), field, form)
            for form in forms(page)
            for field in form.typed_fields
            if not is_repeated(page, field) and not any(begins_with(line, "fresh") for line in form.captions)
        ]
        score, field, form = max(rated, key=lambda offer: offer[0], default=(0, None, None))
        return Chance(0.2 + score, partial(self._enter, field, form)) if field and form and score >= CLEAR else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        for control in buttons(page):
            name = label(control)
            if self._speaks_of_it(name) and not control.submits and not begins_with(name, "delete", "fresh", "order"):
                yield Lead(0.6 if leads_away(control) else 0.9, control)  # "Have a promo code?"
            elif says(self.code.field, "coupon") and leads_to(control, "checkout"):
                yield Lead(0.7, control)
        if says(self.code.field, "coupon"):
            yield from towards(page, ["basket", "view basket"], 0.85)
        yield from around(page, [self.code.field])

    def _speaks_of_it(self, words: str) -> bool:
        return mentions(words, self.code.field) >= 0.8 or (says(self.code.field, "coupon") and says(words, "coupon"))

    def _fit(self, field: Control, form: Form) -> float:
        in_its_form = len(form.fields) == 1 and any(map(self._speaks_of_it, form.captions))
        in_its_form |= besides(field.name, "redeeming") == "code" and any(map(_applies, form.buttons))
        return max(label_fit(self.code.field, field), CLEAR * (self._speaks_of_it(label(field)) or in_its_form))

    def _enter(self, field: Control, form: Form) -> None:
        """Inside a larger form, only the button beside the field is pressed: the form's own may place the order."""
        errand, entry = self.errand, Entry(field, self.code.text, value=self.code)
        enter(errand, entry)
        before, field = errand.page, errand.reach(field)
        following = (c for c in in_reach(before) if c.order > field.order and c.form == field.form)
        beside = takewhile(lambda control: not control.editable, following)
        if button := next((control for control in beside if _applies(control)), None):
            check_accepted(errand, before, commit(errand, button))
        elif len(form.fields) == 1 and not any(begins_with(label(b), "order", "checkout") for b in form.buttons):
            submit(errand, Placement(form, [entry]))


def _applies(control: Control) -> bool:
    return control.role == "button" and begins_with(label(control), "redeeming", "adding")
