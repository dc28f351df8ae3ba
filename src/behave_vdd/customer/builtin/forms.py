"""A page's fields and buttons, grouped into the forms that a person sees, with or without a form element."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from behave_vdd.customer.builtin.screen import buttons, headlines, in_reach, is_furniture, is_repeated, per_page
from behave_vdd.customer.scent import is_search_box, label, leads_away
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, mentions, says, says_only

BOXES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
LONGEST_TITLE = 7  # words
LONG = ("textarea", "richtext", "code")


@dataclass(frozen=True)
class Form:
    page: Page
    fields: list[Control]
    buttons: list[Control]

    @property
    def passwords(self) -> list[Control]:
        return [field for field in self.fields if field.input_type == "password"]

    @property
    def typed_fields(self) -> list[Control]:
        return [field for field in self.fields if is_typed(field)]

    @property
    def shown(self) -> bool:
        return any(field.visibility != "hidden" for field in self.fields)

    @property
    def only_reads(self) -> bool:
        methods = {button.submits for button in self.buttons}
        in_a_search = self.page.enclosing(self.fields[0], "search") is not None
        return "post" not in methods and ("get" in methods or in_a_search)

    @property
    def captions(self) -> list[str]:
        """What the form says of itself: its name, the heading above it and its main button."""
        first = self.fields[0]
        holder = self.page.enclosing(first, "form", "dialog")
        button = self.submit()
        lines = [holder.name if holder else "", first.heading, self._title(), label(button) if button else ""]
        return [line for line in lines if line]

    def _title(self) -> str:
        """The first words of the card that holds it, which are often not marked as a heading."""
        card = self.page.enclosing(self.fields[0], "card", "dialog")
        texts = self.page.texts_in(card) if card and not self.page.enclosing(self.fields[0], "row") else []
        is_title = texts and texts[0].kind == "body" and texts[0].order < self.fields[0].order
        return texts[0].text if is_title and len(texts[0].text.split()) <= LONGEST_TITLE else ""

    @property
    def context(self) -> list[str]:
        """Its captions, and the page's own unless the form is mere furniture."""
        return self.captions + ([] if is_furniture(self.page, self.fields[0]) else headlines(self.page))

    def submit(self, verb: str = "", after: Control | None = None) -> Control | None:
        """The button that saves the form and finishes. One that carries the goal's own verb comes first."""
        last = (after or self.fields[0]).order
        has_its_own = any(button.submits and _fitness(button, "") >= 3 for button in self.buttons)
        scored = [
            (_fitness(button, verb) - 1.5 * (has_its_own and not button.submits), button) for button in self.buttons
        ]
        return max(
            (pair for pair in scored if pair[0] > 0),
            key=lambda pair: (pair[0], pair[1].visibility == "visible", pair[1].order > last, -pair[1].order),
            default=(0, None),
        )[1]

    def is_in_each_row(self, field: Control) -> bool:
        """Other rows have one like it, or one in the same column."""
        rows = {other.region for other in self.fields if other.column == field.column}
        return bool(field.column and len(rows) > 1) or is_repeated(self.page, field)

    def group_of(self, box: Control) -> str:
        """What a radio or checkbox is one answer to."""
        fieldset = self.page.enclosing(box, "fieldset")
        return fieldset.name if fieldset else ""


def is_typed(field: Control) -> bool:
    return field.role in ("textbox", "spinbutton", "searchbox") or (field.role == "combobox" and not is_list(field))


def is_list(field: Control) -> bool:
    return field.role == "listbox" or (field.role == "combobox" and field.input_type in ("select", ""))


def is_required(field: Control) -> bool:
    return field.required or "*" in field.name or "required" in field.name.lower()


@per_page
def forms(page: Page) -> list[Form]:
    """Every form within reach but the search boxes, those in view first."""
    return _grouped(page, lambda field: not is_search_box(page, field))


@per_page
def finders(page: Page) -> list[Form]:
    """The forms that search, filter or sort, with their search boxes."""

    def only_finds(form: Form) -> bool:
        button = form.submit()
        if form.only_reads:
            return True
        if any(says(field.name, "bulk") for field in form.fields):
            return False
        if button is None or begins_with(label(button), "looking"):
            return True
        # A toolbar's "Add" is not the button of the filters beside it.
        return not button.submits and not begins_with(label(button), "store")

    def changes_its_row(field: Control) -> bool:
        is_sent_as_a_query = any(c.form == field.form and c.submits == "get" for c in page.controls)
        return not is_sent_as_a_query and bool(field.column or is_repeated(page, field))

    return list(filter(only_finds, _grouped(page, lambda field: not changes_its_row(field))))


