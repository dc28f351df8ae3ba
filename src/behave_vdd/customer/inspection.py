"""One round of the inspector: to the place where a thing should be, through its list, and into the thing itself."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urldefrag, urlsplit

from behave_vdd.contract.model import Contract
from behave_vdd.customer import scent
from behave_vdd.customer.conduct import objection
from behave_vdd.customer.obstacles import way_past
from behave_vdd.evidence.actions import Action, Click, Fill, Press, Visit
from behave_vdd.evidence.events import Purpose
from behave_vdd.evidence.looking import LookRequest, is_incidental, is_logged
from behave_vdd.evidence.page import RECORD_KINDS, Control, Page, Text
from behave_vdd.language.lexicon import begins_with, closeness, mentions, says, whereabouts
from behave_vdd.language.words import tokens
from behave_vdd.settings import Settings

if TYPE_CHECKING:
    from behave_vdd.browser.session import Session

MOST_MOVES = 18
MOST_LINKS = 3  # in a row
MOST_PAGES = 5  # of one list
MOST_TABS = 4
SCENT = 0.4
STRONG_SCENT = 0.7
DETOUR = 0.5  # how much of its scent a link keeps when it only leads to where such things usually are
LONGEST_QUERY = 6  # words
_FORM = re.compile(r"\b(?:add|new|create|edit|change)\b", re.IGNORECASE)


class OutOfMoves(Exception):
    """The round ends. What it saw until then is still evidence."""


@dataclass(order=True)
class Lead:
    strength: float
    control: Control = field(compare=False)
    url: str = field(compare=False)  # of the page that has the control


class Round:
    def __init__(self, request: LookRequest, tab: Session, settings: Settings, contract: Contract) -> None:
        self.request, self.tab, self.settings, self.contract = request, tab, settings, contract
        self.name = request.seek[0] if request.seek else ""
        self.moves = 0
        self.leads: list[Lead] = []
        self.been: set[str] = set()
        self.searchable: list[str] = []  # pages whose search box has not been tried
        self.searched = False
        self.saw_the_place = False
        self.saw_the_thing = False

    @property
    def page(self) -> Page:
        return self.tab.frame.page

    def make(self) -> None:
        """Each way is tried only if those before it have not settled the request."""
        request = self.request
        if request.query:
            any(self._visit(url) and self._search(request.query) for url in (*request.urls, self.settings.base_url))
        elif not (request.place or self.name):
            for url in request.urls:
                self._visit(url)
        elif not any(self._visit(url) and self._examine() for url in request.urls):
            any(way() or self.saw_the_thing for way in (self._follow_leads, self._rummage, self._cast_about))

    def _examine(self) -> bool:
        """Whether this page settles the request. If it is the right place, go through its list."""
        page, request = self.page, self.request
        self._note_leads()
        if scent.search_box(page):
            self.searchable.insert(0 if self._is_place() else len(self.searchable), page.url)
        if not self.name:
            self.saw_the_place |= self._is_place()
            return self._is_place() and all(_holds(detail, page.texts) for detail in request.details)
        if self._sighting():
            belongs_elsewhere = not (request.anywhere or self._is_place()) and self._next_lead(SCENT)
            return not belongs_elsewhere and self._open() and (self._shows_all() or not self._next_lead(STRONG_SCENT))
        if not self._is_place() or _FORM.search(scent.address_words(page.url)):
            return False
        self.saw_the_place = True
        if scent.next_page(page) and (self._finds_by_search() or self._page_through()):
            return self._open()
        return self._try_tabs() and self._open()

    def _follow_leads(self, least: float = SCENT) -> bool:
        for _ in range(MOST_LINKS):
            if self.request.brief and self.saw_the_place:
                break
            choosy = self.saw_the_place or self.saw_the_thing or (self.request.brief and bool(self.searchable))
            if not (lead := self._next_lead(STRONG_SCENT if choosy else least)):
                break
            if self._follow(lead.control, lead.url) and self._examine():
                return True
        return False

    def _rummage(self) -> bool:
        """A list may leave things out, or no page may go by the place's name. The site's search knows of them all."""
        if not self.name or self.searched or not self.searchable:
            return False
        return self._return_to(self.searchable[0]) and self._finds_by_search() and self._open()

    def _cast_about(self) -> bool:
        """Nothing led to the place. Try the first page's tabs, the front page, and where such things usually are."""
        if self.saw_the_place or (self.request.brief and self.searched):
            return False
        for url in self.request.urls[:1] if self.name else ():
            has_tabs = any(control.role == "tab" for control in self.page.controls)
            if has_tabs and self._visit(url, again=True) and self._try_tabs():
                return self._open()
        at_home = self._visit(self.settings.base_url)
        if at_home and (self._examine() or self._follow_leads() or self._rummage()):
            return True
        return self._follow_leads(SCENT * DETOUR)

    def _next_lead(self, least: float) -> Lead | None:
        best = max((lead for lead in self.leads if _key(lead.control) not in self.been), default=None)
        return best if best and best.strength >= least else None

    def _note_leads(self) -> None:
        page, place = self.page, self.request.place
        for weight, wanted in ((1, place[:1]), (0.9, place[1:]), (DETOUR, whereabouts(place))):
            for strength, control in scent.ranked(page, wanted)[:8] if wanted else ():
                if strength >= SCENT and _only_shows(control) and not _leads_nowhere_new(page, control, wanted):
                    self.leads.append(Lead(weight * strength, control, page.url))

    def _is_place(self) -> bool:
        page = self.page
        headings = [text.text for text in page.texts if text.kind == "heading" and text.level <= 2][:4]
        names = " ".join([page.title, *headings, *scent.address_words(page.url).split()[-2:]])
        places = self.request.place[:2]
        return any(mentions(names, place) >= 0.8 or mentions(names, place.split()[0]) == 1 for place in places)

    def _sighting(self) -> Text | None:
        page = self.page
        named = [text for text in page.texts if _holds(self.name, [text]) and not is_incidental(page, text)]
        if any(scent.is_search_box(page, control) and control.value for control in page.controls):
            named = [text for text in named if text.kind == "link" or page.enclosing(text, *RECORD_KINDS)]
        return min(named, key=lambda text: tokens(text.text) != tokens(self.name), default=None)

    def _open(self) -> bool:
        """Go into the thing itself, if its row does not show all that is asked. Always true: it has been found."""
        page, text, self.saw_the_thing = self.page, self._sighting(), True
        if not text or self._shows_all():
            return True
        record = page.enclosing(text, *RECORD_KINDS)
        ways = [c for c in page.controls if c.visibility == "visible" and c.href != page.url and _is_harmless(c)]
        named = [c for c in ways if _holds(self.name, [Text(text=c.name)]) and _only_shows(c, self.name)]
        inside = [c for c in ways if record and record in page.around(c) and c.role == "link" and scent.only_looks(c)]
        inside.sort(key=lambda control: not says(scent.label(control), "view", "change"))
        for control in sorted(named, key=lambda c: (c.region != text.region, len(c.name)))[:1] or inside[:1]:
            self._follow(control, page.url)
        return True

    def _shows_all(self) -> bool:
        """Another thing's row may name this one, and say nothing of what is asked."""
        page, text = self.page, self._sighting()
        record = page.enclosing(text, *RECORD_KINDS) if text else None
        held = [Text(text=c.value) for c in (page.controls_in(record) if record else page.controls) if c.value]
        beside = [*(page.texts_in(record) if record else page.texts), *held]
        # The caption "Paid on" does not say that it is paid.
        return all(
            _holds(detail, [text for text in beside if text.kind != "label" or tokens(text.text) == tokens(detail)])
            for detail in self.request.details
        )

    def _finds_by_search(self) -> bool:
        return self._search(" ".join(self.name.split()[:LONGEST_QUERY])) and self._sighting() is not None

    def _search(self, query: str) -> bool:
        box = scent.search_box(self.page)
        if not box or (box.visibility == "hidden" and not self._do(Click(ref=box.opener))):
            return False
        if not self._do(Fill(ref=box.ref, text=query), "search"):
            return False
        self.searched = True
        if box.form is not None or not self._sighting():
            self._do(Press(key="Enter", ref=box.ref), "search")
        return True

    def _page_through(self) -> bool:
        for _ in range(MOST_PAGES):
            more = scent.next_page(self.page)
            if not more or not self._do(Click(ref=more.ref)):
                break
            if self._sighting():
                return True
        return False

    def _try_tabs(self) -> bool:
        names = [c.name for c in self.page.controls if c.role == "tab" and not c.selected and scent.only_looks(c)]
        for name in names[:MOST_TABS]:
            tabs = (c for c in self.page.controls if (c.role, c.name, c.visibility) == ("tab", name, "visible"))
            if (tab := next(tabs, None)) and self._do(Click(ref=tab.ref)) and self._sighting():
                return True
        return False

    def _follow(self, control: Control, url: str) -> bool:
        """A click keeps the link's label in the evidence. From another page, its address is quicker."""
        self.been.add(_key(control))
        if self.page.control(control.ref) == control and control.visibility == "visible":
            return self._do(Click(ref=control.ref))
        if scent.leads_away(control):
            alone = Page(url=url, controls=[control.model_copy(update={"region": None, "form": None})])
            banned = objection(Click(ref=control.ref), alone, None, self.contract, self.settings)
            return not banned and self._visit(control.href, again=True)
        if not self._return_to(url):
            return False
        same = next((c for c in self.page.controls if (c.role, c.name) == (control.role, control.name)), None)
        if not same or (same.visibility == "hidden" and not (same.opener and self._do(Click(ref=same.opener)))):
            return False
        return self._do(Click(ref=same.ref))

    def _return_to(self, url: str) -> bool:
        return self.page.url == url or self._visit(url, again=True)

    def _visit(self, url: str, *, again: bool = False) -> bool:
        if not url.startswith("http") or not _is_plain_address(url) or (url.rstrip("/") in self.been and not again):
            return False
        self.been.add(url.rstrip("/"))
        return self._do(Visit(url=url))

    def _do(self, action: Action, purpose: Purpose = "navigate") -> bool:
        page = Page(url="") if isinstance(action, Visit) else self.page
        if objection(action, page, None, self.contract, self.settings):
            return False
        self.moves += 1
        if self.moves > MOST_MOVES:
            raise OutOfMoves
        if self.tab.perform(action, purpose).error:
            return False
        exploring = self.request.place or self.name or self.request.query
        if exploring and (dismissal := way_past(self.page, None, self.contract)):
            self.tab.perform(dismissal, "dismiss")
        return True


