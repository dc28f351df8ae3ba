"""Reading a page at a glance: what is within reach, what it is about, and what it complains of."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from urllib.parse import parse_qsl, urlsplit

from behave_vdd.customer.scent import address_words, clickable, is_search_box, label, leads_away
from behave_vdd.evidence.page import RECORD_KINDS, Control, Page, Region, Text
from behave_vdd.language.lexicon import begins_with, mentions, says

FURNITURE = ("nav", "header", "footer", "aside", "menu")
LEADING_HEADINGS = 3
PAGES_KEPT = 12
_VIEW_OPTION = re.compile(
    r"sort|order|^o$|^dir|^desc$|^asc$|lang|locale|theme|facet|per.?page|size$|limit", re.IGNORECASE
)
T = TypeVar("T")


def per_page(reading: Callable[[Page], T]) -> Callable[[Page], T]:
    """A page never changes, and each of its controls asks the same of it."""
    kept: dict[int, tuple[Page, T]] = {}

    @wraps(reading)
    def remembered(page: Page) -> T:
        if (known := kept.get(id(page))) is None:
            if len(kept) >= PAGES_KEPT:
                kept.clear()
            known = kept[id(page)] = page, reading(page)
        return known[1]

    return remembered


@per_page
def in_reach(page: Page) -> list[Control]:
    """What a person could use now or after opening a menu. Under a dialog, only the dialog's own."""
    usable = [c for c in page.controls if not c.disabled and (c.visibility != "hidden" or c.opener)]
    if page.overlay is None:
        return usable
    return [c for c in usable if c.visibility == "visible" or page.regions[page.overlay] in page.around(c)]


@per_page
def buttons(page: Page) -> list[Control]:
    return [control for control in in_reach(page) if clickable(control)]


def texts_in_view(page: Page) -> list[Text]:
    return page.texts if page.overlay is None else page.texts_in(page.regions[page.overlay])


def is_furniture(page: Page, item: Control | Text) -> bool:
    """Part of what every page of the site has round its content."""
    for region in page.around(item):
        if region.kind in ("main", "dialog"):
            return False
        if region.kind in FURNITURE and not any(
            outer.kind in ("main", "dialog", "card") for outer in _outside(page, region)
        ):
            return True
    return False


@per_page
def headings(page: Page) -> list[Text]:
    """The headings that say what the page itself is, rather than what one of its listed things is."""
    found = [text for text in texts_in_view(page) if text.kind == "heading" and not _links_elsewhere(page, text)]
    own = [text for text in found if not is_furniture(page, text) or text.level == 1]
    return [text for number, text in enumerate(own) if number < LEADING_HEADINGS or text.level == 1]


def headlines(page: Page) -> list[str]:
    name = page.title if page.overlay is None else page.regions[page.overlay].name
    return [line for line in (*(text.text for text in headings(page)), name) if line]


def is_about(page: Page, words: str) -> float:
    """How clearly the page's headings, title or address speak of these words."""
    lines = [*headlines(page), address_words(page.url)]
    return max(mentions(line, words) for line in lines) if words else 0


@per_page
def shows_results(page: Page) -> bool:
    searched = any(control.value and is_search_box(page, control) for control in page.controls)
    return searched or any(says(line, "results") for line in headlines(page))


def records_around(page: Page, item: Control | Text) -> list[Region]:
    return [region for region in page.around(item) if region.kind in RECORD_KINDS]


def is_repeated(page: Page, control: Control) -> bool:
    """Other rows or cards have one just like it, so it acts on its own row and not on the page."""
    if not (own := records_around(page, control)):
        return False
    for other in _by_label(page).get(_shared_label(page, control), []):
        if other.ref != control.ref and not _same_link(other, control):
            theirs = [region for region in records_around(page, other) if region not in own]
            mine = [region for region in own if region not in records_around(page, other)]
            if any(a.parent == b.parent for a in mine for b in theirs):
                return True
    return False


