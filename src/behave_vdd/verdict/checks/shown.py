"""Presence and absence."""

import re

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.lexicon import INFLECTION, mentions, same_meaning
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.effect import is_idle
from behave_vdd.verdict.checks.findings import left_over, met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.matching import EMPTY_WORDS, contains, equals, found, hangs_on_date_order, is_number
from behave_vdd.verdict.checks.sightings import Sighting, is_exactly
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View, is_command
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
        doubts = (_still_the_old_name, _left_over, _contradicted, _only_a_longer_name, _day_or_month)
        return next(filter(None, (doubt(inquiry) for doubt in doubts)), None) or met(plainest.citation)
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
    stayed = check.place and any(sighting.view is proof and not sighting.lacking for sighting in inquiry.seen)
    if not proof or (stayed and not proof.has_place(check.place)):
        return _unsure(inquiry)
    if not _is_literal(inquiry) and not inquiry.earlier_hits:
        return undecided(f"Nothing says {name}, but a page could say it in other words. Quote the text.")
    if inquiry.commit and not (inquiry.typed or check.still or _was_ever_shown(inquiry, inquiry.commit)):
        why = f"{name} was not seen before the goal either, so nothing shows that this run removed it."
        return undecided(why, final=True)
    return met(proof.cite(), f"{name} is not at {where(proof.page.url)}.")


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
    missing = ((sighting.own_page and quoted) or was_here) and not _is_unclear(sighting, inquiry)
    return sighting.view.proves_absence and bool(sighting.instead or missing)


def _is_unclear(sighting: Sighting, inquiry: Inquiry) -> bool:
    """A lacking value is there under its label, but as part of a longer one."""
    return any(
        found(term, text.text, inquiry.story.today)
        and same_meaning(text.column or text.text.partition(":")[0], term.label)
        for term in sighting.lacking
        for text in sighting.scope
    )


def _was_ever_shown(inquiry: Inquiry, commit: Commit) -> bool:
    story = inquiry.story
    said = (text.text for view in story.views[: commit.after.frame.id] for text in (*view.page.texts, *view.fields))
    return bool(inquiry.earlier_hits) or any(found(inquiry.check.terms[-1], words, story.today) for words in said)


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


def _contradicted(inquiry: Inquiry) -> Finding | None:
    """One page gives the state or the label that value, and another gives it a different one."""
    agreeing, current = {hit.view for hit in inquiry.hits}, inquiry.story.current
    for other in inquiry.placed:
        # Many pages have a total, but the one that the goal led to has the total that is meant.
        led_to = current is not None and other.view.address == current.address
        labelled = not inquiry.check.subject and any(t.label and (led_to or not is_number(t)) for t in other.lacking)
        single = labelled or any(term.kind == "state" or _is_captioned(term, other, inquiry) for term in other.lacking)
        if other.view not in agreeing and other.instead and single:
            cited = inquiry.hits[0].citation, other.citation
            return undecided(f"Saw {seen(cited[0])}, but also {seen(cited[1])}. Quote the page's word for it.", *cited)
    return None


def _is_captioned(term: Term, sighting: Sighting, inquiry: Inquiry) -> bool:
    """The thing's own page or row has something else under that very label, and the criterion names no other place."""
    own = sighting.own_record and inquiry.check.subject is not None and not inquiry.check.place
    whole = (text for text in sighting.instead if not text.text.endswith(("…", "...")))
    return own and bool(term.label) and any(equals(text.column, term.label) for text in whole)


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
        if term.kind != "exact" or term.negated or not _is_known_name(term, inquiry.story):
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


def _most(sightings: list[Sighting], like: View) -> int:
    """The most copies on any one view of that screen. Another screen may show the same one twice."""
    views = [s.view for s in sightings if s.view.screen[1:] == like.screen[1:] and s.view.address == like.address]
    return max((views.count(view) for view in set(views)), default=0)
