"""Acting on one row of a list by ticking it, then using the list's own action."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from behave_vdd.customer.builtin.committing import commit, confirm, press
from behave_vdd.customer.builtin.deeds import Deed
from behave_vdd.customer.builtin.errand import Errand, require_none, stuck
from behave_vdd.customer.builtin.explorer import Chance
from behave_vdd.customer.builtin.filling import enter
from behave_vdd.customer.builtin.forms import BOXES, is_list
from behave_vdd.customer.builtin.placing import Entry
from behave_vdd.customer.builtin.quarry import Quarry
from behave_vdd.customer.builtin.screen import buttons, in_reach, is_furniture, is_repeated
from behave_vdd.customer.scent import label, leads_away
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, says


@dataclass(frozen=True)
class Selection:
    errand: Errand
    quarry: Quarry
    deed: Deed

    def chances(self, page: Page) -> Iterator[Chance]:
        if self.errand.intent.verb == "change" and not self.deed.completes:
            return
        boxes = [c for c in in_reach(page) if c.role in BOXES and self.quarry.holds(page, c)]
        if len(boxes) != 1:
            return
        box = boxes[0]
        others = [
            c for c in in_reach(page) if c.role == "checkbox" and c.checked and c is not box and c.form == box.form
        ]
        for control in (
            [] if others else [c for c in page.controls if not is_repeated(page, c) and not is_furniture(page, c)]
        ):
            option = next((text for text in control.options if self.deed.carried_by(text, control)), "")
            if is_list(control) and option:
                yield Chance(0.78, partial(self._select_and_apply, box, control, option))
            elif not control.editable and not leads_away(control) and self._is_list_action(control, box):
                yield Chance(0.86 if box.role == "radio" else 0.75, partial(self._select_and_press, box, control))
        if self.deed.completes and not box.checked and box.form is None:
            yield Chance(0.7, lambda: commit(self.errand, box))

    def _is_list_action(self, control: Control, box: Control) -> bool:
        if control.role in BOXES or says(control.name, "everything"):
            return False
        goes_on = box.role == "radio" and control.form == box.form and begins_with(control.name, "onward")
        return self.deed.carried_by(label(control), control) > 0 or (goes_on and self.errand.intent.verb == "operate")

    def _select_and_press(self, box: Control, button: Control) -> None:
        enter(self.errand, Entry(box))
        require_none(press(self.errand, button, self.errand.intent.values))

    def _select_and_apply(self, box: Control, actions: Control, option: str) -> None:
        enter(self.errand, Entry(box))
        enter(self.errand, Entry(actions, option))
        page = self.errand.page
        after = [b for b in buttons(page) if b.order > actions.order and not leads_away(b) and b.form == actions.form]
        if not after:
            raise stuck(f'"{option}" was chosen, but no button applies it.')
        confirm(self.errand, page, commit(self.errand, after[0]))