def entry_title(page: Page, item: Control | Text) -> str:
    """The title of the listed thing that the item is part of, if that title is a link to it."""
    for record in records_around(page, item):
        for text in page.texts_in(record)[:3]:
            if text.kind == "heading":
                return text.text if text.level > 1 and _links_elsewhere(page, text) else ""
    return ""


def is_beside_the_point(page: Page, control: Control) -> bool:
    """It sorts a list, switches the language or theme, or leads to small print."""
    menu = page.control(control.opener)
    switches = f"{control.hints} {address_words(control.href)} {menu.hints if menu else ''}"
    if begins_with(control.name, "narrowing") or says(control.name, "distraction") or says(switches, "switcher"):
        return True
    there, here = urlsplit(control.href), urlsplit(page.url)
    changed = set(parse_qsl(there.query)) - set(parse_qsl(here.query))
    return there.path == here.path and any(_VIEW_OPTION.search(key) for key, _ in changed)


def goes_deeper(page: Page, control: Control, name: str) -> bool:
    """A tab of this page, or a page under it that is not one of the things that it lists."""
    if page.enclosing(control, "row") or len(control.name.split()) > 3:
        return False
    if control.role == "tab":
        return not control.selected and not is_furniture(page, control)
    here, there = path(page.url).rstrip("/"), path(control.href).rstrip("/")
    parent, _, _ = here.rpartition("/")
    owner = address_words(parent.rpartition("/")[2])
    if owner.isdigit() or (owner and mentions(owner, name) == 1):  # from /projects/7/data to /projects/7/settings
        here = parent
    return bool(here) and there.startswith(f"{here}/") and not re.search(r"\d", there.removeprefix(here))


def fingerprint(page: Page) -> int:
    """Tells apart the states of one address: a dialog opened, a list filtered."""
    return hash((page.url, *(label(c) for c in page.controls if c.visibility == "visible" and not c.editable)))


def path(url: str) -> str:
    return urlsplit(url).path


def complaints(page: Page) -> list[str]:
    """What the page says is wrong."""
    of_fields = [f"{label(c).rstrip(':* ')}: {c.error}" for c in page.controls if c.error and c.visibility != "covered"]
    messages = [
        text.text
        for text in page.texts
        if text.tone == "error" or (text.kind == "message" and text.tone != "success" and says(text.text, "failure"))
    ]
    return list(dict.fromkeys(of_fields + [m for m in messages if not any(m in known for known in of_fields)]))


def denies_access(page: Page) -> bool:
    said = [*headlines(page), *(text.text for text in page.texts if text.kind == "message")]
    return page.status in (401, 403) or any(says(line, "no-access") for line in said)


@per_page
def _by_label(page: Page) -> dict[str, list[Control]]:
    grouped: dict[str, list[Control]] = {}
    for control in page.controls:
        grouped.setdefault(_shared_label(page, control), []).append(control)
    return grouped


def _shared_label(page: Page, control: Control) -> str:
    """Without the name of its own row, "Close Savings" is the same button as "Close Checking"."""
    name = label(control)
    for record in records_around(page, control)[:1]:
        for text in page.texts_in(record)[:3]:
            if text.kind != "button" and name.endswith(f" {text.text}"):
                return name.removesuffix(f" {text.text}")
    return name


def _outside(page: Page, region: Region) -> list[Region]:
    return [] if region.parent is None else [page.regions[region.parent], *_outside(page, page.regions[region.parent])]


def _links_elsewhere(page: Page, heading: Text) -> bool:
    return any(
        control.name == heading.text
        and abs(control.order - heading.order) <= 1
        and leads_away(control)
        and control.href.partition("#")[0] != page.url.partition("#")[0]
        for control in page.controls
    )


def _same_link(a: Control, b: Control) -> bool:
    return leads_away(a) and a.href == b.href
