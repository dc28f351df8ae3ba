"""Best-first search through the site: follow the strongest scent seen so far, until the goal can be done."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from behave_vdd.browser.origins import Origins
from behave_vdd.contract.plan import READ_ONLY
from behave_vdd.customer.builtin.credentials import (
    is_signed_in,
    is_wall,
    may_sign_in,
    sign_in,
    sign_in_form,
    sign_in_links,
)
from behave_vdd.customer.builtin.errand import Errand, Halt, refused, stuck
from behave_vdd.customer.builtin.screen import (
    buttons,
    denies_access,
    fingerprint,
    headlines,
    is_beside_the_point,
    is_furniture,
    path,
)
from behave_vdd.customer.scent import label, leads_away, only_looks
from behave_vdd.evidence.actions import Click, Press, Scroll, Visit
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.encoder import similarities
from behave_vdd.language.lexicon import says, says_only

SURE = 0.8  # a chance this good is taken at once
FAINT = 0.35  # below this a lead is a guess, and words alone have not settled the order
AIMLESS = 0.05
MOST_MOVES = 24
MOST_GUESSES = 9
PAGES_REMEMBERED = 4
SCROLLING = "scrollbar"  # the role of a lead that only scrolls


@dataclass(frozen=True)
class Trail:
    """What the way to a page has established, which the page itself may not say."""

    within: bool = False  # it led through the row or page of the thing that the goal is about
    promise: float = 0  # how clearly the last control promised the goal itself, as "Add group" does
    scoped: bool = False  # it led through what the step says that the thing is in
    bystanders: frozenset[str] = frozenset()  # controls that stayed as they were when the thing's menu or pane opened

    def covers(self, control: Control) -> bool:
        return self.within and control.ref not in self.bystanders


@dataclass(frozen=True)
class Lead:
    score: float
    control: Control
    trail: Trail = Trail()
    query: str = ""  # to type, if the control is a search box


@dataclass(frozen=True)
class Chance:
    """A way to finish from this page. A doubtful one waits until no lead is better."""

    score: float
    take: Callable[[], object]


class Goal(Protocol):
    @property
    def topic(self) -> str: ...

    def chance(self, page: Page, trail: Trail) -> Chance | None: ...

    def leads(self, page: Page, trail: Trail) -> Iterable[Lead]: ...


@dataclass(frozen=True)
class Spot:
    """A state of the site, and how to get back to it."""

    page: Page
    trail: Trail
    moves: tuple[Lead, ...] = ()  # since the address was loaded
    depth: int = 0
    strays: int = 0  # guesses in a row that led here


class NoWay(Halt):
    """The search is exhausted."""


class Explorer:
    def __init__(self, errand: Errand, goal: Goal, start: Trail | None = None) -> None:
        self.errand, self.goal = errand, goal
        self.spot = Spot(errand.page, start or Trail())
        self.anywhere = self.spot.trail.within  # the goal names no thing, so any signposted page may be its place
        self.frontier: dict[object, tuple[Lead, Spot]] = {}
        self.followed: set[object] = set()
        self.shapes: Counter[str] = Counter()
        self.doubtful: tuple[float, Spot] | None = None
        self.visited: list[Spot] = []
        self.writers: set[str] = set()  # labels that turned out to write, though they did not say so
        self.guesses = 0
        self.remembered = False
        self.pondered: set[int] = set()  # the spots whose links were ordered by meaning
        settings = errand.hands.settings
        self.origins = Origins(settings.base_url or errand.page.url, tuple(settings.allowed_origins))

    def run(self) -> None:
        """Take the goal's chance, wherever it turns up. Raises NoWay if it does not."""
        for _ in range(MOST_MOVES):
            chance = self.goal.chance(self.errand.page, self.spot.trail)
            if not (chance and chance.score >= SURE) and self._signed_in_on_the_way():
                continue
            if chance and chance.score >= SURE:
                chance.take()
                return
            self._survey(chance)
            best = self._best()
            if best is None or (self.doubtful and self.doubtful[0] >= self._priority(*best)):
                break
            self._follow(*best)
        self._settle_for_less()

    def return_to(self, spot: Spot) -> None:
        if fingerprint(self.errand.page) != fingerprint(spot.page):
            self._close_dialog()
        is_back = fingerprint(self.errand.page) == fingerprint(spot.page) or (
            not self.errand.hands.do(Visit(url=spot.page.url), "backtrack").error and all(map(self._use, spot.moves))
        )
        self.spot = replace(spot, page=self.errand.page) if is_back else Spot(self.errand.page, Trail())

    def _settle_for_less(self) -> None:
        if chance := self.goal.chance(self.errand.page, self.spot.trail):
            self._survey(chance)
        if self.doubtful:
            self.return_to(self.doubtful[1])
            if chance := self.goal.chance(self.errand.page, self.spot.trail):
                chance.take()
                return
        seen = list(dict.fromkeys(next(iter(headlines(spot.page)), path(spot.page.url)) for spot in self.visited))
        advice = "Name the page or the control in a step before this one, or set `model`."
        if any(is_wall(spot.page) for spot in self.visited[:1]):
            advice = 'The site asks to sign in. Add: Given I am signed in as "…" with password "…".'
        raise NoWay(stuck(f"Found no way to {self.goal.topic}. Looked at: {'; '.join(seen[:8])}. {advice}").outcome)

    def _signed_in_on_the_way(self) -> bool:
        """Sign in at a wall; and before a write, wherever the site offers it."""
        errand, page = self.errand, self.errand.page
        barred = is_wall(page) or denies_access(page)
        if not may_sign_in(errand) or is_signed_in(page) or errand.intent.verb == "sign-in":
            if (
                barred
                and errand.intent.expects_refusal
                and (self.spot.trail.promise or self.spot.trail.within)
                and self.spot.depth
            ):
                raise refused(next(iter(headlines(page)), "Access was denied."))
            return False
        eager = errand.intent.verb not in READ_ONLY or self.guesses > 1
        if not barred and (not eager or any(intent.verb == "sign-in" for intent in errand.later_intents())):
            return False
        if sign_in_form(page) is None and (links := sign_in_links(page)):
            errand.tried_signing_in = True
            errand.click(links[0], "sign-in")
        if form := sign_in_form(errand.page):
            sign_in(errand, form)
        elif not errand.tried_signing_in:
            return False
        back_there = barred or errand.page.url == page.url
        self.spot = Spot(errand.page, self.spot.trail if back_there and not self.spot.depth else Trail())
        self.frontier, self.followed, self.guesses, self.remembered = {}, set(), 0, True
        return True

    def _survey(self, chance: Chance | None) -> None:
        spot = self.spot
        self.visited.append(spot)
        if not spot.moves:
            self.followed |= {(_address(spot.page.url), within) for within in (spot.trail.within, False)}
        if chance and (self.doubtful is None or chance.score > self.doubtful[0]):
            self.doubtful = chance.score, spot
        self._note(self.goal.leads(spot.page, spot.trail), spot)

    def _note(self, leads: Iterable[Lead], spot: Spot) -> None:
        for lead in leads:
            if lead.score < SURE and not lead.query and is_beside_the_point(spot.page, lead.control):
                lead = replace(lead, score=lead.score * (0.9 if lead.score >= 0.75 else 0.2))
            key = _key(lead, spot.page)
            known = self.frontier.get(key)
            if key not in self.followed and (known is None or self._priority(lead, spot) >= self._priority(*known)):
                self.frontier[key] = lead, spot

    def _best(self) -> tuple[Lead, Spot] | None:
        best = self._strongest()
        if self._is_faint(best) and not self.remembered:
            self._remember_earlier_pages()
            best = self._strongest()
        if self._is_faint(best) and not self.doubtful:
            for spot in (spot for spot in self.visited if id(spot) not in self.pondered):
                self.pondered.add(id(spot))
                self._note(self._by_meaning(spot.page), spot)
            best = self._strongest()
        if best and best[0].score < FAINT:
            self.guesses += 1
        return best if self.guesses <= MOST_GUESSES else None

    def _is_faint(self, best: tuple[Lead, Spot] | None) -> bool:
        return best is None or self._priority(*best) < FAINT

    def _strongest(self) -> tuple[Lead, Spot] | None:
        for key, (lead, spot) in sorted(self.frontier.items(), key=lambda item: -self._priority(*item[1])):
            if key not in self.followed and not self._is_forbidden(lead, spot):
                return lead, spot
        return None

    def _is_forbidden(self, lead: Lead, spot: Spot) -> bool:
        if lead.control.href.startswith(("http", "mailto:", "tel:")) and not self.origins.allow(lead.control.href):
            return True
        if lead.score < AIMLESS or re.sub(r"\d+", "", label(lead.control)) in self.writers:
            return True
        if lead.control.selected and lead.score < SURE and not leads_away(lead.control):
            return True
        if spot is not self.spot and any(move.trail.promise for move in spot.moves):
            return not _has_an_address(lead, spot.page)  # opening an editor again may leave another draft
        if spot is self.spot:
            return bool(self.errand.hands.objection(Click(ref=lead.control.ref)))
        return leads_away(lead.control) and bool(self.errand.hands.objection(Visit(url=lead.control.href)))

    def _priority(self, lead: Lead, spot: Spot) -> float:
        score = lead.score * (1 if spot is self.spot else 0.85) - 0.02 * (lead.control.visibility == "hidden")
        return score * 0.6 ** self.shapes[_shape(lead)] * 0.85**spot.strays if lead.score < 0.7 else score

    def _remember_earlier_pages(self) -> None:
        """The links of pages seen in earlier steps are still known."""
        self.remembered = True
        pages = [page for page in self.errand.earlier_pages() if is_signed_in(page) == is_signed_in(self.spot.page)]
        for page in pages[-PAGES_REMEMBERED:]:
            if all(page.url != spot.page.url for spot in self.visited):
                links = [lead for lead in self.goal.leads(page, Trail()) if leads_away(lead.control) and not lead.query]
                self._note(links, Spot(page, Trail()))
        home = Control(ref="", role="link", name="Home", href=self.errand.hands.settings.base_url)
        self._note([Lead(0.3, home)], Spot(self.spot.page, Trail()))

    def _by_meaning(self, page: Page) -> list[Lead]:
        links = [
            control
            for control in buttons(page)
            if control.name
            and leads_away(control)
            and only_looks(control)
            and not says(control.name, "sign-in", "sign-up", "recover")
            and not is_beside_the_point(page, control)
        ][:120]
        settings = self.errand.hands.settings
        folder = settings.encoder_path and settings.root / settings.encoder_path
        alike = (
            similarities(self.goal.topic, [link.name for link in links], folder)
            if len(links) > 1
            else [0.2] * len(links)
        )
        return [
            Lead(min(0.08 + 0.55 * max(score, 0) + _prominence(page, link), 0.5), link, self._trail_of(page, link))
            for score, link in zip(alike, links, strict=True)
        ]

    def _trail_of(self, page: Page, link: Control) -> Trail:
        return Trail(within=self.anywhere and (is_furniture(page, link) or not page.enclosing(link, "row", "card")))

    def _follow(self, lead: Lead, origin: Spot) -> None:
        self.followed.add(_key(lead, origin.page))
        self.shapes[_shape(lead)] += 1
        here = origin is self.spot
        if not here and _has_an_address(lead, origin.page):
            twin = next((c for c in buttons(self.errand.page) if c.href == lead.control.href), None)
            if twin and twin.visibility == "visible":
                worked = not self.errand.click(twin).error
            else:
                worked = not self.errand.hands.do(Visit(url=lead.control.href), "backtrack").error
        else:
            if not here and not self._is_still_at_hand(lead, origin):
                self.return_to(origin)
            worked = self._use(lead)
        page = self.errand.page
        if not worked:  # a lead that went nowhere establishes nothing
            self.spot = replace(self.spot, page=page)
            return
        moves = (*origin.moves, lead) if page.url == origin.page.url and not _has_an_address(lead, page) else ()
        trail = replace(lead.trail, bystanders=_bystanders(origin, page) if lead.trail.within else frozenset())
        self.spot = Spot(page, trail, moves, origin.depth + 1, (origin.strays + 1) * (lead.score < FAINT))

    def _is_still_at_hand(self, lead: Lead, origin: Spot) -> bool:
        """The site's menu is the same on every page."""
        twin = self.errand.current(lead.control)
        is_global = is_furniture(origin.page, lead.control) and not (lead.trail.within and not self.anywhere)
        return is_global and twin is not None and twin.visibility == "visible"

    def _use(self, lead: Lead) -> bool:
        if lead.control.role == SCROLLING:
            return self.errand.hands.do(Scroll()).changed
        control = self.errand.current(lead.control)
        if control is None:
            return False
        if lead.query:
            return not self.errand.search(control, lead.query).error
        acted = self.errand.click(control)
        if not leads_away(control) and self.errand.wrote(acted):
            self.writers.add(re.sub(r"\d+", "", label(control)))
        return not acted.error and (acted.changed or not lead.trail.promise)

    def _close_dialog(self) -> None:
        if self.errand.page.overlay is not None:
            exits = [button for button in buttons(self.errand.page) if says_only(label(button), "leave")]
            self.errand.hands.do(Click(ref=exits[0].ref) if exits else Press(key="Escape"), "backtrack")