def _grouped(page: Page, counts: Callable[[Control], bool]) -> list[Form]:
    grouped: dict[int | None, list[Control]] = {}
    gated = [control for control in page.controls if control.disabled and gate_of(page, control)]
    for control in sorted([*in_reach(page), *gated], key=lambda control: control.order):
        if (control.editable or control.role in BOXES) and not control.readonly and counts(control):
            grouped.setdefault(control.form, []).append(control)
    for inner in [key for key in grouped if key is not None]:  # a row for adding tags is part of the editor round it
        outer = next((region.id for region in page.around(grouped[inner][0]) if inner != region.id in grouped), None)
        if outer is not None and all(adder_of(page, field) for field in grouped[inner][-1:]):
            grouped[outer] = sorted(grouped[outer] + grouped.pop(inner), key=lambda field: field.order)
    pressable = [button for button in buttons(page) if not leads_away(button)]
    found = [
        Form(page, fields, _buttons_of(page, min(fields, key=lambda f: f.form or 0), pressable))
        for fields in grouped.values()
    ]
    return sorted(found, key=lambda form: not form.shown)


def only_backs_out(page: Page, button: Control) -> bool:
    """The bare "Cancel" or "Close" of a dialog or a form, which cancels or closes nothing else."""
    in_a_form = any(button in form.buttons and form.submit() not in (None, button) for form in forms(page))
    in_a_dialog = page.enclosing(button, "dialog") is not None and page.enclosing(button, "row") is None
    is_a_rows = page.enclosing(button, "row") is not None and is_repeated(page, button)
    return says_only(button.name, "leave") and not button.submits and (in_a_dialog or (in_a_form and not is_a_rows))


def gate_of(page: Page, field: Control) -> Control | None:
    """The box that has to be ticked for the field beside it to count: "( ) assign to [____]"."""
    if not field.editable:
        return None
    before = [c for c in in_reach(page) if c.form == field.form and 0 < field.order - c.order <= 4]
    box = before[-1] if before else None
    if box is None or box.role not in BOXES or box.checked:
        return None
    in_line = box.box and field.box and abs(box.box.y - field.box.y) < field.box.height / 2
    return box if field.disabled or (in_line and box.role == "radio" and len(field.name) <= 4) else None


def adder_of(page: Page, field: Control) -> Control | None:
    """The "Add" button beside a field, which only moves what was typed into a list."""
    after = [c for c in in_reach(page) if c.form == field.form and c.order > field.order][:2]
    beside = takewhile(lambda control: not control.editable, after)
    return next((c for c in beside if says_only(c.name, "adding") and not c.submits and not leads_away(c)), None)


def form_with(page: Page, fields: list[Control]) -> Form | None:
    """The form of this page that has most of these fields, as after a reload with errors."""
    names = {(field.role, field.name or field.hints) for field in fields}

    def shared(form: Form) -> int:
        return len(names & {(field.role, field.name or field.hints) for field in form.fields})

    def nearness(form: Form) -> tuple[int, bool, int]:
        """Each row may have a form just like it."""
        is_the_same = any(one.ref == fields[0].ref for one in form.fields)
        return shared(form), is_the_same, -min(abs(field.order - fields[0].order) for field in form.fields)

    best = max((form for form in forms(page) if form.shown), key=nearness, default=None)
    return best if best and shared(best) * 2 >= len(names) else None


def _buttons_of(page: Page, field: Control, pressable: list[Control]) -> list[Control]:
    own = [button for button in pressable if button.form == field.form and field.form is not None]
    if any(_fitness(button, "") for button in own):
        return own
    # A dialog's footer or a page's toolbar often holds the button of a form that it is not part of.
    dialog = page.enclosing(field, "dialog")
    loose = [b for b in pressable if b.form is None and (dialog in page.around(b) if dialog else _fitness(b, "") >= 4)]
    return own + [b for b in loose if not b.column or page.enclosing(b, "row") == page.enclosing(field, "row")]


def _fitness(button: Control, verb: str) -> float:
    name = label(button)
    if verb and not says_only(verb, "create", "change") and carries(button, verb):
        return 7 - 0.1 * len(name.split())
    if begins_with(name, "cancel", "delete", "search", "sign-out") or button.expanded is not None:
        return 0
    if says(name, "formatting") and not says(name, "submit"):
        return 0
    if says(name, "aside"):
        return 1 if begins_with(name, "save") and (button.submits or says(name, "draft")) else 0
    if says_only(name, "publish"):
        return 5.5 if button.visibility == "visible" else 2.5
    plain = not besides(name, "save", "onward", "generic")
    if begins_with(name, "create") and not button.submits and not says(name, "submit"):
        return 3 if plain or button.form is None else 0  # "Add a row" inside a form adds to the form
    if begins_with(name, "save", "onward") or (not button.name and says(name, "save")):
        return 4 + bool(button.submits) + plain * 0.8 + says(f"{name} {button.hints}", "submit") * 0.1
    return 3 if button.submits else 0


def carries(button: Control, verb: str) -> bool:
    name = label(button)
    backs_out = says(name, "cancel") and not (says_only(verb, "cancel") and (button.submits or besides(name, "cancel")))
    return mentions(" ".join(name.split()[:3]), verb) >= 0.9 and not (backs_out or says(name, "aside", "editing-tool"))
