"""Presence and absence."""

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.amounts import is_rounded
from behave_vdd.language.lexicon import same_meaning
from behave_vdd.verdict.checks.doubts import objection, overlooked
from behave_vdd.verdict.checks.effect import is_idle
from behave_vdd.verdict.checks.findings import met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.matching import abbreviates, contains, found, holders, is_number
from behave_vdd.verdict.checks.sections import is_sidelined
from behave_vdd.verdict.checks.sightings import Sighting, is_exactly
from behave_vdd.verdict.checks.states import is_status
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import says_empty
from behave_vdd.verdict.finding import Finding


def judge_shown(check: Shown, story: Story) -> Finding:
    if trouble := next((look.trouble for look in story.looks if look.request.as_stranger and look.trouble), ""):
        return undecided(trouble, final=True)
    inquiry = Inquiry(check, story)
    return absence(inquiry) if check.absent else presence(inquiry)


def presence(inquiry: Inquiry) -> Finding:
    if inquiry.hits:
        plainest = min(inquiry.hits[:20], key=lambda hit: hit.texts[0] not in hit.view.content)
        return objection(inquiry) or met(plainest.citation)
    if inquiry.toast:
        return met(inquiry.toast)
    if inquiry.placed:
        return _lacking(inquiry) or _unsure(inquiry)
    proof, place = inquiry.proof_of_absence, inquiry.check.place
    # If it exists, only the very place can show that it is in the wrong one.
    exists = any(not sighting.lacking for sighting in inquiry.seen)
    if proof and _is_literal(inquiry) and not (exists and not proof.has_place(place)):
        return _not_there(inquiry, proof)
    return _unsure(inquiry)


def absence(inquiry: Inquiry) -> Finding:
    check, name = inquiry.check, inquiry.check.terms[0]
    if cited := next((hit.citation for hit in _same_thing(inquiry)), inquiry.toast):
        return unmet(f"Saw {seen(cited)}.", cited)
    if check.subject and check.values and (inquiry.placed or not (check.listed or inquiry.earlier_hits)):
        sure = (sighting for sighting in inquiry.placed if _surely_lacks(sighting, inquiry))
        return next((met(sighting.citation) for sighting in sure), None) or _unsure(inquiry)
    proof = inquiry.proof_of_absence
    # It is still on that page. Only a part of the page that goes by the place's name can show that it left.
    there = (s for s in inquiry.seen if s.view is proof and not s.lacking)
    stayed = check.place and any(not (check.subject and is_sidelined(check, s, inquiry.story)) for s in there)
    if not proof or (stayed and not proof.has_place(check.place)):
        return _unsure(inquiry)
    if not _is_literal(inquiry) and not inquiry.earlier_hits:
        return undecided(f"Nothing says {name}, but a page could say it in other words. Quote the text.")
    if inquiry.commit and not (inquiry.typed or check.still or _was_ever_shown(inquiry, inquiry.commit)):
        why = f"{name} was not seen before the goal either, so nothing shows that this run removed it."
        return undecided(why, final=True)
    return overlooked(inquiry, proof) or met(proof.cite(), f"{name} is not at {where(proof.page.url)}.")


def _not_there(inquiry: Inquiry, proof: View) -> Finding:
    saw = f"{inquiry.check.terms[0]} is not at {where(proof.page.url)}"
    if proof in inquiry.story.fresh:
        saw += " on a fresh load" + ", though it was shown just after the goal" * inquiry.was_shown_once
    if empty := says_empty(proof):
        return unmet(f'{saw}. It says "{empty.text}"', proof.cite(empty))
    return unmet(f"{saw}.", proof.cite())


def _surely_lacks(sighting: Sighting, inquiry: Inquiry) -> bool:
    """Another value stands in its place, or this is where the value would be."""
    quoted = all(term.kind == "exact" for term in inquiry.check.values)
    was_here = any(earlier.view.address == sighting.view.address for earlier in inquiry.earlier_hits)
    # Whatever states a thing can be in, its status names the one that it is in.
    stated = all(term.kind == "state" for term in inquiry.check.values) and any(map(is_status, sighting.scope))
    missing = ((sighting.own_page and quoted) or was_here or (stated and sighting.own_record)) and not _is_unclear(
        sighting, inquiry
    )
    return sighting.view.proves_absence and bool(sighting.instead or missing)


