"""Reasons not to believe a sighting, though it has every word that was asked for."""

import re

from behave_vdd.contract.expectation import Term
from behave_vdd.contract.written import written
from behave_vdd.evidence.looking import is_logged
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.conditions import is_state
from behave_vdd.language.lexicon import INFLECTION, mentions, same_meaning, says
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.findings import left_over, seen, undecided, unmet
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.matching import EMPTY_WORDS, contains, equals, found, hangs_on_date_order, is_number
from behave_vdd.verdict.checks.sightings import Sighting, is_exactly
from behave_vdd.verdict.checks.states import is_status
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View, is_command
from behave_vdd.verdict.finding import Finding

_DENIAL = re.compile(
    r"(?:\b(?:not|never|no longer)|n't)(?: yet| been| find(?: the| an?)?(?: \w+)?)? \W?$"
    r"|\b(?:when|once|until|if)(?: \w+){0,2} $"
)
_MARKUP = re.compile(r"</?[a-z]+ ?/?>|&(?:[a-z]+|#\w+);|^[\[(]+b?['\"].*['\"],?[\])]+$|%[0-9A-F]{2}|\\['\"n]")
_DEAD = re.compile(r"\W*(?:deleted|removed|trashed|in (?:the )?(?:trash|bin))\W*", re.IGNORECASE)
LONG_NUMBER = 8  # digits, from which a page may set them in groups


def objection(inquiry: Inquiry) -> Finding | None:
    """To a thing being there."""
    doubts = (
        _still_the_old_name, _left_over, _contradicted, _only_a_longer_name, _only_mentioned, _mangled, _day_or_month,
        _dead, _doubled, _labelled_elsewhere,
    )  # fmt: skip
    return next(filter(None, (doubt(inquiry) for doubt in doubts)), None)


def overlooked(inquiry: Inquiry, proof: View) -> Finding | None:
    """To words being out of sight: a customer also sees fields and logs, though they prove no thing to exist."""
    story, term = inquiry.story, inquiry.check.terms[0]
    if not inquiry.is_plain_text or story.recent or story.narrowed:
        return None
    typed = {getattr(acted.action, "text", "") for acted in story.actions}
    texts = [held for held in proof.fields if held.text not in typed and not held.text.startswith("not ")]
    texts += [text for text in proof.page.texts if is_logged(proof.page, text)]
    shown = [text for text in texts if found(term, text.text, story.today)]
    if term.text.isdecimal() and len(term.text) >= LONG_NUMBER:
        shown += [text for text in proof.page.texts if term.text in re.sub("[ -]", "", text.text)]
    return unmet(f"Saw {seen(proof.cite(shown[0]))}.", proof.cite(shown[0])) if shown else None


def _still_the_old_name(inquiry: Inquiry) -> Finding | None:
    """After renaming "Old plan" to "Plan", the old name still holds the new one."""
    name = inquiry.check.terms[0].text
    for entry in inquiry.typed.entries if inquiry.typed else ():
        old = entry.field.value
        shortened = equals(entry.text, name) and contains(old, name) and not equals(old, name)
        if shortened and all(contains(hit.texts[0].text, old) for hit in inquiry.hits):
            cited = inquiry.hits[0].citation
            return unmet(f"Saw {seen(cited)}, as before.", cited)
    return None


def _left_over(inquiry: Inquiry) -> Finding | None:
    """It was already so before the goal that should have made it so, and there is no more of it now."""
    check, commit, hits = inquiry.check, inquiry.commit, inquiry.hits
    if not commit or check.still or not inquiry.must_last or not _is_the_goals_work(inquiry, commit):
        return None
    if any(intent.expects_refusal for intent in commit.intents) and not inquiry.typed:
        return None  # what was refused should have left things as they were
    addresses = {hit.view.address for hit in hits}
    earlier = [
        old
        for old in inquiry.earlier_hits
        if old.view.address in addresses or (check.place and old.view.is_place(check.place, old.texts[0]))
        or (inquiry.typed and not check.place)
    ]  # fmt: skip
    if check.subject and any(is_exactly(check.subject.text, hit) for hit in hits[:5]):
        earlier = [old for old in earlier if is_exactly(check.subject.text, old)]
    if not earlier or any(_most(hits, old.view) > _most(earlier, old.view) for old in earlier[:20]):
        return None
    return undecided(left_over(earlier[0].citation), earlier[0].citation, final=True)


