"""Gathers the evidence on whether a thing is shown: which pages count, and what they hold."""

import re
from functools import cached_property

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.contract.plan import READ_ONLY, Intent
from behave_vdd.contract.written import written
from behave_vdd.evidence.actions import Visit
from behave_vdd.evidence.events import Acted
from behave_vdd.evidence.looking import is_logged
from behave_vdd.evidence.page import Text
from behave_vdd.language.conditions import is_state
from behave_vdd.language.lexicon import KINDRED, mentions, says
from behave_vdd.language.words import listed
from behave_vdd.verdict.checks.matching import contains, equals, found
from behave_vdd.verdict.checks.sections import is_sidelined, is_under
from behave_vdd.verdict.checks.sightings import Sighting, sightings
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View, names_place, place_words
from behave_vdd.verdict.checks.whereabouts import (
    GONE,
    asks_to_sign_in,
    emptied,
    has_more,
    is_whole_list,
    says_empty,
    should_hold,
)
from behave_vdd.verdict.finding import Citation

_SPEAKS_TO_CUSTOMER = re.compile(r"\b(?:you|your|we|please|has been|have been|was|were)\b|!$", re.IGNORECASE)
_NO_ANSWER = re.compile(r"^(?:searching|loading)\W*$|\bsearch (?:is \w* ?unavailable|failed)|went wrong", re.IGNORECASE)
_PUT_ASIDE = listed("trash, bin, recycle, deleted, archived")
# A scenario's word for wherever a product keeps things, which no page need use.
_HOLDERS = listed(
    "collection, library, list, discussion, conversation, thread, history, timeline, journal, ledger, book, address,"
    "record, catalogue, catalog, directory, register, tracker, system, database, queue, own, saved, entry, item,"
    "wiki, blog, forum, notebook, website, app, shop, store, workspace"
)


