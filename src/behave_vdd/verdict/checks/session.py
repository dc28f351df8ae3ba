"""Who the customer is to the product, and where they are."""

from urllib.parse import unquote, urlsplit

from behave_vdd.contract.expectation import At, SignedIn
from behave_vdd.evidence.actions import Fill
from behave_vdd.evidence.events import Acted
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import begins_with, mentions, says
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.findings import seen, settled, undecided
from behave_vdd.verdict.checks.matching import contains, equals, near_miss
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.values import NAMES_USER
from behave_vdd.verdict.checks.views import View, names_place, place_words
from behave_vdd.verdict.finding import Citation, Finding


def judge_signed_in(check: SignedIn, story: Story) -> Finding:
    if check.new_password and not _used_new_password(story):
        return undecided('Nobody tried it. Add the steps "I sign out" and "I sign in with the new password".')
    views = story.lasting if story.recent or not story.current else [story.current, *story.fresh]
    if any(acted.purpose == "commit" and says(acted.description, "sign-out") for acted in story.actions[-1:]):
        views = story.fresh
    known = [(view, state) for view in views if (state := _session(view, story))]
    if not known:
        return undecided(
            "Nothing on the page shows whether anyone is signed in. Quote something that only a member sees."
        )
    view, (signed_in, cited) = known[0]
    if not check.who or not signed_in:
        return settled(signed_in != check.negated, cited)
    for view, _ in known:
        if mine := _names(view, check.who):
            return settled(not check.negated, mine)
    for view, _ in known:
        said = (text for text in (*view.page.texts, *view.fields) if text not in view.messages)
        if other := next((text for text in said if near_miss(check.who, text.text)), None):
            return settled(check.negated, view.cite(other))
    typed = _last_sign_in(story)
    if any(equals(text, check.who) for text in typed) or (check.who.casefold() == story.person.casefold() and typed):
        return settled(
            not check.negated,
            cited.model_copy(update={"quote": f"{cited.quote}, after signing in as {check.who}"}),
        )
    return undecided(f'Someone is signed in, but no page names "{check.who}". Use the name that the site shows.', cited)


def judge_at(check: At, story: Story) -> Finding:
    if not (view := story.current):
        return undecided("No page was seen.")
    page = view.page
    if check.kind == "editor":
        editors = {
            a.control.name for a in story.actions if isinstance(a.action, Fill) and a.control and a.purpose == "enter"
        }
        still = next(
            (
                c
                for c in page.controls
                if c.editable
                and c.visibility == "visible"
                and c.value
                and (c.name in editors or c.input_type in ("textarea", "richtext", "code"))
            ),
            None,
        )
        return settled(bool(still) != check.negated, view.cite(still) if still else view.cite())
    if check.kind == "dialog":
        return settled((page.overlay is not None) != check.negated, view.cite())
    if check.kind == "title":
        same = contains(page.title, check.name) or (not check.partly and contains(view.headline, check.name))
        return settled(same != check.negated, view.cite(quote=page.title))
    if check.kind == "address":
        return settled(_is_address(check, page.url) != check.negated, view.cite(quote=page.url))
    if (page.status or 0) >= 400:
        return settled(check.negated, view.cite(quote=f"HTTP {page.status}"))
    if _is_page(check.name, view):
        return settled(not check.negated, view.cite())
    # A page may go by any name. It is the wrong one only if the right one is known to be elsewhere.
    elsewhere = any(_is_page(check.name, other) and other.address != view.address for other in story.views) or any(
        control.href and control.href != page.url and equals(control.name, " ".join(place_words(check.name)))
        for control in page.controls
    )
    if elsewhere or _sign_in_control(view, form=True):
        return settled(check.negated, view.cite())
    return undecided(
        f'Saw {seen(view.cite())}, which may or may not be "{check.name}". Quote its heading or address.', view.cite()
    )