def _is_the_goals_work(inquiry: Inquiry, commit: Commit) -> bool:
    """Rather than the thing that it worked on, which was there before as a matter of course."""
    check = inquiry.check
    if inquiry.typed:
        whole = (entry.is_name or equals(entry.text, check.terms[0].text) for entry in commit.entries)
        return bool(check.values) or any(whole)
    if any(intent.verb == "delete" for intent in commit.intents):
        return False
    asked = commit.clause.sentence.text
    if any(term.kind == "state" and mentions(asked, term.text) >= INFLECTION for term in check.values):
        return True
    return not commit.entries and bool(check.values or check.place)


def _most(sightings: list[Sighting], like: View) -> int:
    """The most copies on any one view of that screen. Another screen may show the same one twice."""
    views = [s.view for s in sightings if s.view.screen[1:] == like.screen[1:] and s.view.address == like.address]
    return max((views.count(view) for view in set(views)), default=0)


def _contradicted(inquiry: Inquiry) -> Finding | None:
    """One page gives the state or the label that value, and another gives it a different one."""
    agreeing, current = {hit.view for hit in inquiry.hits}, inquiry.story.current
    for other in inquiry.placed:
        # Many pages have a total, but the one that the goal led to has the total that is meant.
        led_to = current is not None and other.view.address == current.address
        labelled = not inquiry.check.subject and any(t.label and (led_to or not is_number(t)) for t in other.lacking)
        single = labelled or any(term.kind == "state" or _is_captioned(term, other, inquiry) for term in other.lacking)
        in_another_group = other.own_record and is_state(other.texts[0].heading) if other.texts else False
        if (other.view not in agreeing or in_another_group) and other.instead and single:
            cited = inquiry.hits[0].citation, other.citation
            return undecided(f"Saw {seen(cited[0])}, but also {seen(cited[1])}. Quote the page's word for it.", *cited)
    return None


def _is_captioned(term: Term, sighting: Sighting, inquiry: Inquiry) -> bool:
    """The thing's own page or row has something else under that very label, and the criterion names no other place."""
    own = sighting.own_record and inquiry.check.subject is not None and not inquiry.check.place
    whole = (text for text in sighting.instead if not text.text.endswith(("…", "...")))
    return own and bool(term.label) and any(equals(text.column, term.label) for text in whole)


def _labelled_elsewhere(inquiry: Inquiry) -> Finding | None:
    """The thing's row has the figure under no such label, and the page has another under that very one."""
    hit, today = inquiry.hits[0], inquiry.story.today
    for term in inquiry.check.values if inquiry.check.subject else ():
        if not (term.label and is_number(term)) or any(mentions(f"{t.column} {t.text}", term.label) for t in hit.scope):
            continue
        own = (
            t
            for t in hit.view.content
            if equals(t.column, term.label) and not hit.view.page.enclosing(t, *RECORD_KINDS)
        )
        if other := next((text for text in own if not found(term, text.text, today)), None):
            cited = hit.citation, hit.view.cite(other, quote=f"{other.column}: {other.text}")
            return undecided(
                f"Saw {seen(cited[0])}, but also {seen(cited[1])}. Say whose {term.label} is meant.", *cited
            )
    return None


def _only_a_longer_name(inquiry: Inquiry) -> Finding | None:
    """The product has shown "Whole Milk" by just that name, and now there is only "Organic Whole Milk"."""
    check = inquiry.check
    spare = {*EMPTY_WORDS, *(word for term in check.terms for word in tokens(f"{term.text} {term.label}"))}
    kinds = f"{check.thing} {check.place} {' '.join(intent.thing for intent in inquiry.story.intents)}"

    def is_longer(term: Term, text: Text) -> bool:
        is_a_name = (text.kind in ("link", "heading") or text.column) and not text.parts and not is_command(text)
        longer = rf"(?:[^\W\d]+ ){{0,2}}{re.escape(normal(term.text))}(?: [^\W\d]+){{0,2}}"
        words = tokens(text.text) if is_a_name and re.fullmatch(longer, normal(text.text)) else []
        return any(word not in spare and not mentions(kinds, word) for word in words)

    for term in check.terms:
        if term.kind != "exact" or term.negated:
            continue
        # A goal that used the short name may have meant the long one all along.
        unprompted = (
            check.listed
            and term is check.subject
            and not any(contains(written(g.sentence), term.text) for g in inquiry.story.contract.having("goal"))
        )
        if not (unprompted or _is_known_name(term, inquiry.story)):
            continue
        holding = [[text for text in hit.texts if contains(text.text, term.text)] for hit in inquiry.hits]
        if all(texts and all(is_longer(term, text) for text in texts) for texts in holding):
            cited = inquiry.hits[0].citation
            return undecided(f"Saw {seen(cited)}, which may be another thing than {term}. Quote its whole name.", cited)
    return None


