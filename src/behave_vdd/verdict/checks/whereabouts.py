"""Absence needs the place where the thing would be."""

import re

from behave_vdd.contract.expectation import Shown
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.lexicon import says_only
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.matching import contains
from behave_vdd.verdict.checks.sightings import Sighting, sightings
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View

SAYS_EMPTY = re.compile(
    r"^(?:\W*|.*\b(?:there (?:are|is)|you have|we found|sorry,) )(?:no|0|not(?= \w+ found)) \w+"
    r"|\b(?:is|are) (?:currently )?empty\b"
    r"|\bnothing (?:here|to|in|yet|found|was found)\b|\b(?:haven't|have not|don't have|do not have) .*\b(?:any|yet)\b"
)
# These count a part of a thing, or a choice, and say nothing of the page's list.
_NOT_THE_LIST = re.compile(
    r"\b(?:selected|chosen|comments?|replies|votes?|likes?|reviews?|notifications?|thanks|other|more|related)\b"
)
_NOTHING_AT_ALL = re.compile(
    r"\bno (?:matching )?(?:data|results?|records?|entries|items|rows|matches)\b"
    r"|^nothing (?:here|to show|to display|found)"
)
_NOT_LOADED = re.compile(
    r"\b(?:could|couldn't|cannot|can't|failed|unable|error)\b.{0,20}\b(?:load|fetch|retriev)(?:e|ed|ing)?\b"
)
_RANGE = re.compile(r"(?<![\d/.-])(\d+) ?(?:-|–|to) ?(\d+) (?:of|out of|/) (\d[\d,]*)\b ?([a-z]*)", re.IGNORECASE)
_TOOLS = re.compile(r"\b(?:tools?|toolbar|actions|tabs|buttons|pagination)\b")
GONE = (404, 410)


def should_hold(check: Shown, views: list[View], story: Story, *, anywhere: bool = False) -> View | None:
    """One of `views` that would show the thing if it existed. `anywhere`: a search of the site is enough."""
    name = check.terms[0].text
    shown = [
        sighting
        for view in story.views
        if view not in views
        for sighting in sightings(check, view, story.today)
        if not sighting.lacking and _was_in_place(check, sighting, story, anywhere)
    ]
    blind = _left_it_out(check, shown, story)
    usable = [
        view
        for view in views
        if view.proves_absence
        and not asks_to_sign_in(view)
        and not (view.arrived and not view.query and view.page.url in blind)
    ]
    if check.place:  # a page that still shows it can only tell that it left a part of that page
        usable = [view for view in usable if view.has_place(check.place) or not sightings(check, view, story.today)]
    for earlier in shown:
        for view in views:
            if view.page.url == earlier.view.page.url and view.page.status in GONE and earlier.view.frame.fresh:
                return view
            if view in usable and view.address == earlier.view.address and _would_show(check, earlier, view):
                return view
    places = [check.place] if check.place else [check.thing, *(intent.thing for intent in story.intents)]
    if check.absent and not any(places) and not story.commits:  # then the list that the goal opened is the one meant
        places = [intent.target for intent in story.intents[-1:] if intent.verb == "open" and not intent.quoted]
    for view in reversed(usable):
        named = any(view.has_place(place) for place in places if place)
        if named and (_searched(view, name) or is_whole_list(view)):
            return view
    if anywhere or any(earlier.view.query for earlier in shown):
        led_to = {view.address for commit in story.recent for view in (commit.before, commit.after)}
        whole_lists = (view for view in usable if anywhere and view.address in led_to and is_whole_list(view))
        return next((view for view in usable if _searched(view, name)), None) or next(whole_lists, None)
    return None


def emptied(was: View, now: View, text: Text) -> bool:
    """`now` is the same part of the same page: the neighbours of `text` are there, or it says that it has nothing."""
    page = was.page
    record = page.enclosing(text, *RECORD_KINDS)
    holder = page.regions[record.parent] if record and record.parent is not None else None
    own = {id(inside) for inside in (page.texts_in(record) if record else [text])}
    around = page.texts_in(holder) if holder else []
    counted = {id(inside) for inside in was.texts}
    if not (neighbours := {t.text for t in around if id(t) not in own and id(t) in counted}):
        neighbours = {t.text for t in was.texts if id(t) not in own}
    remaining = neighbours & {t.text for t in now.page.texts}
    return 2 * len(remaining) > len(neighbours) or (says_empty(now) is not None and says_empty(was) is None)


