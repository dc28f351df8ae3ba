"""Who the customer is to the product, and where they are."""

import re
from urllib.parse import unquote, urlsplit

from behave_vdd.contract.expectation import At, SignedIn
from behave_vdd.evidence.actions import Fill
from behave_vdd.evidence.events import Acted
from behave_vdd.evidence.page import Control, Text
from behave_vdd.language.lexicon import begins_with, mentions, says
from behave_vdd.language.words import normal, singular, tokens
from behave_vdd.verdict.checks.findings import seen, settled, undecided
from behave_vdd.verdict.checks.matching import contains, equals, near_miss
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.trouble import TITLE_BREAK, says_no_page
from behave_vdd.verdict.checks.values import NAMES_USER
from behave_vdd.verdict.checks.views import View, names_place, place_words
from behave_vdd.verdict.finding import Citation, Finding

_SIGNED_IN_AS = re.compile(r"\b(?:signed|logged) in as:? (\S.*)", re.IGNORECASE)
_SECOND_STEP = re.compile(r"\b(?:(?:two|2|multi)[ -](?:step|factor)|2fa|mfa|verif\w+|one[ -]time)\b", re.IGNORECASE)
_OWN_MENU = re.compile(r"(?<!create )(?<!an )\b(?:account|profile|avatar|user menu)\b", re.IGNORECASE)
_ONE_THING = re.compile(r"/(?:new|add|create|edit|change|\d+)/?$")


def judge_signed_in(check: SignedIn, story: Story) -> Finding:
    if check.new_password and not _used_new_password(story):
        return undecided('Nobody tried it. Add the steps "I sign out" and "I sign in with the new password".')
    views = story.lasting if story.recent or not story.current else [story.current, *story.fresh]
    left = page_left(story)
    if left and any(left.page.url in look.request.urls for look in story.looks):
        # A sign-in form shows to anyone. What counts is whether any page still knows the customer.
        views = [*story.fresh, *filter(None, [story.current])]
        views.sort(key=lambda view: not (view in story.fresh and _is_known(view, story)))
    elif any(acted.purpose == "commit" and says(acted.description, "sign-out") for acted in story.actions[-1:]):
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


def page_left(story: Story) -> View | None:
    """If the customer has just signed out: the last page that they saw as a member."""
    last = next((acted for acted in reversed(story.actions) if acted.purpose != "dismiss"), None)
    if not last or last.before is None or last.person != story.person or not _leaves(last, story):
        return None
    own = (view for view in reversed(story.views[: last.before + 1]) if view.frame.person == story.person)
    # The address of a page that asks "Sign out?" may itself sign out.
    return next((v for v in own if not says(urlsplit(v.page.url).path, "sign-out") and _is_known(v, story)), None)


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
        return _judge_title(check, view, story)
    if check.kind == "address":
        return _judge_address(check, view, story)
    if (page.status or 0) >= 400:
        return settled(check.negated, view.cite(quote=f"HTTP {page.status}"))
    if says_no_page(view.headline):
        return settled(says_no_page(" ".join(place_words(check.name))) != check.negated, view.cite())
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


def _judge_title(check: At, view: View, story: Story) -> Finding:
    cited = view.cite(quote=view.page.title)
    if check.partly:
        same = contains(view.page.title, check.name) and _is_at_its_end(check, view.page.title, story)
        return settled(same != check.negated, cited)
    # A title also carries the site's name, and often a count.
    parts = re.split(TITLE_BREAK, re.sub(r"\(\d+\)", "", view.headline))
    wanted = re.split(TITLE_BREAK, re.sub(r"\(\d+\)", "", check.name))
    same = contains(view.headline, check.name)
    if same and not all(any(equals(part, piece) for part in parts) for piece in wanted):
        advice = f'Quote all of it, or write `the page title contains "{check.name}"`.'
        return undecided(f'The title {seen(cited)} says more than "{check.name}". {advice}', cited)
    return settled(same != check.negated, cited)


def _judge_address(check: At, view: View, story: Story) -> Finding:
    url, wanted, cited = unquote(view.page.url), unquote(check.name), view.cite(quote=view.page.url)
    same = _is_address(check, view.page.url) and _is_at_its_end(check, url, story)
    # "page=2" is in "page=20" and "per_page=2", and is not what they say.
    start = r"(?<!\w)" * bool(re.match(r"\w+=", wanted))
    end = r"(?!\d)" * wanted[-1:].isdigit()
    if same and check.partly and not re.search(start + re.escape(wanted) + end, url):
        return undecided(f'"{wanted}" is only a piece of a longer value in {url}. Quote the whole value.', cited)
    return settled(same != check.negated, cited)


def _is_at_its_end(check: At, whole: str, story: Story) -> bool:
    """True unless the criterion says "starts with" or "ends with", and the words stand elsewhere."""
    asked = re.search(rf"\b(start|end)s? with \W?{re.escape(check.name)}", story.expectation.text)
    if not asked:
        return True
    path = re.sub(r"^https?://[^/]*", "", whole)
    forms = [whole, whole.partition("//")[2], path, path.lstrip("/"), re.split("[?#]", path)[0], path.partition("#")[2]]
    stands = str.startswith if asked[1] == "start" else str.endswith
    return any(stands(normal(form).rstrip("/"), normal(unquote(check.name)).rstrip("/")) for form in forms)