class Inquiry:
    """A criterion and its negation are both judged on `hits`, so they can never both be met."""

    def __init__(self, check: Shown, story: Story) -> None:
        self.check, self.story = check, story
        self.typed = story.author(check.terms)
        self.commit = self.typed or next(filter(self._acts_on_it, reversed(story.commits)), None)
        self.views = self._views()
        self.seen = [sighting for view in self.views for sighting in self._sight(view)]
        self.placed = [sighting for sighting in self.seen if self._in_place(sighting)]
        self.hits = [sighting for sighting in self.placed if not sighting.lacking]

    @cached_property
    def must_last(self) -> bool:
        """It is about stored data, which only a fresh load can show."""
        story = self.story
        if story.expectation.after_reload or story.as_stranger:
            return True
        if self.commit:
            return self.commit.means_to_keep or (bool(self.commit.writes) and self.check.listed)
        return any(commit.means_to_keep for commit in story.recent) and not self._is_for_the_moment()

    @property
    def looks_elsewhere(self) -> bool:
        """The customer's page, as it stands, is not all that can show it."""
        check, story = self.check, self.story
        if self._is_about_results:
            return False
        if self.must_last or check.listed or bool(check.subject and check.values):
            return True
        return bool(story.expectation.within_seconds and story.recent)

    @cached_property
    def _is_about_results(self) -> bool:
        """After a search or a filter, "listed" means in what that left. The whole list would hide its mistakes."""
        check, story, current = self.check, self.story, self.story.current
        if not (current and story.narrowed) or self.must_last or check.query or check.named_place:
            return False
        if check.place and not (current.is_place(check.place) or self._is_the_goals_own(check.place)):
            return False
        # A result's own page may still supply a value that its row leaves out.
        return not (check.subject and check.values and sightings(check, current, story.today))

    @cached_property
    def may_be_anywhere(self) -> bool:
        check = self.check
        stated = any(term.label != "quantity" for term in check.values)  # then the value is what the goal changed
        moved = any(_moves(intent) and not (stated and intent.verb == "operate") for intent in self.story.intents)
        return not check.place or (not check.named_place and self._is_the_goals_own(check.place) and not moved)

    @property
    def is_plain_text(self) -> bool:
        """Words that the customer is to read, wherever the page puts them. They are not the goal's own data."""
        terms = self.check.terms
        return not self.commit and not self.check.listed and len(terms) == 1 and not terms[0].label

    @cached_property
    def earlier_hits(self) -> list[Sighting]:
        """From before the goal changed anything."""
        commit = self.commit or next(iter(self.story.recent[-1:]), None)
        earlier = self._whole(self.story.before(commit) if commit else [])
        return [old for old in earlier if not self.check.named_place or self._in_place(old)]

    @cached_property
    def was_shown_once(self) -> bool:
        """The customer saw it after the goal, whatever a fresh load shows."""
        return bool(self._whole(self.story.passed))

    @cached_property
    def toast(self) -> Citation | None:
        story = self.story
        if not self.is_plain_text or story.expectation.after_reload:
            return None
        said = story.announced(story.asked.frame.seq if story.asked else -1)
        fitting = (event for event in said if found(self.check.terms[0], event.text, story.today))
        return next((Citation(quote=event.text, event=event.seq, url=event.url) for event in fitting), None)

    @cached_property
    def proof_of_absence(self) -> View | None:
        """A page that would show it, if it were there."""
        check, story, current = self.check, self.story, self.story.current
        if check.query:
            return next((view for view in self.views if view.proves_absence and not has_more(view)), None)
        if story.as_stranger and (shut := next(filter(self._is_shut, self.views), None)):
            return shut
        if self._is_about_results:
            whole = (
                current and current.proves_absence and not (story.may_be_lost or (check.listed and has_more(current)))
            )
            return current if current and whole and not any(map(_is_no_answer, current.page.texts)) else None
        if not self.must_last and not check.listed and not (check.subject and check.values):
            turned_away = current and current.page.status in (401, 403) and check.absent and not current.page.partial
            return current if current and (current.proves_absence or turned_away) and not story.may_be_lost else None
        if self.is_plain_text and not self.earlier_hits and not self.was_shown_once:
            reloaded = story.fresh or story.looks  # until then, it may yet turn up
            return current if current and current.proves_absence and reloaded else None
        alone = check.model_copy(update={"values": []}) if check.subject else check
        own = not check.place or self._is_the_goals_own(check.place)
        return should_hold(alone, self.views, story, anywhere=own and self.typed is not None)

    def _views(self) -> list[View]:
        story = self.story
        if self.check.query:
            return [view for view in story.lasting if view.has_results and equals(view.query, self.check.query)]
        if self.must_last and self.is_plain_text and not self._is_a_name():
            # Plain words on some other page are about something else.
            return [view for view in story.fresh if story.current and view.address == story.current.address]
        if where_it_stood := self._where_it_stood():
            return where_it_stood
        if self.must_last:
            return story.fresh
        found_out = story.passed if any(intent.verb == "find-out" for intent in story.intents[-1:]) else []
        elsewhere = story.fresh if self.looks_elsewhere else []
        return list(dict.fromkeys([*filter(None, [story.current]), *reversed(found_out), *elsewhere]))

    def _where_it_stood(self) -> list[View]:
        """ "Still there" is in the list that showed it. The catalogue has a book whatever became of its loan."""
        check = self.check
        if not (check.still and check.subject and self.story.recent) or check.place or check.values or check.absent:
            return []
        stood = next((old.view.address for old in reversed(self.earlier_hits) if is_whole_list(old.view)), None)
        return [view for view in self.story.fresh if view.address == stood and is_whole_list(view)]

    def _whole(self, views: list[View]) -> list[Sighting]:
        return [s for view in views for s in sightings(self.check, view, self.story.today) if not s.lacking]

    def _sight(self, view: View) -> list[Sighting]:
        check, story = self.check, self.story
        if self.is_plain_text and not self.must_last:
            # A banner counts here, but not what only repeats the customer's search or trail.
            facts = {id(text) for text in view.texts}
            said = [
                text
                for text in view.page.texts
                if id(text) in facts or not (contains(text.text, view.query) or is_logged(view.page, text))
            ]
            return sightings(check, view, story.today, texts=said)
        untouched = view in story.fresh or not any(acted.purpose == "enter" for acted in story.actions)
        # A form for a new thing can be refilled from a draft that the browser kept.
        form = self.typed.before if self.typed and any(i.verb == "create" for i in self.typed.intents) else None
        seen = sightings(check, view, story.today, fields=untouched and not (form and form.address == view.address))
        return [sighting for sighting in seen if not check.linked or _is_link(sighting)]

    def _is_a_name(self) -> bool:
        """The criterion says what kind of thing it is, or a goal gave these words."""
        goals = (written(goal.sentence) for goal in self.story.contract.having("goal"))
        return bool(self.check.thing) or any(contains(goal, self.check.terms[0].text) for goal in goals)

    def _is_for_the_moment(self) -> bool:
        """It is about the page as the commit left it, which a reload may rightly change."""
        check, story, current = self.check, self.story, self.story.current
        if check.listed or not current or (check.subject and not self.is_plain_text):
            return False
        shown = [s for s in sightings(check, current, story.today, texts=current.page.texts) if not s.lacking]
        if not shown:
            return bool(self.toast)
        text = shown[0].texts[0]
        if text in current.messages or says(text.text, "success", "failure") or _SPEAKS_TO_CUSTOMER.search(text.text):
            return self.is_plain_text or text not in current.messages
        reloads = [view for view in story.fresh if view.page.url == current.page.url]
        # A page that updates itself goes on showing the old value, whatever the write did to it.
        is_data = check.still or any(term.label for term in check.terms)
        was_there = not is_data and any(earlier.view.address == current.address for earlier in self.earlier_hits)
        # The answer to a form cannot be loaded again: its address gives the form.
        return was_there or (not current.frame.fresh and bool(reloads) and not emptied(current, reloads[0], text))

    def _acts_on_it(self, commit: Commit) -> bool:
        names = [intent.place for intent in commit.intents if intent.verb == "click"]
        for intent in commit.intents:
            if intent.verb not in ("click", "press-key", "check", "uncheck"):
                names += [
                    intent.target,
                    *(value.text if value.kind == "name" else value.old for value in intent.values),
                ]
        terms = [term for term in self.check.terms if term.kind != "any"]
        return any(found(term, name) or contains(term.text, name) for term in terms for name in names if name)

    def _in_place(self, sighting: Sighting) -> bool:
        check, view = self.check, sighting.view
        if check.subject and is_sidelined(check, sighting, self.story):
            return False
        put_aside = any(contains(view.headline, word) for word in _PUT_ASIDE)
        if not check.place:
            return not (check.absent and check.listed and put_aside)
        if (empty := says_empty(view)) and contains(empty.text, "empty") and names_place(empty.text, check.place):
            return False  # "Your basket is empty", above some suggestions
        anchor = [*sighting.texts, *sighting.instead][0]
        if check.named_place:
            return is_under(check.place, anchor, sighting)
        if view.is_place(check.place, anchor):
            return True
        states = [Term(text=word, kind="state") for word in place_words(check.place) if is_state(word)]
        if states and check.subject:  # whatever is open is among "the open tickets"
            in_state = sightings(check.model_copy(update={"values": states}), view, self.story.today)
            return any(not other.lacking and other.texts[0] is anchor for other in in_state)
        return self.may_be_anywhere and not put_aside

    def _is_the_goals_own(self, place: str) -> bool:
        """The scenario's word for where the goal worked. The product may have another word for it."""
        plans = (goal.plan for goal in self.story.contract.having("goal") if goal.plan)
        said = " ".join(f"{i.thing} {i.place} {i.place_kind}" for plan in plans for i in plan.intents)
        words = place_words(place)
        return not any(map(is_state, words)) and all(w in _HOLDERS or mentions(said, w) >= KINDRED for w in words)

    def _is_shut(self, view: View) -> bool:
        """The thing's own page turns a stranger away."""
        own = {sighting.view.page.url for sighting in self._whole(self.story.views) if sighting.own_page}
        if not self.check.absent:  # a site for members only may be right to
            return view.page.status in GONE and view.page.url in own
        visits = (acted.action for acted in self.story.pack.all(Acted) if acted.after == view.frame.id)
        refused = view.page.status in (401, 403, *GONE) or asks_to_sign_in(view)
        return refused and any(isinstance(visit, Visit) and visit.url in own for visit in visits)


def _is_no_answer(text: Text) -> bool:
    """The search has not run, so nothing being found says nothing."""
    return _NO_ANSWER.search(text.text) is not None and len(text.text) < 80 and not text.column


def _moves(intent: Intent) -> bool:
    """The thing exists elsewhere too, so only the right place can show that it moved."""
    placed = bool(intent.target and intent.place) and intent.verb != "delete" and intent.verb not in READ_ONLY
    return placed or intent.verb in ("add-to-basket", "operate", "drag")


def _is_link(sighting: Sighting) -> bool:
    anchor, page = sighting.texts[0], sighting.view.page
    return any(c.href and (c.region == anchor.region or contains(c.name, anchor.text)) for c in page.controls)
