"""Plans where the inspector looks: the customer's page afresh, wherever the thing belongs, and again later."""

from dataclasses import dataclass, field

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.evidence.events import Looked
from behave_vdd.evidence.looking import LookRequest
from behave_vdd.language.words import normal, singular
from behave_vdd.verdict.checks.sightings import sightings
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import is_list

MOST_ADDRESSES = 3
POLLS = 40  # at most, however long "within …" allows
FULL_LOOK_EVERY = 5  # the other polls keep to the pages on which the thing is known to belong
MAIL_SECONDS = 10  # mail is slower than pages, so it gets more than the default grace


@dataclass
class Quest:
    """What a check still needs to see."""

    place: list[str] = field(default_factory=list)
    seek: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    anywhere: bool = False  # `place` is only a hint
    query: str = ""
    brief: bool = False  # see LookRequest


def fresh_look(story: Story) -> LookRequest | None:
    """The customer's page, loaded anew. One such look serves every criterion after a goal."""
    current = story.current
    if not current or any(_stands_for_fresh_look(look.request, current) for look in story.looks):
        return None
    return LookRequest(urls=[current.page.url], as_stranger=story.as_stranger)


def one_look_at(url: str, story: Story) -> LookRequest | None:
    """One page, loaded once, to see whether what the product said is so."""
    if not url or any(url in look.request.urls or look.trouble for look in story.looks if not look.request.mail):
        return None
    return LookRequest(urls=[url])


def next_look(quest: Quest, story: Story, *, patient: bool = True) -> LookRequest | None:
    """The next request for this quest, or None once all have been answered."""
    if not story.current or any(look.trouble for look in story.looks if not look.request.mail):
        return None
    known = quest.seek and story.current in story.fresh  # the customer has just loaded it anew
    if not (known or quest.query or story.as_stranger) and (request := fresh_look(story)):
        return request
    search = search_for(quest, story)
    answered = next((look for look in story.looks if _covers(look.request, search)), None)
    if not answered and (quest.place or quest.seek or quest.query):
        return search
    if not patient:
        return None
    again = _again(answered.request if answered else search, story)
    if again and answered and not (again.poll > 1 and again.poll % FULL_LOOK_EVERY == 0):
        again = again.model_copy(update={"urls": _where_it_belongs(answered, story), "brief": True})
    return again


def search_for(quest: Quest, story: Story) -> LookRequest:
    return LookRequest(
        urls=_likeliest(quest.place, quest.seek * (quest.anywhere or not quest.place), _own_pages(story), story),
        place=_distinct([singular(words) for words in quest.place]),
        seek=_distinct(quest.seek), details=_distinct(quest.details),
        anywhere=quest.anywhere, query=quest.query, brief=quest.brief, as_stranger=story.as_stranger,
    )  # fmt: skip


def next_watch(story: Story) -> LookRequest | None:
    """For what should turn up on the customer's own page."""
    return _again(LookRequest(watch=True), story) if story.current else None


def next_wait_for_mail(to: list[str], story: Story, *, expected: bool) -> LookRequest | None:
    """Each wait ends when a mail arrives. That may be the wrong one, so waiting goes on until the time is up."""
    waits = [look for look in story.looks if look.request.mail and look.step == story.step]
    allowed = story.expectation.within_seconds or (MAIL_SECONDS if expected else 0)
    left = allowed - (waits[-1].at - story.settled_at if waits else 0)
    if waits and (left <= 0 or waits[-1].trouble or len(waits) >= POLLS):
        return None
    return LookRequest(
        mail=True, seek=to, patient=not allowed, wait_seconds=round(left, 1) + 0.1 * bool(allowed), poll=len(waits)
    )


def _stands_for_fresh_look(done: LookRequest, current: View) -> bool:
    searched = done.place or done.seek or done.query or done.poll
    return current.page.url in done.urls or bool(done.urls and searched)


def _again(request: LookRequest, story: Story) -> LookRequest | None:
    polls = [look for look in story.looks if look.request.poll and _repeats(look, request)]
    if not polls:
        return request.model_copy(update={"patient": True, "poll": 1})
    allowed = story.expectation.within_seconds
    left = allowed - (polls[-1].at - story.settled_at)
    if left <= 0 or len(polls) > POLLS:
        return None
    pause = min(left, max(allowed / POLLS * 1.5, min(len(polls), 5)))
    return request.model_copy(update={"wait_seconds": round(pause, 1), "poll": len(polls) + 1})


def _repeats(look: Looked, request: LookRequest) -> bool:
    asked = {"place", "seek", "details", "query", "watch", "mail"}
    return look.request.model_dump(include=asked) == request.model_dump(include=asked)


def _covers(done: LookRequest, wanted: LookRequest) -> bool:
    """An earlier look went everywhere that this one would."""
    if (done.seek, done.query) != (wanted.seek, wanted.query) or not set(wanted.details) <= set(done.details):
        return False
    if wanted.anywhere and wanted.seek:
        return True
    return not done.watch and not done.mail and done.place[:1] == wanted.place[:1] and done.anywhere <= wanted.anywhere


def _own_pages(story: Story) -> list[View]:
    """The latest first. The inspector's are left out, so that the plan is stable."""
    return [v for v in reversed(story.views) if v.frame.actor != "inspector" and v.frame.person == story.person][:40]


def _where_it_belongs(look: Looked, story: Story) -> list[str]:
    seen = [story.views[frame] for frame in look.frames if not story.views[frame].query]
    return _likeliest(look.request.place, look.request.seek, seen, story)[:2] or look.request.urls


def _likeliest(places: list[str], seek: list[str], views: list[View], story: Story) -> list[str]:
    """The addresses that are likeliest to show it. Among equals, the first view wins."""
    check = Shown(subject=Term(text=seek[0])) if seek else None
    forms = {commit.before.address for commit in story.commits if commit.entries and not is_list(commit.before)}
    forms -= {commit.after.address for commit in story.commits if commit.after.wording != commit.before.wording}
    scores: dict[str, tuple[int, str]] = {}
    for view in views:
        named = any(view.has_place(place) for place in places[:2] if place)
        shows = bool(sightings(check, view, story.today)) if check else _has_caption(places[:2], view)
        score = 2 * (named + shows - (view.address in forms)) + (view is views[0]) + (named and is_list(view))
        if (view.page.status or 200) < 400 and score > scores.get(view.address, (0, ""))[0]:
            scores[view.address] = score, view.page.url
    best = [url for _, url in sorted(scores.values(), key=lambda pair: -pair[0])]
    return best[:MOST_ADDRESSES] or [view.page.url for view in views[:1]]


def _has_caption(labels: list[str], view: View) -> bool:
    """With no thing to seek, a value is where its label was seen: "Total claimed: £5"."""
    captions = {normal(text.column or text.text.partition(":")[0]) for text in view.content}
    return any(" " in label and normal(label) in captions for label in labels)


def _distinct(words: list[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word]
