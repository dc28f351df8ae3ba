"""Which part of a page a thing stands in. A page of one place also shows things that are not in it."""

import re

from behave_vdd.contract.expectation import Shown
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.lexicon import says
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.matching import contains
from behave_vdd.verdict.checks.sightings import Sighting
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View, is_command, names_place

_BYGONE = re.compile(r"\b(?:past|previous|former|old|returned|archived|cancell?ed|expired|deleted)\b")
_SUGGESTED = re.compile(
    r"\b(?:popular|best ?sell|featured|trending|recommend|suggest|related|similar"
    r"|bought together|buy it again|complete your|you m(?:ay|ight))"
)
_PUT_AWAY = re.compile(r"\b(?:former|archived?|deleted|removed|trash)\b")
_NOT_YET = re.compile(r"\b(?:invit|waiting list|waitlist)")
_RECENT = re.compile(r"^recent")
_NOTICE = re.compile(r"\b(?:removed|deleted|undo|queued)\b")
_NEWS = re.compile(r"^notification")


def is_sidelined(check: Shown, sighting: Sighting, story: Story) -> bool:
    """It is on the page, but not in the list or the place that the criterion is about."""
    view, anchor = sighting.view, sighting.texts[0]
    if sighting.own_page and not view.page.enclosing(anchor, "card"):
        return False
    in_results = story.narrowed or bool(check.query)
    in_side_bar = view.page.enclosing(anchor, "aside") is not None
    if check.listed and (_is_a_remark(check, sighting, in_results) or (in_results and in_side_bar)):
        return True
    if any(_is_a_side_section(title, check, sighting, story) for title in _titles_over(anchor, view)):
        return True
    if not check.place or check.named_place:
        return False
    return _is_in_masthead(check.place, anchor, view) or _is_beside(check.place, anchor, view)


def is_under(name: str, anchor: Text, sighting: Sighting) -> bool:
    """The text is on that thing's page, in its column or section, or in one record with its name."""
    view = sighting.view
    headings = [text for text in view.headings if contains(text.text, name)]
    # Beside the column "Review", "Ready for review" is another.
    named = [text for text in headings if [word for word in tokens(text.text) if word.isalpha()] == tokens(name)]
    if named and any(text.text == anchor.heading for text in headings if text.level == named[0].level):
        return any(text.text == anchor.heading for text in named)
    # Another heading of the same rank starts another column, so only the last one above the text counts.
    for heading in headings:
        above = (t for t in view.headings if heading.order < t.order < anchor.order)
        if heading.order < anchor.order and heading.level <= 2 and all(t.level > heading.level for t in above):
            return True
    # A later heading, a button or a remark may use the word too: "Done list", "Move to Done", "Done by Friday".
    stated = (text for text in sighting.scope if text.kind != "label" and not is_command(text))
    stated = (text for text in stated if not view.page.enclosing(text, "nav", "menu", "footer"))
    beside = (t for t in stated if (t.kind != "heading" or t.order <= anchor.order) and contains(t.text, name))
    return contains(view.names_around(anchor, beside=False), name) or any(
        text.kind != "body" or not re.search(rf"{re.escape(normal(name))} [a-z]", normal(text.text)) or text.parts
        for text in beside
    )


def _is_a_side_section(title: str, check: Shown, sighting: Sighting, story: Story) -> bool:
    """It holds suggestions, news, invitations or what was put away, and the scenario is not about those."""
    sent = " ".join(intent.words for intent in story.intents if intent.verb == "send")
    asked = normal(re.sub('"[^"]*"', "", story.expectation.text) + f" {sent} {check.place}")

    def is_unasked(sign: re.Pattern[str]) -> bool:
        return bool(sign.search(title)) and not sign.search(asked)

    if is_unasked(_RECENT):  # on the list's own page, it is the list that has to show it
        view, kinds = sighting.view, [check.place, check.thing, *(intent.thing for intent in story.intents)]
        is_its_page = any(names_place(view.headline, kind) for kind in kinds if kind)
        return check.listed and is_its_page and _has_a_table(view, sighting.texts[0])
    return bool(
        (is_unasked(_NEWS) and check.listed)
        or (is_unasked(_SUGGESTED) and (check.place or check.query or story.narrowed))
        or (is_unasked(_PUT_AWAY) and (check.place or check.still))
        or (is_unasked(_NOT_YET) and check.place)
    )


def _is_in_masthead(place: str, text: Text, view: View) -> bool:
    """The site's header names the customer on every page, the list of users included."""
    header = view.page.enclosing(text, "header")
    is_the_sites = header is not None and header.parent is None
    return (
        is_the_sites
        and not view.page.enclosing(text, "item", "nav")
        and not re.search("header|bar|top|menu|nav", place)
    )


def _is_a_remark(check: Shown, sighting: Sighting, in_results: bool) -> bool:
    """A notice that it was removed, a result's blurb, or an offer to add it to the basket."""
    anchor, name = sighting.texts[0], normal(check.terms[0].text)
    record = sighting.view.page.enclosing(anchor, *RECORD_KINDS)
    if not record:
        return anchor.kind == "body" and _NOTICE.search(normal(anchor.text).replace(name, "")) is not None
    if says(check.place, "basket"):
        return any(
            text.kind == "button" and normal(text.text).startswith("add to ") and says(text.text, "basket")
            for text in sighting.scope
        )
    return (
        in_results and not (sighting.own_record or anchor.column) and len(tokens(anchor.text)) > len(tokens(name)) + 2
    )


def _has_a_table(view: View, beside: Text) -> bool:
    own = view.page.enclosing(beside, "table")
    return any(region.kind == "table" and region is not own for region in view.page.regions)


def _titles_over(text: Text, view: View) -> list[str]:
    """Those of its sections. The page's own title is left out, and so is its own name."""
    sections = [
        region.name for region in view.page.around(text) if region.kind in ("section", "aside", "list", "table")
    ]
    # The heading above it may be the name of the card before: "Popular science".
    record = view.heading_records.get(text.heading)
    above = text.heading if record is None or record in view.page.around(text) else ""
    titles = {normal(title) for title in (*sections, above) if title and title != text.text}
    return [title for title in titles if not contains(view.headline, title)]


def _is_beside(place: str, text: Text, view: View) -> bool:
    """The text stands under "Holds" or "Past loans", on a page that has its own heading for "Loans"."""
    headings = [t for t in view.headings if t.level > 1 and not view.page.enclosing(t, "item", "row")]
    wanted = set(tokens(place))
    own = [t for t in headings if names_place(t.text, place) and wanted.issuperset(_BYGONE.findall(normal(t.text)))]
    rank = min((heading.level for heading in own), default=0)
    above = [heading for heading in headings if heading.order < text.order and heading.level <= rank]
    return bool(above) and above[-1] not in own