def _session(view: View, story: Story) -> tuple[bool, Citation] | None:
    page = view.page
    ways_out = (
        c
        for c in page.controls
        if c.role != "textbox"
        and len(c.name) < 60
        and says(f"{c.name} {urlsplit(c.href).path} {urlsplit(c.href).query}", "sign-out")
    )
    way_out = min(ways_out, key=lambda control: control.visibility == "hidden", default=None)
    way_in = _sign_in_control(view)
    if way_out and not (way_in and way_out.visibility == "hidden" and not way_out.opener):
        return True, view.cite(way_out, quote=way_out.name or "a control to sign out")
    if way_in and view.proves_absence:
        return False, view.cite(way_in)
    # Some menus are drawn only when opened. Then the proof is a sign-in form that gave way to other content.
    offered = any(_sign_in_control(earlier, form=True) for earlier in story.views[: view.frame.id])
    asks = any(
        c.visibility == "visible" and (c.input_type == "password" or (says(c.name, "second-factor") and c.editable))
        for c in page.controls
    )
    troubled = any(text.tone == "error" for text in page.texts) or says(
        view.headline, "check-mail", "sign-in", "sign-out", "failure"
    )
    signing_in = next((acted.before for acted in story.actions if acted.purpose == "sign-in"), None) or 0
    troubled |= any(earlier.wording == view.wording for earlier in story.views[:signing_in])  # anyone sees this
    if offered and _last_sign_in(story) and view.proves_absence and len(page.controls) > 3 and not (asks or troubled):
        return True, view.cite()
    return None


def _sign_in_control(view: View, *, form: bool = False) -> Control | None:
    shown = [control for control in view.page.controls if control.visibility != "hidden"]
    if form and not any(control.input_type == "password" for control in shown):
        return None
    return next((c for c in shown if c.role in ("link", "button") and begins_with(c.name, "sign-in")), None)


def _last_sign_in(story: Story) -> list[str]:
    """What was typed for the last sign-in, unless the customer has signed out or up since."""
    typed: list[str] = []
    for acted in story.actions:
        if acted.person == story.person:
            if _leaves(acted, story):
                typed = []
            elif isinstance(acted.action, Fill) and _signing_in(acted, story):
                typed.append(acted.action.text)
    return typed[-3:]


def _used_new_password(story: Story) -> bool:
    """The last sign-in typed a password that an earlier form was given, and no sign-in before that one."""
    fills = [
        a for a in story.actions if isinstance(a.action, Fill) and a.control and a.control.input_type == "password"
    ]
    same = [_signing_in(acted, story) for acted in fills if fills and _text(acted) == _text(fills[-1])]
    return len(same) > 1 and same[-1] and not same[0]


def _text(acted: Acted) -> str:
    return acted.action.text if isinstance(acted.action, Fill) else ""


def _signing_in(acted: Acted, story: Story) -> bool:
    return acted.purpose == "sign-in" or (
        acted.before is not None
        and not _has_verb(acted, story, "sign-up")
        and _sign_in_control(story.views[acted.before], form=True) is not None
    )


def _leaves(acted: Acted, story: Story) -> bool:
    return _has_verb(acted, story, "sign-out") or (acted.control is not None and says(acted.control.name, "sign-out"))


def _has_verb(acted: Acted, story: Story, verb: str) -> bool:
    plan = story.contract.clauses[acted.step].plan if acted.step >= 0 else None
    return plan is not None and [intent.verb for intent in plan.intents] == [verb]


def _names(view: View, who: str) -> Citation | None:
    """The name where a site shows its own user. In a list of users, it could be anyone."""
    page, own_page = view.page, any(view.is_place(place) for place in ("account", "profile", "settings"))
    for text in (*page.texts, *(view.fields if own_page else [])):
        if contains(text.text, who):
            in_chrome = page.enclosing(text, "header", "nav", "menu", "aside") or NAMES_USER.search(text.text)
            alone = equals(text.text, who) and not page.enclosing(text, "row", "card")
            if text not in view.messages and (in_chrome or own_page or alone):
                return view.cite(text)
    menus = (
        c for c in page.controls if not c.editable and not page.enclosing(c, "row", "card") and contains(c.name, who)
    )
    return next((view.cite(control) for control in menus), None)


def _is_page(name: str, view: View) -> bool:
    if mentions("sign in", " ".join(place_words(name))) >= 0.8:
        return _sign_in_control(view, form=True) is not None
    if _sign_in_control(view, form=True) and not says(name, "sign-up") and "home" not in normal(name):
        return False
    return names_place(view.names(via=False), name)


def _is_address(check: At, url: str) -> bool:
    url, wanted = unquote(url), unquote(check.name)
    if check.partly:
        return wanted in url
    whole = url if wanted.startswith("http") else "/" + url.partition("//")[2].partition("/")[2]
    for mark in "#?":
        whole = whole if mark in wanted else whole.partition(mark)[0]
    return wanted.rstrip("/") in (whole.rstrip("/"), urlsplit(url).fragment.rstrip("/") or None)
