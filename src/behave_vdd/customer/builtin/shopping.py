"""Buying: the product's page, the basket, and a checkout of any number of pages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.committing import check_accepted, commit, send_form
from behave_vdd.customer.builtin.credentials import is_signed_in, leads_to, may_sign_in, sign_in, sign_in_form
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.explorer import Chance, Explorer, Lead, Trail
from behave_vdd.customer.builtin.filling import complete, enter
from behave_vdd.customer.builtin.forms import Form, forms
from behave_vdd.customer.builtin.leads import around, in_pursuit, towards
from behave_vdd.customer.builtin.placing import Entry, Placement, chip_for, place
from behave_vdd.customer.builtin.quarry import Quarry
from behave_vdd.customer.builtin.redeeming import Redeeming
from behave_vdd.customer.builtin.screen import buttons, headlines, is_furniture, is_repeated
from behave_vdd.customer.builtin.stepping import step_to, stepper_of
from behave_vdd.customer.scent import address_words, label, leads_away
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, mentions, says

MOST_CHECKOUT_PAGES = 10
MOST_CLICKS = 5  # for a quantity, where there is no field for it


@dataclass
class Picking:
    """Put the product in the basket, or choose the plan."""

    errand: Errand
    left: list[Value] = field(default_factory=list)

    @cached_property
    def quarry(self) -> Quarry:
        intent = self.errand.intent
        return Quarry(intent.target or intent.thing, intent.thing if intent.target else "product", intent.quoted)

    @property
    def topic(self) -> str:
        return f"buy {self.quarry.name}"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        here = trail.within or self.quarry.is_subject_of(page)
        offers = [
            b for b in buttons(page) if self._sells(b) and self.quarry.owns(page, b, here) and not is_furniture(page, b)
        ]
        if not offers or (len(self.quarry.records(page)) > 1 and not here):
            return None
        button = min(offers, key=lambda offer: (not says(label(offer), "basket"), is_repeated(page, offer)))
        needs_options = self.errand.intent.quantity > 1 or (
            self.errand.intent.verb == "add-to-basket" and self.errand.intent.values
        )
        return Chance(1 if here or not needs_options else 0.7, lambda: self._add(button))

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        yield from in_pursuit(page, self.quarry)
        yield from around(page, [self.quarry.kind, "product"])

    def _sells(self, button: Control) -> bool:
        name = label(button)
        if says(name, "wish-list"):
            return False
        return says(name, "add-to-basket") or (
            begins_with(name, "pick") and (self.errand.intent.verb == "buy" or name.lower() == "add")
        )

    def _add(self, button: Control) -> None:
        errand, count = self.errand, self.errand.intent.quantity
        quantity = Value(text=str(count), field="quantity", kind="number")
        self.left = errand.intent.values
        form = next((form for form in forms(errand.page) if button in form.buttons), None)
        if form and not says(label(button), "order-now"):
            placement = place([*self.left, quantity], form, overwriting=True)
            for entry in placement.entries:
                enter(errand, entry)
            complete(errand, form, placement.entries)
            count = count if quantity in placement.left else 1
            self.left = [value for value in placement.left if value is not quantity]
        for value in list(self.left):
            own = [
                b
                for b in buttons(errand.page)
                if self.quarry.owns(errand.page, b, self.quarry.is_subject_of(errand.page))
            ]
            if chip := chip_for(value, own):
                enter(errand, Entry(chip))
                self.left = [other for other in self.left if other is not value]
        if self.left and errand.intent.verb == "add-to-basket":
            raise stuck(f'The product has no option "{self.left[0].text}".')
        for number in range(count):
            again = errand.current(button)
            if again is None or (count > MOST_CLICKS and number):
                _set_quantity(errand, self.quarry, quantity)
                return
            errand.sent.clear()  # each click is one more of them
            before = errand.page
            check_accepted(errand, before, commit(errand, again))


@dataclass
class CheckingOut:
    """Reach the first page of the checkout."""

    errand: Errand
    topic: str = "check out"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        said = [*headlines(page), address_words(page.url)]
        if trail.promise or _order_button(page) or any(says(line, "paying") for line in said):
            return Chance(1, lambda: None)
        posts = [button for button in buttons(page) if button.submits == "post" and says(label(button), "checkout")]
        return Chance(1, lambda: self.errand.click(posts[0])) if posts else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        for control in buttons(page):
            if leads_to(control, "checkout"):
                yield Lead(1 if control.visibility == "visible" else 0.9, control, Trail(promise=1))
        yield from towards(page, ["basket", "view basket"], 0.8)


@dataclass
class Basket:
    errand: Errand
    quarry: Quarry
    quantity: Value
    topic: str = "change the quantity in the basket"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        for form in forms(page) if any(says(line, "basket") for line in headlines(page)) else []:
            if own := [f for f in form.typed_fields if self.quarry.holds(page, f) and f.value.isdigit()]:
                placement = Placement(form, [Entry(own[0], self.quantity.text, value=self.quantity)])
                return Chance(1, partial(send_form, self.errand, placement))
        if stepper_of(page, self.quarry):
            return Chance(1, partial(step_to, self.errand, self.quarry, int(self.quantity.text)))
        return None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        return towards(page, ["basket", "view basket"], 0.9)


def add_to_basket(errand: Errand) -> None:
    Explorer(errand, Picking(errand)).run()


def buy(errand: Errand) -> None:
    picking = Picking(errand, errand.intent.values)
    if errand.intent.target:
        Explorer(errand, picking).run()
        if _is_bought_already(errand):
            errand.hands.note("created", "an order", thing="order", name=errand.intent.target)
            return
    left = [value for value in picking.left if not _redeemed_in_basket(errand, value)]
    Explorer(errand, CheckingOut(errand)).run()
    for _ in range(MOST_CHECKOUT_PAGES):
        if (errand.page.status or 0) >= 500:
            return
        ordered, left = _checkout_page(errand, left)
        if ordered:
            errand.hands.note("created", "an order", thing="order", name=errand.intent.target)
            return
    raise stuck(f"The checkout still goes on after {MOST_CHECKOUT_PAGES} pages.")


def _is_bought_already(errand: Errand) -> bool:
    """A site with no basket sells in one step, and says so."""
    page, checkout = errand.page, CheckingOut(errand)
    goes_on = checkout.chance(page, Trail()) or any(checkout.leads(page, Trail()))
    said = [text.text for text in page.texts if text.tone == "success"]
    return bool(said) and not goes_on and not any(says(text, "basket") for text in said)


def _redeemed_in_basket(errand: Errand, value: Value) -> bool:
    """A coupon's field is as often in the basket as in the checkout."""
    if not says(value.field, "coupon"):
        return False
    goal = Redeeming(errand, value)
    ways = sorted(towards(errand.page, ["basket", "view basket"], 1), key=lambda lead: -lead.score)
    if ways and ways[0].score >= 0.7 and goal.chance(errand.page, Trail()) is None:
        errand.click(ways[0].control)
    if chance := goal.chance(errand.page, Trail()):
        chance.take()
    return chance is not None