def _is_known_name(term: Term, story: Story) -> bool:
    controls = (control for view in story.views for control in view.page.controls)
    names = (name for c in controls for name in (c.options or ([c.name] if c.role == "link" else [])))
    return any(name.casefold() == term.text.casefold() for name in names)


def _day_or_month(inquiry: Inquiry) -> Finding | None:
    today, terms = inquiry.story.today, inquiry.check.terms
    if all(any(hangs_on_date_order(t, text.text, today) for t in terms for text in hit.texts) for hit in inquiry.hits):
        cited, advice = inquiry.hits[0].citation, "Use a day above 12, or quote the date as the page writes it."
        why = f"Saw {seen(cited)}, and no page shows whether the day comes first. {advice}"
        return undecided(why, cited, final=True)
    return None


def _only_mentioned(inquiry: Inquiry) -> Finding | None:
    """ "Not yet verified" shows the word "Verified", and "Goes well with our Mug" does not list the mug."""
    check, term = inquiry.check, inquiry.check.subject
    if not term or term.kind != "exact" or check.values or is_number(term):
        return None

    def is_mention(hit: Sighting) -> bool:
        said, name = normal(hit.texts[0].text), normal(term.text)
        if name not in said or said == name:
            return False
        in_prose = check.listed and not (inquiry.typed or hit.own_record) and len(tokens(said)) > len(tokens(name)) + 2
        return (in_prose and not hit.texts[0].column) or _DENIAL.search(said.rpartition(name)[0]) is not None

    if not all(map(is_mention, inquiry.hits)):
        return None
    cited = inquiry.hits[0].citation
    return undecided(f"Saw {seen(cited)}, which only mentions {term}. Quote the whole text if that is meant.", cited)


def _mangled(inquiry: Inquiry) -> Finding | None:
    """What was typed has come back wrapped in markup or escapes."""
    name = inquiry.check.terms[0].text
    if not inquiry.typed or any(_MARKUP.search(entry.text) for entry in inquiry.typed.entries):
        return None
    wrapped = (_MARKUP.search(hit.texts[0].text) and len(hit.texts[0].text) < len(name) + 20 for hit in inquiry.hits)
    return unmet(f"Saw {seen(inquiry.hits[0].citation)}.", inquiry.hits[0].citation) if all(wrapped) else None


def _dead(inquiry: Inquiry) -> Finding | None:
    """Its row says that it is deleted, or that the basket holds none of it."""
    check, hit = inquiry.check, inquiry.hits[0]
    if not check.subject or not check.listed or check.values:
        return None

    def says_so(text: Text) -> bool:
        if is_status(text):
            return _DEAD.fullmatch(text.text) is not None
        return text.text == "0" and same_meaning(text.column, "quantity") and says(check.place, "basket")

    if not all(not other.own_page and any(map(says_so, other.scope)) for other in inquiry.hits):
        return None
    cited = hit.view.cite(*hit.scope[:6])
    return undecided(f"Saw {seen(cited)}, which may mean that it is gone. Say what its row should show.", cited)


def _doubled(inquiry: Inquiry) -> Finding | None:
    """A second line of the same name adds to its quantity."""
    hit = inquiry.hits[0]
    name = hit.texts[0]
    if not (inquiry.check.subject and name.column and any(term.label == "quantity" for term in inquiry.check.values)):
        return None
    names = (other.texts[0] for other in inquiry.placed if other.view is hit.view)
    if sum(other.column == name.column and equals(other.text, name.text) for other in names) < 2:
        return None
    return undecided(f"Saw {seen(hit.citation)}, but it has more than one line.", hit.citation)