def _is_known(view: View, story: Story) -> bool:
    state = _session(view, story)
    return state is not None and state[0]


def _second_step(view: View, story: Story) -> Control | None:
    """The field for a code that signing in still waits for. Such a page may offer to sign out all the same."""
    if not any(intent.verb == "sign-in" for intent in story.intents[-1:]) or not _SECOND_STEP.search(view.headline):
        return None
    fields = (control for control in view.page.controls if control.editable and control.visibility == "visible")
    return next((control for control in fields if says(control.name, "second-factor")), None)


def _session(view: View, story: Story) -> tuple[bool, Citation] | None:
    page = view.page
    if code := _second_step(view, story):
        return False, view.cite(code, quote=f"{view.headline}: {code.name}")
    way_out, way_in = _way_out(view), _sign_in_control(view)
    if way_out and not (way_in and way_out.visibility == "hidden" and not way_out.opener):
        return True, view.cite(way_out, quote=way_out.name or "a control to sign out")
    if way_in and view.proves_absence:
        return None if _may_stand_for_all(way_in, view, story) else (False, view.cite(way_in))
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


def _way_out(view: View) -> Control | None:
    ways_out = (
        c
        for c in view.page.controls
        if c.role != "textbox"
        and len(c.name) < 60
        and says(f"{c.name} {urlsplit(c.href).path} {urlsplit(c.href).query}", "sign-out")
    )
    return min(ways_out, key=lambda control: control.visibility == "hidden", default=None)


def _may_stand_for_all(way_in: Control, view: View, story: Story) -> bool:
    """A footer often offers members the same links as visitors."""
    page = view.page
    if not page.enclosing(way_in, "footer") or _sign_in_control(view, form=True):
        return False
    if as_member := [seen for seen in story.views if _way_out(seen)]:
        return any(map(_sign_in_control, as_member))
    above = (control for control in page.controls if not page.enclosing(control, "footer"))
    return bool(_last_sign_in(story)) or any(_OWN_MENU.search(f"{c.name} {c.hints}") for c in above)


def _sign_in_control(view: View, *, form: bool = False) -> Control | None:
    shown = [control for control in view.page.controls if control.visibility != "hidden"]
    if form and not any(control.input_type == "password" for control in shown):
        return None
    ways_in = (c for c in shown if c.role in ("link", "button") and begins_with(c.name, "sign-in"))
    return min(ways_in, key=lambda control: view.page.enclosing(control, "footer") is not None, default=None)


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
    stated = [said[1] for text in page.texts if (said := _SIGNED_IN_AS.search(text.text))]
    if stated and not own_page and not _name_parts(who) & _name_parts(stated[0]):
        return None  # the page says who it is, so "Admin" in its menu is something else
    for text in (*page.texts, *(view.fields if own_page else [])):
        if contains(text.text, who) and (own_page or not _is_among_others(text, view)):
            in_chrome = page.enclosing(text, "header", "nav", "menu", "aside") or NAMES_USER.search(text.text)
            alone = equals(text.text, who) and not page.enclosing(text, "row", "card")
            if text not in view.messages and (in_chrome or own_page or alone):
                return view.cite(text)
    menus = (
        c for c in page.controls if not c.editable and not page.enclosing(c, "row", "card") and contains(c.name, who)
    )
    return next((view.cite(control) for control in menus if not _is_among_others(control, view)), None)


def _name_parts(name: str) -> set[str]:
    """ "Kim Lee" may be signed in as kim.lee@example.com."""
    return set(re.findall(r"[^\W_]+", normal(name).partition("@")[0]))


def _is_among_others(name: Text | Control, view: View) -> bool:
    """It is an entry of a list with a heading, such as "Online now", rather than of the site's menu."""
    page = view.page
    is_entry = page.enclosing(name, "item") and not page.enclosing(name, "header", "nav", "menu")
    words = name.text if isinstance(name, Text) else name.name
    return bool(is_entry and name.heading) and not NAMES_USER.search(words)


def _is_page(name: str, view: View) -> bool:
    if mentions("sign in", " ".join(place_words(name))) >= 0.8:
        return _sign_in_control(view, form=True) is not None
    if _sign_in_control(view, form=True) and not says(name, "sign-up") and "home" not in normal(name):
        return False
    return names_place(view.names(via=False), name) and not _shows_only_one(name, view)


def _shows_only_one(name: str, view: View) -> bool:
    """ "New order" at /orders/new is not the orders page."""
    plurals = [word for word in tokens(name) if singular(word) != word]
    heading = view.headline.removeprefix(view.page.title) or view.page.title
    of_one = _ONE_THING.search(view.page.url.partition("?")[0]) is not None
    return of_one and any(contains(heading, singular(word)) and not contains(heading, word) for word in plurals)


def _is_address(check: At, url: str) -> bool:
    url, wanted = unquote(url), unquote(check.name)
    if check.partly:
        return wanted in url
    whole = url if wanted.startswith("http") else "/" + url.partition("//")[2].partition("/")[2]
    for mark in "#?":
        whole = whole if mark in wanted else whole.partition(mark)[0]
    return wanted.rstrip("/") in (whole.rstrip("/"), urlsplit(url).fragment.rstrip("/") or None)
