"""The leads that goals have in common: towards a named thing, its kind, and where such things are kept."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from behave_vdd.customer.builtin.explorer import SCROLLING, Lead, Trail
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import (
    buttons,
    entry_title,
    goes_deeper,
    in_reach,
    is_about,
    is_beside_the_point,
    is_furniture,
    is_repeated,
    records_around,
    shows_results,
)
from behave_vdd.customer.scent import label, leads_away, next_page, only_looks, scent, search_boxes
from behave_vdd.evidence.page import RECORD_KINDS, Control, Page, Region
from behave_vdd.language.lexicon import begins_with, besides, mentions, phrase, route, says, says_only, whereabouts

LONG_LIST = 10  # records, from which a list may load more as one scrolls


def towards(page: Page, words: Sequence[str], weight: float, trail: Trail | None = None) -> Iterator[Lead]:
    """Links, tabs and menus whose labels suggest these words."""
    wanted = [phrase for phrase in words if phrase]
    for control in buttons(page) if wanted else []:
        is_the_bin = leads_away(control) and is_furniture(page, control) and says_only(control.name, "discarded")
        looks = only_looks(control) or (is_the_bin and page.enclosing(control, "nav", "aside") and not control.opener)
        if looks and (strength := scent(wanted, control)) > 0.2 and _is_signpost(control, wanted):
            if is_repeated(page, control) or entry_title(page, control) not in ("", control.name):
                continue  # each row has one, and it is about that row
            # "Add user" and "Change user" mention users, but are not the way to them.
            errand = begins_with(label(control), "create", "change", "distraction") and not any(
                begins_with(phrase, "create", "change", "distraction") for phrase in wanted
            )
            yield Lead(weight * strength * (0.4 if errand else 1), control, trail or Trail())


def further_in(page: Page, thing: Quarry, words: Sequence[str]) -> Iterator[Lead]:
    """From a thing's own page to its tabs, menus and sub-pages, which are still about it."""
    menus = closed_menus(page)
    for control in buttons(page):
        deeper = goes_deeper(page, control, thing.name)
        if not only_looks(control) or not (deeper or not is_furniture(page, control) or control.opener):
            continue
        strength = scent(words, control) * _is_signpost(control, list(words))
        listed = page.enclosing(control, "row") is not None and not thing.holds(page, control)
        score = max(0.8 * strength * (strength > 0.4), 0.42 * deeper, 0.6 * (control in menus))
        if score and not listed and not begins_with(label(control), "create") and thing.owns(page, control, True):
            yield Lead(score, control, Trail(within=True))


def around(page: Page, topics: Sequence[str], trail: Trail | None = None) -> Iterator[Lead]:
    """The usual homes of such things, then the hubs and closed menus that any site has."""
    yield from towards(page, whereabouts(topics), 0.5, trail)
    yield from towards(page, route("anywhere"), 0.3, trail)
    for menu in closed_menus(page):
        if not records_around(page, menu) or is_furniture(page, menu):
            related = scent([*topics, *whereabouts(topics)], menu)
            yield Lead(max(0.33, 0.6 * related), menu, trail or Trail())


def closed_menus(page: Page) -> list[Control]:
    """Menus whose items are not drawn until they are opened."""
    openers = {control.opener for control in page.controls}
    return [
        control
        for control in buttons(page)
        if control.ref not in openers
        and control.expanded is not True
        and not control.submits
        and not leads_away(control)
        and only_looks(control)
        and not says(label(control), "layout", "formatting")
        and not is_beside_the_point(page, control)
        and (control.expanded is False or _looks_like_a_menu(page, control))
    ]


def _looks_like_a_menu(page: Page, control: Control) -> bool:
    initials = control.name.isupper() and len(control.name) <= 2
    is_an_item = bool(control.opener) or "item" in control.hints.split() or control.checked is not None
    by_markup = is_furniture(page, control) and not is_an_item and (initials or says(control.hints, "menu-markup"))
    return len(control.name.split()) <= 3 and (says(label(control), "menu") or by_markup)


