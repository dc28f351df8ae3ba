"""Getting in and out: signing in, signing up, signing out, and recovering a password by mail."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from behave_vdd.contract.plan import Intent, Value
from behave_vdd.customer.builtin.altering import Alteration
from behave_vdd.customer.builtin.committing import press, submit
from behave_vdd.customer.builtin.credentials import is_signed_in, leads_to, sign_in, sign_in_form, sign_in_links
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.explorer import Chance, Explorer, Lead, NoWay, Trail
from behave_vdd.customer.builtin.forms import BOXES, Form, forms
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.customer.builtin.leads import closed_menus, towards
from behave_vdd.customer.builtin.mail import link_in, mailed_code, mailed_password, unread_mail
from behave_vdd.customer.builtin.placing import Entry, Placement, place
from behave_vdd.customer.builtin.screen import buttons, headlines, is_furniture, texts_in_view
from behave_vdd.customer.scent import address_tail, address_words, label, leads_away
from behave_vdd.evidence.actions import Visit
from behave_vdd.evidence.events import Acted, Mail
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, mentions, route, says


def _ways_to(errand: Errand, page: Page, cue: str) -> Iterator[Lead]:
    for control in buttons(page):
        if control.submits != "post" and len(control.name.split()) <= 9:
            if says(label(control), cue):
                plain = not (cue == "sign-in" and says(label(control), "recover", "elsewhere"))
                yield Lead((0.95 if leads_away(control) else 0.9) if plain else 0.2, control, Trail(promise=1))
            elif says(address_tail(control.href), cue):
                yield Lead(0.8, control, Trail(promise=0.8))
            elif cue != "sign-in" and leads_to(control, "sign-in") and not control.submits:
                yield Lead(0.6, control)
    own = [fact.text for fact in errand.hands.facts if fact.kind in ("username", "email", "name")]
    yield from towards(page, route(cue) + own, 0.5)
    yield from (Lead(0.4, menu) for menu in closed_menus(page))


@dataclass
class SigningIn:
    errand: Errand
    topic: str = "sign in"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        form = sign_in_form(page)
        return (
            Chance(1 if form.shown or not sign_in_links(page) else 0.85, lambda: sign_in(self.errand, form))
            if form
            else None
        )

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        return _ways_to(self.errand, page, "sign-in")


@dataclass
class SigningOut:
    errand: Errand
    topic: str = "sign out"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        exits = [button for button in buttons(page) if leads_to(button, "sign-out")]
        return Chance(1, lambda: self._leave(min(exits, key=lambda e: e.visibility != "visible"))) if exits else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        return _ways_to(self.errand, page, "sign-out")

    def _leave(self, control: Control) -> None:
        self.errand.click(control, "sign-in", confirm=True)
        asked_again = [
            b
            for b in buttons(self.errand.page)
            if b.submits and says(label(b), "sign-out") and b.visibility == "visible"
        ]
        if asked_again and not control.submits:
            self.errand.click(asked_again[-1], "sign-in")


@dataclass
class SigningUp:
    errand: Errand
    topic: str = "sign up"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        wall = sign_in_form(page)
        for form in forms(page):
            own = says(" ".join(form.captions), "sign-up") or len(form.passwords) == 2
            led_here = (trail.promise or says(" ".join(headlines(page)), "sign-up")) and not is_furniture(
                page, form.fields[0]
            )
            if (own or led_here) and not (wall and wall.fields == form.fields) and self._asks_who(form):
                placement = place(self._values(form), form)
                button = form.submit("sign up")
                if not placement.left or (button and begins_with(label(button), "onward")):
                    return Chance(1 if own else 0.85, lambda placement=placement: self._send(placement))  # type: ignore[misc]
        return None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        return _ways_to(self.errand, page, "sign-up")

    def _values(self, form: Form) -> list[Value]:
        """One who signs up as an address, where the form has no username, means the email."""
        values = self.errand.intent.values
        has_username = any(label_fit("username", field) >= CLEAR for field in form.fields)
        return [
            value.model_copy(update={"kind": "email", "field": "email"})
            if value.kind == "username" and "@" in value.text and not has_username
            else value
            for value in values
        ]

    @staticmethod
    def _asks_who(form: Form) -> bool:
        is_newsletter = says(" ".join(form.captions), "newsletter") and not form.passwords
        return not is_newsletter and (bool(form.passwords) or any(label_fit("email", f) >= CLEAR for f in form.fields))

    def _send(self, placement: Placement) -> None:
        errand, form = self.errand, placement.form
        kinds = {"email": "email", "username": "username", "password": "password", "full name": "name"}
        personal = [
            f for f in form.typed_fields if not f.value and any(label_fit(words, f) >= CLEAR for words in kinds)
        ]
        consents = [
            field
            for field in form.fields
            if field.role in BOXES and says(field.name, "consent") and not says(field.name, "newsletter")
        ]
        errand.intent = errand.intent.model_copy(update={"words": "sign up"})
        if left := submit(errand, placement, [*personal, *form.passwords, *consents]):
            raise stuck(f"The account was made, but its forms had no field for {left[0].field or left[0].kind}.")
        for entry in placement.entries:
            kind = "password" if entry.field.input_type == "password" else "email" if "@" in entry.text else "username"
            if kind != "username" or label_fit("username", entry.field) >= CLEAR:
                errand.learn(Value(text=entry.text, kind=kind))
        who = errand.known("email", "username")
        errand.hands.note(
            "created", f'account "{who.text if who else ""}"', thing="account", name=who.text if who else ""
        )


def sign_in_as_asked(errand: Errand) -> None:
    for value in errand.intent.values:
        errand.learn(_from_mail(errand, value) if value.mailed else value)
    if is_signed_in(errand.page):
        if _is_still_the_same_person(errand):
            return
        Explorer(errand, SigningOut(errand)).run()
    if (
        errand.known("password") is None
        and errand.hands.inbox
        and (mail := unread_mail(errand, holding="password", patience=1))
    ):
        errand.learn(Value(text=mailed_password(mail), kind="password"))
    Explorer(errand, SigningIn(errand)).run()
    _verify_if_asked(errand)


def sign_out(errand: Errand) -> None:
    if is_signed_in(errand.page) or not (sign_in_links(errand.page) or sign_in_form(errand.page)):
        Explorer(errand, SigningOut(errand)).run()


def sign_up(errand: Errand) -> None:
    later = errand.later_intents()
    Explorer(errand, SigningUp(errand)).run()
    if not any(intent.verb == "follow-mail" for intent in later[:1]) and (later or _must_end_signed_in(errand)):
        _verify_if_asked(errand)
    if _must_end_signed_in(errand) and not later and not is_signed_in(errand.page) and errand.known("password"):
        _sign_in_if_offered(errand)


def follow_mail(errand: Errand) -> None:
    """Open the link that the newest mail was sent for. An invitation then asks who one is."""
    mail = unread_mail(errand)
    if mail is None:
        raise stuck("No mail with a link arrived. Check that the app sends its mail to the inbox in the settings.")
    _act_on(errand, mail, errand.intent.target)
    if errand.intent.words in ("accept", "join", "confirm", "verify", "activate"):
        _accept(errand, mail)


@dataclass
class AskingForReset:
    errand: Errand
    topic: str = "recover a forgotten password"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        for form in forms(page):
            said = " ".join([*form.context, address_words(page.url)])
            if not form.passwords and form.typed_fields and form.shown and not is_furniture(page, form.fields[0]):
                wall = sign_in_form(page)
                if (says(said, "recover") or trail.promise) and not (wall and wall.fields == form.fields):
                    return Chance(1, lambda form=form: self._send(form))  # type: ignore[misc]
        return None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        return _ways_to(self.errand, page, "recover")

    def _send(self, form: Form) -> None:
        facts = [fact for kind in ("email", "username") if (fact := self.errand.known(kind))]
        placement = place(facts, form)
        if not placement.entries:
            if not facts or (form.typed_fields[0].input_type == "email" and "@" not in facts[0].text):
                raise stuck(
                    f'Nothing is known for "{label(form.typed_fields[0])}". Give it, as in: Given my email is "…".'
                )
            placement.entries = [Entry(form.typed_fields[0], facts[-1].text, value=facts[-1])]
        placement.left = []
        submit(self.errand, placement)


def recover(errand: Errand) -> None:
    new = next((value for value in errand.intent.values if value.kind == "password"), None)
    for value in errand.intent.values:
        if value is not new:
            errand.learn(value)
    if new is None or not _new_password_form(errand.page):
        if is_signed_in(errand.page):
            Explorer(errand, SigningOut(errand)).run()
        seen = errand.hands.inbox.messages() if errand.hands.inbox else []
        Explorer(errand, AskingForReset(errand)).run()
        if new is None:
            return
        if (mail := unread_mail(errand, after=seen)) is None:
            raise stuck("The reset was asked for, but no mail arrived. Check that the app sends its mail to the inbox.")
        _act_on(errand, mail)
    _choose_password(errand, new)
    if not any(intent.verb == "sign-in" for intent in errand.later_intents()) and not is_signed_in(errand.page):
        _sign_in_if_offered(errand)


def _choose_password(errand: Errand, new: Value) -> None:
    if form := _new_password_form(errand.page):
        submit(errand, place([new], form))
    elif mail := unread_mail(errand, holding="password", patience=3):  # the site chose one, which is good for one visit
        errand.learn(Value(text=mailed_password(mail), kind="password"))
        Explorer(errand, SigningIn(errand)).run()
        change = replace(errand, intent=Intent(verb="change", words="change", thing="account", values=[new]))
        Explorer(change, Alteration(change), Trail(within=True)).run()
    else:
        raise stuck("The mailed link did not lead to a form for a new password.")
    errand.learn(new)


def _new_password_form(page: Page) -> Form | None:
    wall = sign_in_form(page)
    fresh = [
        form for form in forms(page) if form.passwords and form.shown and not (wall and wall.fields == form.fields)
    ]
    return next(
        (
            form
            for form in fresh
            if len(form.typed_fields) - len(form.passwords) <= 1 and not says(" ".join(form.captions), "sign-up")
        ),
        None,
    )


def _act_on(errand: Errand, mail: Mail, words: str = "") -> None:
    code = mailed_code(mail)
    asking = [f for form in forms(errand.page) for f in form.typed_fields if says(f"{f.name} {f.hints}", "code")]
    if code and asking:
        form = next(form for form in forms(errand.page) if asking[0] in form.fields)
        new = [value for value in errand.intent.values if value.kind == "password"] if form.passwords else []
        placement = place(new, form)
        placement.entries.insert(0, Entry(asking[0], code, value=Value(text=code)))
        submit(errand, placement)
    elif (url := link_in(errand, mail, words)) and (error := errand.hands.do(Visit(url=url)).error):
        raise stuck(f"The mailed link could not be opened: {error}")


def _accept(errand: Errand, mail: Mail) -> None:
    """What a mailed link leads to may want one more click, or an account."""
    page = errand.page
    if mail.to and errand.known("email") is None:
        errand.learn(Value(text=mail.to[0], kind="email"))
    wall = sign_in_form(page)
    for form in forms(page):
        if form.passwords and not is_furniture(page, form.fields[0]) and not (wall and wall.fields == form.fields):
            joining = replace(errand, intent=Intent(verb="sign-up", values=errand.intent.values))
            SigningUp(joining)._send(place(joining.intent.values, form))
            return
    agreeing = [b for b in buttons(page) if begins_with(label(b), "mail-action") and not is_furniture(page, b)]
    if agreeing := [b for b in agreeing if not says(label(b), "sign-in") and not leads_away(b)]:
        press(errand, agreeing[0])


def _verify_if_asked(errand: Errand) -> None:
    page = errand.page
    said = [text.text for text in texts_in_view(page) if not is_furniture(page, text) or text.kind == "message"]
    asked = any(says(text, "check-mail") and mentions(text, "email") for text in said)
    if asked and errand.hands.inbox and not is_signed_in(page) and (mail := unread_mail(errand, patience=5)):
        _act_on(errand, mail)
        _accept(errand, mail)
        if errand.intent.verb == "sign-in" and not is_signed_in(errand.page):
            _sign_in_if_offered(errand)


def _sign_in_if_offered(errand: Errand) -> None:
    if not (sign_in_form(errand.page) or sign_in_links(errand.page)) and not _must_end_signed_in(errand):
        return
    try:
        Explorer(errand, SigningIn(errand)).run()
    except NoWay:
        return  # the goal itself was reached


def _must_end_signed_in(errand: Errand) -> bool:
    after = errand.hands.contract.clauses[errand.clause.index + 1 :]
    told = any(says(clause.sentence.text, "signed-in") for clause in after if clause.role == "criterion")
    return told or errand.intent.verb == "recover"


def _from_mail(errand: Errand, value: Value) -> Value:
    mail = unread_mail(errand, holding="password")
    if mail is None:
        raise stuck("No mail with a password arrived. Check that the app sends its mail to the inbox in the settings.")
    return value.model_copy(update={"text": mailed_password(mail), "mailed": False})


def _is_still_the_same_person(errand: Errand) -> bool:
    """Nobody else was named since the person last signed in or up."""
    named = [value.text for value in errand.intent.values if value.kind in ("username", "email", "password")]
    person = errand.hands.recorder.person
    typed = [getattr(a.action, "text", "") for a in errand.hands.recorder.pack.all(Acted) if a.person == person]
    last_in = [a for a in errand.hands.recorder.pack.all(Acted) if a.purpose == "sign-in" and a.person == person]
    recent = [getattr(a.action, "text", "") for a in last_in[-3:]] or typed
    return not typed or all(text in recent for text in named)