def _key(lead: Lead, page: Page) -> object:
    control = lead.control
    if leads_away(control):
        return _address(control.href), lead.trail.within
    if lead.query:
        return (
            control.name,
            control.hints,
            lead.query,
            path(page.url) if lead.score >= SURE else "",
        )
    if is_furniture(page, control) and not lead.trail.within:
        return label(control), control.hints
    return path(page.url), label(control), page.record_text(control)[:60], lead.trail.within


def _bystanders(origin: Spot, page: Page) -> frozenset[str]:
    before = {(c.ref, c.visibility, c.value) for c in origin.page.controls if not origin.trail.covers(c)}
    same = (c for c in page.controls if (c.ref, c.visibility, c.value) in before)
    return frozenset(control.ref for control in same) if page.url == origin.page.url else frozenset()


def _address(url: str) -> str:
    return url.rstrip("?/")


def _prominence(page: Page, link: Control) -> float:
    """A site's main menu is likelier to lead somewhere than its footer is."""
    if page.enclosing(link, "footer"):
        return -0.08
    return 0.06 * (is_furniture(page, link) and len(link.name.split()) <= 3)


def _has_an_address(lead: Lead, page: Page) -> bool:
    """It can be visited from anywhere, unlike a tab or a search."""
    address, _, fragment = lead.control.href.partition("#")
    is_anchor = address == page.url.partition("#")[0] and fragment and fragment[0] not in "/!"
    return leads_away(lead.control) and not is_anchor


def _shape(lead: Lead) -> str:
    """Links that differ only in a number lead to pages of one kind, so one dead end speaks for the others."""
    return re.sub(r"\d+", "0", lead.control.href) if leads_away(lead.control) else label(lead.control)
