"""Telling a sign-in form from any other, and answering it with what the person knows."""

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.errand import Errand, refused, stuck
from behave_vdd.customer.builtin.filling import enter
from behave_vdd.customer.builtin.forms import Form, forms
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.customer.builtin.placing import PLACED, Entry
from behave_vdd.customer.builtin.screen import buttons, complaints, headlines, is_furniture, per_page
from behave_vdd.customer.scent import address_tail, address_words, label, leads_away
from behave_vdd.evidence.actions import Press
from behave_vdd.evidence.events import Acted, Requested
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import says

MOST_PAGES = 3  # name, password, second factor
TOO_MANY_REQUESTS = 429


@per_page
def sign_in_form(page: Page) -> Form | None:
    scored = [(_looks_like_sign_in(form), form) for form in forms(page)]
    return max((pair for pair in scored if pair[0] > 0), key=lambda pair: pair[0], default=(0, None))[1]


@per_page
def is_signed_in(page: Page) -> bool:
    return any(leads_to(control, "sign-out") for control in page.controls if not control.editable)


def leads_to(control: Control, cue: str) -> bool:
    """Its label says so, or else its address does."""
    return says(label(control), cue) or (leads_away(control) and says(address_tail(control.href, 2), cue))


def sign_in_links(page: Page) -> list[Control]:
    found = [
        button
        for button in buttons(page)
        if leads_to(button, "sign-in") and len(button.name.split()) <= 5 and button.submits != "post"
        if not says(label(button), "recover") and button.href != page.url
    ]
    return sorted(found, key=lambda link: (not says(label(link), "sign-in"), says(label(link), "elsewhere")))


def is_wall(page: Page) -> bool:
    """The page is there to ask who the person is."""
    form = sign_in_form(page)
    return form is not None and form.shown and not is_signed_in(page) and not is_furniture(page, form.fields[0])


def may_sign_in(errand: Errand) -> bool:
    """The person knows a password, and has not chosen to stay signed out."""
    if (
        errand.tried_signing_in
        or not errand.known("password")
        or errand.intent.verb in ("sign-up", "recover", "sign-out")
    ):
        return False
    earlier = errand.hands.contract.clauses[: errand.clause.index]
    verbs = [intent.verb for clause in earlier if clause.plan for intent in clause.plan.intents]
    return [verb for verb in verbs if verb in ("sign-in", "sign-out")][-1:] != ["sign-out"] or bool(
        errand.clause.person
    )


def sign_in(errand: Errand, form: Form) -> None:
    """Answer this form, and the pages that may follow it. Never with a made-up password."""
    errand.tried_signing_in = True
    password = errand.known("password")
    if password is None:
        raise stuck('No password is known. Give one, as in: Given my password is "${PASSWORD}".')
    for _ in range(MOST_PAGES):
        entries = _identity(errand, form) + [Entry(field, password.text) for field in form.passwords]
        acted = _send(errand, form, entries)
        if errand.page.status == TOO_MANY_REQUESTS:
            raise stuck("The site limits how often one may sign in. Wait, or use a saved session.")
        again = sign_in_form(errand.page)
        if again is None or not again.shown or is_signed_in(errand.page):
            break
        if form.passwords or not again.passwords:
            _explain_failure(errand, acted)
            return
        form = again
    _second_factor(errand)


def _looks_like_sign_in(form: Form) -> float:
    typed = [field for field in form.typed_fields if field.input_type != "password"]
    if len(form.passwords) > 1 or len(typed) > 3 or not form.typed_fields:
        return 0
    button = form.submit("sign in")
    pressed = label(button) if button else ""
    if says(pressed, "sign-in") and not says(pressed, "recover"):
        return (3 if form.passwords else 1.5) + form.shown
    secret = " ".join(f"{field.name} {field.hints}" for field in form.passwords)
    if says(pressed, "sign-up", "recover", "create", "change", "delete") or "new" in secret.lower().split():
        return 0
    context = [*form.captions, *headlines(form.page), address_words(form.page.url)]
    if says(" ".join(form.captions), "sign-up", "recover") and not says(" ".join(form.captions), "sign-in"):
        return 0
    if any(says(line, "sign-in") for line in context):
        asks_who = any(label_fit(words, field) >= CLEAR for words in ("username", "email") for field in typed)
        return (
            2 + form.shown
            if form.passwords
            else float(
                asks_who
                and len(typed) == 1
                and not is_furniture(form.page, typed[0])
                and not says(" ".join(context), "recover")
            )
        )
    return float(
        bool(form.passwords) and len(typed) <= 1 and not is_signed_in(form.page) and not says(pressed, "store")
    )


def _identity(errand: Errand, form: Form) -> list[Entry]:
    fields = [field for field in form.typed_fields if field.input_type != "password"]
    facts = [fact for fact in reversed(errand.hands.facts) if fact.kind in ("username", "email", "name") and fact.text]
    entries = []
    for number, field in enumerate(fields):
        best = max(facts, key=lambda fact, field=field: _answers(fact, field), default=None)  # type: ignore[misc]
        if best and (number == 0 or _answers(best, field) >= PLACED):
            entries.append(Entry(field, best.text))
            facts.remove(best)
        elif number == 0 and not field.value:
            raise stuck(f'Nothing is known for "{label(field)}". Give it, as in: Given my username is "kim".')
    return entries


def _answers(fact: Value, field: Control) -> float:
    is_address = "@" in fact.text
    if field.input_type == "email" and not is_address:
        return 0
    fit = max(label_fit(fact.field, field), label_fit("email" if is_address else "username", field))
    return max(fit, {"username": 0.45, "email": 0.4}.get(fact.kind, 0.1)) - 0.5 * (fact.kind == "name")


def _send(errand: Errand, form: Form, entries: list[Entry]) -> Acted:
    returning = [f for f in form.fields if f.role == "radio" and says(f.name, "returning") and not f.checked]
    for entry in entries + [Entry(radio) for radio in returning[:1]]:
        enter(errand, entry, "sign-in")
    if button := form.submit("sign in"):
        return errand.click(button, "sign-in")
    return errand.hands.do(Press(key="Enter", ref=errand.reach(entries[-1].field).ref), "sign-in")


def _explain_failure(errand: Errand, acted: Acted) -> None:
    if said := complaints(errand.page):
        raise refused(" ".join(said))
    if not any(isinstance(event, Requested) and (event.status or 0) >= 500 for event in errand.caused(acted)):
        raise stuck("The sign-in form came back, and did not say why.")


def _second_factor(errand: Errand) -> None:
    for form in forms(errand.page):
        fields = form.typed_fields
        if fields and not is_signed_in(errand.page) and says(f"{fields[0].name} {fields[0].hints}", "second-factor"):
            if (seed := errand.known("totp")) is None:
                if says(" ".join(form.context), "authenticator"):
                    raise stuck("The site asks for an authenticator code. Give the role a `totp_seed` setting.")
                return
            import pyotp

            code = seed.text if seed.text.isdigit() else pyotp.TOTP(seed.text.replace(" ", "")).now()
            parts = list(code) if len(fields) == len(code) else [code]
            _send(errand, form, [Entry(field, part) for field, part in zip(fields, parts, strict=False)])
            if said := complaints(errand.page):
                raise refused(" ".join(said))
            return