def in_pursuit(page: Page, quarry: Quarry) -> Iterator[Lead]:
    """Towards the thing's own page: its link, its kind's list, a search for it, the list's next page."""
    listing = is_about(page, quarry.kind) >= 0.8
    in_sight = False
    for score, link in quarry.ways_in(page):
        in_sight |= score >= NAMED
        weight = 0.9 if is_furniture(page, link) else 1
        weight *= 1 - 0.1 * says(link.name.lower().replace(quarry.name.lower(), ""), "view", "change")
        yield Lead(weight * (0.65 + 0.3 * score if score >= NAMED else score * 1.2), link, Trail(within=score >= NAMED))
    yield from towards(page, [quarry.kind], 0.4 if listing or in_sight else 0.85)
    in_passing = all(is_furniture(page, item) for score, item in quarry.sightings(page) if score >= NAMED)
    if (in_sight or quarry.records(page)) and not in_passing and not quarry.may_be_further_on(page):
        return
    searched = any(box.value == quarry.name for box in search_boxes(page))
    if not searched and not (shows_results(page) and listing):
        for rank, box in enumerate(search_boxes(page)[:2]):
            own = listing and not is_furniture(page, box)
            filters_a_menu = box.form is None and page.enclosing(box, "nav", "aside") and says(label(box), "filter")
            yield Lead(
                (0.82 if own else 0.2 if filters_a_menu else 0.7 if quarry.exact else 0.6) - 0.35 * rank,
                box,
                query=quarry.name,
            )
    if not search_boxes(page):
        yield from towards(page, ["search"], 0.45)
    if following := next_page(page):
        yield Lead(0.76 if listing or shows_results(page) else 0.4, following)
    elif sum(region.kind in RECORD_KINDS for region in page.regions if _is_content(page, region)) >= LONG_LIST:
        yield Lead(0.6 if listing else 0.34, Control(ref="", role=SCROLLING, name=str(len(page.texts))))
    yield from into_containers(page, Trail())


def _is_content(page: Page, region: Region) -> bool:
    return any(text.kind != "link" and not is_furniture(page, text) for text in page.texts_in(region)[:2])


def speaks_of_another(control: Control, thing: str, *cues: str, verb: str = "") -> bool:
    """The label names a different kind of thing: "Delete comment", when it is the post that should go."""
    rest = [word for word in besides(control.name, *cues, "generic").split() if not mentions(verb, word)]
    pairs = [" ".join(pair) for pair in pairwise(rest)]
    nouns = " ".join(words for words in (*rest, *pairs) if says_only(words, "thing"))
    return bool(nouns) and (not thing or (mentions(nouns, thing) < 0.5 and mentions(thing, nouns) < 0.5))


def are_separate_sections(page: Page, one: str, other: str) -> bool:
    """The site's menu lists both kinds of thing, so neither is its word for the other."""
    sections = [link.name for link in buttons(page) if leads_away(link) and is_furniture(page, link)]
    ones, others = ({name for name in sections if kind and phrase(name) == phrase(kind)} for kind in (one, other))
    return bool(ones and others) and ones != others


def _is_signpost(control: Control, wanted: list[str]) -> bool:
    """A button with an unknown verb may do anything, so it is followed only if it says nothing but what is wanted."""
    if leads_away(control) or control.role in ("tab", "treeitem") or control.expanded is not None:
        return True
    if control.form is not None and not control.submits and len(control.name.split()) > 1:
        return False  # a form's own helper
    rest = besides(label(control), "view", "menu", "generic")
    return not rest or any(mentions(phrase, rest) >= 0.5 for phrase in wanted)


def into_containers(page: Page, trail: Trail) -> Iterator[Lead]:
    """A topic is in one of the forums, a task in one of the projects."""
    first_of_each: dict[int, Control] = {}
    for control in in_reach(page):
        if leads_away(control) and only_looks(control) and not is_furniture(page, control):
            for record in records_around(page, control)[:1]:
                first_of_each.setdefault(record.id, control)
    return (Lead(0.2, control, trail) for control in list(first_of_each.values())[:6])