def _checkout_page(errand: Errand, values: list[Value]) -> tuple[bool, list[Value]]:
    """Do what one page asks. Returns whether the order is now placed, and the values still to give."""
    page = errand.page
    wall = sign_in_form(page)
    if wall and not is_signed_in(page) and may_sign_in(errand):
        sign_in(errand, wall)
        return False, values
    order = _order_button(page)
    typed = [value for value in values if value.kind != "choice"]
    placements = [place(values, form) for form in forms(page) if form.shown and not is_furniture(page, form.fields[0])]
    best = max(placements, key=lambda placement: len(placement.entries), default=None)
    saved = [b for b in buttons(page) if begins_with(label(b), "deliver-here") and not is_furniture(page, b)]
    if saved and not (best and any(entry.value in typed for entry in best.entries)):
        wished = [value.text for value in values if value.kind == "choice"]
        button = max(saved, key=lambda b: max((mentions(page.record_text(b), text) for text in wished), default=0))
        check_accepted(errand, page, commit(errand, button))
        return False, values
    form = best if best and best.entries else next((p for p in placements if _must_be_sent(p.form, order)), None)
    left = form.left if form else values
    if order and (form is None or order in form.form.buttons) and (unplaced := [v for v in left if v.kind != "choice"]):
        raise stuck(f"The checkout had no field for {unplaced[0].field or unplaced[0].text}, so nothing was ordered.")
    if form:
        guest = [Entry(box) for box in form.form.fields if box.role == "radio" and says(box.name, "guest")]
        form.entries += guest[:1]
        send_form(errand, form, button=order if order in form.form.buttons else None)
        return order in form.form.buttons, left
    onward = [b for b in buttons(page) if says(label(b), "onward", "guest", "checkout") and not is_furniture(page, b)]
    onward = [button for button in onward if not says(label(button), "keep-shopping")]
    if order is None and not onward:
        raise stuck(f'The checkout page "{next(iter(headlines(page)), page.url)}" offers no way on.')
    if order is None and leads_away(onward[0]):
        errand.click(onward[0])
    else:
        check_accepted(errand, page, commit(errand, order or onward[0]))
    return order is not None, left


def _must_be_sent(form: Form, order: Control | None) -> bool:
    button = form.submit()
    return order in form.buttons or (
        order is None and button is not None and says(label(button), "onward", "submit", "guest")
    )


def _order_button(page: Page) -> Control | None:
    orders = [b for b in buttons(page) if begins_with(label(b), "order") and b.visibility == "visible"]
    return next(
        (b for b in orders if not is_repeated(page, b) and not is_furniture(page, b) and not leads_away(b)), None
    )


def _set_quantity(errand: Errand, quarry: Quarry, quantity: Value) -> None:
    Explorer(errand, Basket(errand, quarry, quantity)).run()