def _is_unclear(sighting: Sighting, inquiry: Inquiry) -> bool:
    """A lacking value may be there under its label, as part of a longer one or rounded to "1.2k"."""

    def may_be(term: Term, text: Text) -> bool:
        if term.kind == "state":
            return is_status(text) and contains(text.text, term.text) and not sighting.instead
        if is_number(term) and is_rounded(text.text):
            return True
        caption = text.column or text.text.partition(":")[0]
        holds = found(term, text.text, inquiry.story.today) or abbreviates(term, text.text)
        return holds and same_meaning(caption, term.label)

    return any(may_be(term, text) for term in sighting.lacking for text in sighting.scope)


def _was_ever_shown(inquiry: Inquiry, commit: Commit) -> bool:
    story = inquiry.story
    said = (text.text for view in story.views[: commit.after.frame.id] for text in (*view.page.texts, *view.fields))
    return bool(inquiry.earlier_hits) or any(found(inquiry.check.terms[-1], words, story.today) for words in said)


def _same_thing(inquiry: Inquiry) -> list[Sighting]:
    """With "Green" deleted, "Sea Green" may stay: it stood beside it before."""
    name, earlier = inquiry.check.terms[0].text, inquiry.earlier_hits[:50] if inquiry.hits and inquiry.commit else []
    if not any(is_exactly(name, old) for old in earlier):
        return inquiry.hits
    neighbours = {old.texts[0].text for old in earlier if _is_record(old) and not is_exactly(name, old)}
    return [hit for hit in inquiry.hits if hit.texts[0].text not in neighbours]


def _lacking(inquiry: Inquiry) -> Finding | None:
    """The subject is there without its value."""
    sighting = max(inquiry.placed, key=lambda s: (bool(s.instead), s.own_page, -len(s.lacking)))
    if (
        inquiry.check.place
        and inquiry.check.subject
        and sighting.own_page
        and all(holders(t, sighting.scope, inquiry.story.today) for t in sighting.lacking)
    ):
        return None  # its own page has the value under another label, and the list that was named may use this one
    whole = sighting.own_page if inquiry.check.subject else inquiry.proof_of_absence is not None
    nowhere_else = whole and all(term.kind == "exact" for term in sighting.lacking)
    was_so = inquiry.check.still and any(old.view.address == sighting.view.address for old in inquiry.earlier_hits)
    missed = nowhere_else or was_so or inquiry.was_shown_once or _goal_was_idle(inquiry.story)
    if sighting.instead or (missed and sighting.view.proves_absence and not _is_unclear(sighting, inquiry)):
        lacking = ", ".join(map(str, sighting.lacking))
        without = "" if sighting.instead else f", without {lacking}"
        return unmet(f"Saw {seen(sighting.citation)}{without}.", sighting.citation)
    return None


def _is_literal(inquiry: Inquiry) -> bool:
    """The page would have to use these very words, so not finding them means something."""
    check = inquiry.check
    exact = all(
        term.kind == "exact" and not term.label for term in ([check.subject] if check.subject else check.values)
    )
    return exact or inquiry.typed is not None or inquiry.was_shown_once or _goal_was_idle(inquiry.story)


def _goal_was_idle(story: Story) -> bool:
    return any(is_idle(commit, story) for commit in story.recent[-1:])


def _unsure(inquiry: Inquiry) -> Finding:
    check = inquiry.check
    if inquiry.views and not any(view.proves_absence for view in inquiry.views):
        cited = inquiry.views[-1].cite()
        why = f"The page at {where(cited.url)} did not load in full, so it proves nothing."
        return undecided(why, cited, final=True)
    if partial := next((sighting for sighting in inquiry.placed if sighting.lacking), None):
        cited, advice = partial.citation, "Quote the page's own words for it."
        return undecided(f"Saw {seen(cited)}, but nothing there speaks of {partial.lacking[0]}. {advice}", cited)
    if inquiry.seen and check.place:
        cited, advice = inquiry.seen[0].citation, "Use the page's own name for the place, or leave it out."
        return undecided(f'Saw {seen(cited)}, but nothing shows that this is "{check.place}". {advice}', cited)
    wanted = check.model_copy(update={"absent": False})
    advice = "Add a step that opens the page where it belongs" if _is_literal(inquiry) else "Quote the page's own words"
    return undecided(f"Found no page that shows whether there is {wanted}. {advice}.")


def _is_record(sighting: Sighting) -> bool:
    return not sighting.own_page and sighting.view.page.enclosing(sighting.texts[0], *RECORD_KINDS) is not None