def says_empty(view: View, thing: str = "") -> Text | None:
    short = [text for text in view.page.texts if len(text.text) < 120 and text.kind not in ("button", "link", "label")]
    if any(not text.column and _NOT_LOADED.search(normal(text.text)) for text in short):
        return None  # a list that did not load is not an empty one
    for text in short:
        if not text.column or is_filler(text, view):
            words = normal(text.text)
            aside = _NOT_THE_LIST.search(words)
            if SAYS_EMPTY.search(words) and not (aside and not (thing and aside[0].startswith(thing[:4]))):
                return text
    return None


def says_nothing_at_all(text: Text) -> bool:
    """ "No results" is about the page's list, whatever it lists. "No description" is not."""
    return len(text.text) < 120 and _NOTHING_AT_ALL.search(normal(text.text)) is not None


def is_filler(text: Text, view: View) -> bool:
    """The one row that an empty table shows: "No data available in table"."""
    page = view.page
    record = page.enclosing(text, "row", "item")
    if not record or len(page.texts_in(record)) > 1 or text.kind == "link" or len(text.text) > 120:
        return False
    return says_nothing_at_all(text) or bool(re.fullmatch(r"no [a-z ]+ (?:found|yet)\W*", normal(text.text)))


def page_range(view: View) -> tuple[int, int, str, Text] | None:
    """From "Showing 1 to 10 of 57 entries": how many are shown, how many there are, and the word for them."""
    for text in view.texts:
        if len(text.text) < 100 and not text.column and (said := _RANGE.search(text.text)):
            first, last, total = (int(number.replace(",", "")) for number in said.groups()[:3])
            if 0 < first <= last <= total and not view.page.enclosing(text, "row"):
                return last - first + 1, total, said[4].lower(), text
    return None


def is_list(view: View) -> bool:
    """It lists things, or says that it has none. A form for adding one goes by the same name, and does neither."""
    page = view.page
    if re.search(r"\b(?:add|new|create|edit|change)\b", page.url.partition("?")[0].split("/", 3)[-1]):
        return False
    if says_empty(view):
        return True
    facts = (
        text for text in view.content if text.kind not in ("label", "button") and not page.enclosing(text, "header")
    )
    records = (record for text in facts if (record := page.enclosing(text, *RECORD_KINDS)))
    return any(record.parent is None or not _TOOLS.search(page.regions[record.parent].hints) for record in records)


def is_whole_list(view: View) -> bool:
    narrowed = view.query or re.search(
        r"[?&](?:q|s|query|search\w*)=[^&]|[?&/](?:p|page)[=/](?![01]\b)\d", view.page.url
    )
    return is_list(view) and not narrowed and not has_more(view)


def has_more(view: View) -> bool:
    if (paged := page_range(view)) and paged[0] < paged[1]:
        return True
    pagers = (c for c in view.page.controls if c.visibility != "hidden" and not c.disabled and len(c.name) < 20)
    return any(says_only(c.name, "next-page") or (c.name == "2" and c.role == "link") for c in pagers)


def _left_it_out(check: Shown, shown: list[Sighting], story: Story) -> set[str]:
    """The addresses that did not show it by themselves, even while it was there."""
    before = story.before(story.recent[0]) if story.recent and check.absent else []
    if not any(sighting.view in before for sighting in shown):
        return set()
    arrivals = (view for view in before if view.arrived and not view.query and view.page.overlay is None)
    return {view.page.url for view in arrivals} - {
        sighting.view.page.url for sighting in shown if sighting.view.arrived
    }


def _was_in_place(check: Shown, sighting: Sighting, story: Story, anywhere: bool) -> bool:
    if not check.place or sighting.view.is_place(check.place, sighting.texts[0]):
        return True
    moved = any(intent.verb == "add-to-basket" for intent in story.intents)
    return check.subject is not None and (anywhere or bool(story.recent)) and not moved


def _would_show(check: Shown, earlier: Sighting, view: View) -> bool:
    """The same address need not be the same screen: what was opened, searched for or paged to is gone on a reload."""
    was = earlier.view
    if view.query:
        return _searched(view, check.terms[0].text)
    same_way = (was.arrived and not was.query and was.page.url == view.page.url) or (was.via and was.via == view.via)
    if not same_way and (check.absent or was.query or (was.page.url != view.page.url and has_more(view))):
        return False
    return emptied(was, view, earlier.texts[0])


def _searched(view: View, name: str) -> bool:
    return view.has_results and contains(name, view.query)


def asks_to_sign_in(view: View) -> bool:
    asks = any(c.input_type == "password" and c.visibility == "visible" for c in view.page.controls)
    return asks and not is_list(view)