def _holds(wanted: str, texts: list[Text]) -> bool:
    return f" {' '.join(tokens(wanted))} " in f" {' '.join(word for text in texts for word in tokens(text.text))} "


def _key(control: Control) -> str:
    return control.href.rstrip("/") if scent.leads_away(control) else f"{control.role} {control.name}"


def _leads_nowhere_new(page: Page, control: Control, wanted: list[str]) -> bool:
    """It sorts this list, jumps within this page, or opens one record that merely lives under the place's address."""
    here, there = urlsplit(page.url), urlsplit(control.href)
    if control.role == "link" and control.href and there.path == here.path:
        jumps = there.query == here.query and not there.fragment.startswith(("/", "!"))
        if (jumps and scent.leads_away(control)) or page.enclosing(control, "row"):
            return True
    if begins_with(control.name, "next-page", "cancel"):  # "Next ticket"
        return True
    by_label = any(closeness(words, scent.label(control)) for words in wanted)
    in_log = is_logged(page, Text(text="", region=control.region, heading=control.heading))
    return not by_label and (in_log or page.enclosing(control, "row", "card") is not None)


def _only_shows(control: Control, name: str = "") -> bool:
    """A button that merely names a place may do anything. A link, tab or menu only leads somewhere."""
    label = scent.label(control)
    leads = control.role != "button" or control.expanded is not None or bool(name)
    opens_a_form = tokens(label) != tokens(name) and begins_with(label, "create", "change")
    return leads and not control.submits and not opens_a_form


def _is_harmless(control: Control) -> bool:
    """A thing may be called "Pay the rent", and its link is still only a link."""
    return scent.only_looks(control) or (scent.leads_away(control) and _is_plain_address(control.href))


def _is_plain_address(url: str) -> bool:
    """Some sites delete or sign out on a GET."""
    return not says(" ".join(scent.address_words(urldefrag(url).url).split()[-4:]), "delete", "sign-out")
