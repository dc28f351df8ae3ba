"""Information scent: which of a page's controls is likeliest to lead to what is wanted."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, closeness, says, says_only
from behave_vdd.language.words import singular

CLICKABLE = frozenset({"link", "button", "tab", "menuitem", "treeitem"})
HINTED = 0.8  # a title, id or icon says less than a label does
ADDRESSED = 0.6  # and an address less again
_SIGNED = re.compile(r"[?&@_](?:token|csrf\w*|\w*nonce|sesskey)=\w", re.IGNORECASE)  # only a write needs one
_RETURN = re.compile(r"(?<=[?&])\w*(?:next|return|redirect|back|came_from|refer|tok)\w*=[^&#]*", re.IGNORECASE)
_PUTS = re.compile(
    r"(?:add|save|put) .+ (?:to|in) (?:my |your |the )?(?:basket|cart|bag|favou?rites|wish ?list)", re.IGNORECASE
)
_PAGE_NUMBER = r"[?&/](?:p|pg|page\w*)[=/](\d+)"


def label(control: Control) -> str:
    """What the control is called; for a bare icon, what its markup hints at."""
    return control.name if any(letter.isalnum() for letter in control.name) else control.hints or control.name


@lru_cache(maxsize=5000)
def address_words(url: str) -> str:
    """The words of an address, which a person reads in the status bar."""
    parts = urlsplit(url)
    return " ".join(re.findall(r"[^\W_]+", unquote(f"{parts.path} {parts.query} {parts.fragment}")))


def address_tail(url: str, length: int = 3) -> str:
    """The last words of an address, which say what the page is for. Where it returns to afterwards does not."""
    return " ".join(address_words(_RETURN.sub("", url)).split()[-length:])


def scent(wanted: Sequence[str], control: Control) -> float:
    """From 0 to 1: how strongly the control suggests any one of the wanted phrases."""
    tail = address_tail(control.href)
    return max(
        (
            max(
                closeness(words, label(control)),
                HINTED * closeness(words, control.hints),
                ADDRESSED * closeness(words, tail),
            )
            for words in wanted
            if words
        ),
        default=0,
    )


def ranked(page: Page, wanted: Sequence[str]) -> list[tuple[float, Control]]:
    """The controls that only lead somewhere and have some scent, the strongest first.

    A hidden link can be visited by its `href`; any other hidden control needs its `opener` clicked first.
    """
    scored = [(scent(wanted, control), control) for control in page.controls if only_looks(control)]
    return sorted(
        (pair for pair in scored if pair[0] > 0),
        key=lambda pair: (-round(pair[0], 2), pair[1].visibility != "visible", pair[1].order),
    )


def clickable(control: Control) -> bool:
    return control.role in CLICKABLE and not control.disabled


def leads_away(control: Control) -> bool:
    """A link to another page, rather than one that a script handles or one to a part of this page."""
    return control.href.startswith("http") and not control.href.endswith("#")


def only_looks(control: Control) -> bool:
    """Nothing suggests that a click on it would change anything."""
    if not clickable(control) or control.submits == "post":
        return False
    if says(address_tail(control.href, 4), "delete", "sign-out"):
        return False
    if _SIGNED.search(control.href) and not says(label(control), "sign-in", "sign-up", "recover"):
        return False
    if not any(letter.isalnum() for letter in control.name) and says(control.hints, "consequential"):
        return control.expanded is not None
    is_a_command = control.role in ("button", "menuitem") and not leads_away(control) and control.expanded is None
    if is_a_command and _PUTS.match(control.name):
        return False
    if leads_away(control) and singular(control.name) != control.name and " " not in control.name:
        return True  # "Holds" and "Refunds" are places. No command is in the plural
    cues = ("consequential", "acting") if is_a_command else ("consequential",)
    return not begins_with(label(control).lower().removeprefix("toggle "), *cues)


def is_search_box(page: Page, control: Control) -> bool:
    if control.role not in ("textbox", "searchbox", "combobox") or (control.options and control.input_type == "select"):
        return False
    if control.input_type in ("password", "email", "textarea", "richtext", "code", "select"):
        return False
    if control.role == "combobox" and control.form is not None and not _only_field(page, control):
        return begins_with(control.name, "search") or page.enclosing(control, "search") is not None
    if control.role == "searchbox" or control.input_type == "search" or page.enclosing(control, "search"):
        return True
    if control.form is not None and any(c.form == control.form and c.submits == "post" for c in page.controls):
        return begins_with(control.name, "search") and _only_field(page, control)
    return says(f"{control.name} {control.hints}", "search") or (
        control.form is not None
        and _only_field(page, control)
        and any(other.form == control.form and says_only(other.name, "search") for other in page.controls)
    )


def search_boxes(page: Page) -> list[Control]:
    """The list's own search box first, then the site's, then any that only filters a menu."""
    boxes = [
        control
        for control in page.controls
        if is_search_box(page, control)
        and not (control.disabled or control.readonly)
        and (control.visibility == "visible" or (control.visibility == "hidden" and control.opener))
        and not _picks_for_a_form(page, control)
    ]
    return sorted(
        boxes,
        key=lambda box: (
            box.visibility != "visible",
            box.form is None and page.enclosing(box, "nav", "aside") is not None,
            page.enclosing(box, "nav", "header", "aside", "footer") is not None,
            box.order,
        ),
    )


def search_box(page: Page) -> Control | None:
    return next(iter(search_boxes(page)), None)


def next_page(page: Page) -> Control | None:
    """The control that shows more of a list: "Next", "Load more", or the number after the current page's."""
    pagers = [
        control
        for control in page.controls
        if clickable(control)
        and control.visibility == "visible"
        and control.submits != "post"
        and control.href != page.url
    ]
    if named := next((c for c in pagers if says_only(c.name, "next-page") or says_only(c.hints, "next-page")), None):
        return named
    current = re.search(_PAGE_NUMBER, page.url)
    following = str(int(current[1]) + 1 if current else 2)
    return next((c for c in pagers if c.name == following and among_page_numbers(page, c)), None)


def among_page_numbers(page: Page, control: Control) -> bool:
    around = " ".join(f"{region.name} {region.hints}" for region in page.around(control))
    return re.search(rf"pagin|pager|{_PAGE_NUMBER}", f"{around} {control.href}".lower()) is not None


def _only_field(page: Page, control: Control) -> bool:
    return sum(other.form == control.form and other.editable for other in page.controls) == 1


def _picks_for_a_form(page: Page, control: Control) -> bool:
    """A filter inside a form that saves something narrows one of its lists. It does not search the site."""
    return (
        control.form is not None
        and not _only_field(page, control)
        and any(
            other.form == control.form and other.submits == "post" and says(other.name, "save")
            for other in page.controls
        )
    )
