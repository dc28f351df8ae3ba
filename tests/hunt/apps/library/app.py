"""Wrenfield Libraries: catalogue, member area and staff desk. Run: python app.py PORT"""

import json
import re
import secrets
import sys
import threading
from datetime import date, timedelta
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace as O
from urllib.parse import parse_qsl, quote, urlsplit

TODAY = date(2027, 1, 4)
BRANCHES = ["Central", "Northgate", "Northgate Mobile", "Riverside"]
FORMATS = ["Book", "Large print", "Audiobook", "DVD"]
STATUSES = ["Available", "In repair", "In transit", "Missing", "Withdrawn"]
NOTICES = ["Email", "Text message", "Post"]
LOCK, S, ROUTES = threading.Lock(), O(), []


def table_of(fields, rows):
    return {i: O(id=i, **dict(zip(fields.split(), r, strict=False))) for i, r in enumerate(rows, 1)}


def reset(name=""):
    S.bug, S.log, S.sessions, S.flash, S.seq = name, [], {}, {}, 100
    S.titles = table_of(
        "name author format year subject",
        [
            ("A Wizard of Earthsea", "Ursula K. Le Guin", "Book", 1968, "Fantasy"),
            ("The Dispossessed", "Ursula K. Le Guin", "Book", 1974, "Science fiction"),
            ("The Left Hand of Darkness", "Ursula K. Le Guin", "Audiobook", 1969, "Science fiction"),
            ("The Penguin Lessons", "Tom Michell", "Book", 2015, "Memoir"),
            ("Dune", "Frank Herbert", "Book", 1965, "Science fiction"),
            ("Dune Messiah", "Frank Herbert", "Book", 1969, "Science fiction"),
            ("Dune: Part Two", "Denis Villeneuve", "DVD", 2024, "Science fiction"),
            ("The Salt Path", "Raynor Winn", "Book", 2018, "Memoir"),
            ("Salt, Fat, Acid, Heat", "Samin Nosrat", "Book", 2017, "Cookery"),
            ("Piranesi", "Susanna Clarke", "Book", 2020, "Fantasy"),
            ("Wolf Hall", "Hilary Mantel", "Book", 2009, "Historical"),
            ("Wolf Hall (large print)", "Hilary Mantel", "Large print", 2010, "Historical"),
            ("The Thursday Murder Club", "Richard Osman", "Audiobook", 2020, "Crime"),
            ("Small Things Like These", "Claire Keegan", "Book", 2021, "Historical"),
            ("The God of Small Things", "Arundhati Roy", "Book", 1997, "Literary"),
            ("Circe", "Madeline Miller", "Audiobook", 2018, "Fantasy"),
            ("Middlemarch", "George Eliot", "Book", 1871, "Literary"),
            ("Klara and the Sun", "Kazuo Ishiguro", "Book", 2021, "Science fiction"),
        ],
    )
    S.copies = table_of(
        "barcode title branch status",
        [
            (f"WL-{2000 + t * 10 + n}", t, BRANCHES[(t + n) % 4], "Available")
            for t in S.titles
            for n in range(1, 4 if t == 17 else 3 if t in (1, 5, 11, 15) else 2)
        ],
    )
    S.members = table_of(
        "name email phone branch role notice news",
        [
            ("Maya Okafor", "maya.okafor@example.org", "01632 960114", "Central", "member", "Email", True),
            ("Maya Okafor-Reid", "maya.reid@example.org", "01632 960141", "Riverside", "member", "Post", False),
            ("Jon Petersen", "jon.petersen@example.org", "01632 960207", "Northgate", "member", "Email", True),
            ("John Peterson", "john.peterson@example.org", "01632 960270", "Riverside", "member", "Email", False),
            ("Aiko Tanaka", "aiko.tanaka@example.org", "01632 960333", "Central", "member", "Text message", True),
            ("Ruth Adler", "ruth.adler@wrenfield.example", "01632 960001", "Central", "librarian", "Email", False),
            (
                "Sam Whitlock",
                "sam.whitlock@wrenfield.example",
                "01632 960002",
                "Northgate",
                "volunteer",
                "Email",
                False,
            ),
        ],
    )
    for m in S.members.values():
        m.card, m.password = f"C-{48200 + m.id * 7}", f"quiet-{m.role}-27"
    S.loans = table_of(
        "member title due renewals",
        [
            (1, 8, date(2027, 1, 25), 0),
            (1, 9, date(2027, 1, 19), 1),
            (1, 18, date(2027, 1, 14), 0),
            (3, 10, date(2027, 1, 21), 0),
            (5, 13, date(2027, 1, 16), 0),
            (4, 6, date(2027, 1, 22), 1),
            (2, 4, date(2026, 12, 29), 2),
        ],
    )
    for listed in S.loans.values():
        c = copies(listed.title)[0]
        c.status, listed.copy = "On loan", c.id
    S.holds = table_of(
        "member title branch status",
        [
            (1, 5, "Central", "Ready to collect"),
            (1, 6, "Central", "Waiting"),
            (1, 7, "Riverside", "Waiting"),
            (5, 18, "Central", "Waiting"),
            (2, 10, "Riverside", "Waiting"),
        ],
    )
    S.fines = table_of(
        "member title reason pence status",
        [
            (1, 11, "Returned late", 240, "Unpaid"),
            (1, 16, "Returned late", 120, "Unpaid"),
            (1, 7, "Damaged case", 350, "Unpaid"),
            (1, 17, "Returned late", 80, "Paid"),
            (5, 15, "Water damage", 600, "Unpaid"),
            (2, 11, "Returned late", 240, "Unpaid"),
        ],
    )
    S.lists = table_of(
        "member name note visibility titles",
        [
            (1, "To read", "Things people keep recommending", "Private", [15, 14, 17]),
            (1, "Book club 2026", "Last year's picks", "Public", [11, 16]),
            (1, "Book club 2027", "First Tuesday of the month", "Public", [2]),
            (5, "Other worlds", "Where to start", "Public", [1, 5, 10]),
        ],
    )
    S.events = table_of(
        "name day branch capacity taken",
        [
            ("Family History Workshop", date(2027, 1, 23), "Central", 12, 5),
            ("Family History Workshop: Advanced", date(2027, 1, 30), "Central", 12, 7),
            ("Toddler Rhyme Time", date(2027, 1, 15), "Northgate", 20, 20),
            ("Poetry Open Mic", date(2027, 2, 18), "Riverside", 30, 11),
        ],
    )
    S.bookings = table_of("member event places", [(1, 4, 1)])


def bug(n):
    return S.bug == n


def e(x):
    return escape(str(x))


def day(d):
    return f"{d.day} {d:%B %Y}"


def money(p):
    return f"£{p / 100:.2f}"


def plural(n, w):
    return f"{n} {w}{'' if n == 1 else 's'}"


def where(t, **k):
    return [x for x in t.values() if all(getattr(x, a) == v for a, v in k.items())]


def copies(t):
    return where(S.copies, title=t)


def log(kind, **k):
    S.log.append(O(kind=kind, **k))


def logged(kind, **k):
    return where(dict(enumerate(x for x in S.log if x.kind == kind)), **k)


def tname(t):
    return S.titles[t].name


def tlink(t):
    return f'<a href="/titles/{t}">{e(tname(t))}</a>'


def left(ev):
    return ev.capacity - ev.taken


def add(t, **k):
    S.seq += 1
    t[S.seq] = O(id=S.seq, **k)
    return t[S.seq]


def availability(t):
    ok = ["Available"] + ["In repair"] * bug("repair_counts_as_available")
    return f"{sum(c.status in ok for c in copies(t))} of {len(copies(t))} available"


def balance(m):
    return sum(
        f.pence
        for f in where(S.fines, member=m)
        if f.status == "Unpaid" or (bug("balance_not_reduced") and logged("pay", fine=f.id))
    )


def table(label, heads, rows, empty="Nothing here yet."):
    if not rows:
        return f'<p class="muted">{empty}</p>'
    return (
        f'<table aria-label="{label}"><thead><tr>'
        + "".join(f'<th scope="col">{h}</th>' for h in heads)
        + "</tr></thead><tbody>"
        + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in r) + "</tr>" for r in rows)
        + "</tbody></table>"
    )


def facts(*pairs):
    return "<dl>" + "".join(f"<dt>{k}</dt><dd>{e(v)}</dd>" for k, v in pairs) + "</dl>"


def field(label, name, value="", kind="text", extra=""):
    return f'<div class="field"><label for="f-{name}">{label}</label><input id="f-{name}" type="{kind}" name="{name}" value="{e(value)}" {extra}></div>'


def select(label, name, options, value=None, key=""):
    pairs = [o if isinstance(o, tuple) else (o, o) for o in options]
    return (
        f'<div class="field"><label for="f-{name}{key}">{label}</label><select id="f-{name}{key}" name="{name}">'
        + "".join(f'<option value="{e(v)}"{" selected" * (v == value)}>{e(t)}</option>' for v, t in pairs)
        + "</select></div>"
    )


def form(action, body, button, confirm=""):
    ask = f' data-confirm="{e(confirm)}"' if confirm else ""
    return f'<form method="post" action="{action}"{ask}{"" if body else " class=inline"}>{body}<button>{button}</button></form>'


def dialog(key, opener, heading, action, body, button):
    return (
        f'<button type="button" data-open="{key}">{opener}</button><dialog id="{key}" aria-labelledby="{key}-h"><h2 id="{key}-h">{e(heading)}</h2>'
        f'<form method="post" action="{action}">{body}<button>{button}</button> <button type="button" class="plain" data-close>Close</button></form></dialog>'
    )


def alert(text):
    return f'<p class="error" role="alert">{e(text)}</p>' if text else ""


def page(r, title, body, status=200):
    u, nav = r.user, [("/", "Catalogue"), ("/events", "Events"), ("/shared-lists", "Readers' picks")]
    if u and u.role == "member":
        nav += [("/loans", "Loans"), ("/holds", "Holds"), ("/fines", "Fines"), ("/lists", "Reading lists")]
    elif u:
        nav += [("/desk/members", "Members"), ("/desk/copies", "Copies")]
    who = (
        f'<span>Signed in as {e(u.name)}</span> <a href="/settings">Settings</a> {form("/logout", "", "Sign out")}'
        if u
        else '<a href="/login">Sign in</a>'
    )
    msg, bad = S.flash.pop(r.sid, ("", False))
    note = alert(msg) if bad else f'<p class="ok" role="status">{e(msg)}</p>' if msg else ""
    links = "".join(f'<a href="{h}"{" aria-current=page" * (h == r.path)}>{t}</a>' for h, t in nav)
    return (
        status,
        {},
        (
            f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>{e(title)} | Wrenfield Libraries</title>'
            f'<link rel="icon" href="data:,"><link rel="stylesheet" href="/site.css"><script defer src="/site.js"></script></head><body><header><strong>Wrenfield Libraries</strong><div>{who}</div></header>'
            f'<nav aria-label="Main">{links}</nav><main><h1>{e(title)}</h1><div id="notice" aria-live="polite">{note}</div>{body}</main><footer>Wrenfield Borough Council · Enquiries 01632 960000</footer></body></html>'
        ),
    )


def go(r, to, msg="", bad=False):
    if msg:
        S.flash[r.sid] = msg, bad
    return 303, {"Location": to}, ""


def data(**k):
    return 200, {"Content-Type": "application/json"}, json.dumps(k)


def route(method, pattern, *roles):
    return lambda f: ROUTES.append((method, re.compile(pattern.replace("#", r"(\d+)")), roles, f)) or f


def own(r, t, i):
    if t[i].member != r.user.id:
        raise KeyError(i)
    return t[i]


STAFF = ("librarian", "volunteer")
ALL = ("member", *STAFF)


@route("GET", "/login")
def login_page(r, error=""):
    return page(
        r,
        "Sign in",
        alert(error)
        + form(
            "/login",
            f'<input type="hidden" name="next" value="{e(r.v("next"))}">'
            + field("Email", "email", r.v("email"), "email", "required")
            + field("Password", "password", "", "password", "required"),
            "Sign in",
        ),
    )


@route("POST", "/login")
def login(r):
    found = where(S.members, email=r.v("email").lower(), password=r.v("password"))
    if not found:
        return login_page(r, "That email and password do not match.")
    sid = secrets.token_hex(16)
    S.sessions[sid] = found[0].id
    to = (
        r.v("next")
        if re.fullmatch(r"(/[\w-]+)+", r.v("next"), re.A)
        else "/"
        if found[0].role == "member"
        else "/desk/members"
    )
    return 303, {"Location": to, "Set-Cookie": f"library={sid}; Path=/; HttpOnly; SameSite=Lax"}, ""


@route("POST", "/logout")
def logout(r):
    S.sessions.pop(r.sid, None)
    return go(r, "/")


@route("GET", "/")
def catalogue(r):
    q, fmt, subject, order = r.v("q"), r.v("format"), r.v("subject"), r.v("sort") or "title"
    match = any if q and bug("search_matches_any_word") else all
    rows = [
        t for t in S.titles.values() if match(f" {w}" in f" {t.name} {t.author}".lower() for w in q.lower().split())
    ]
    if fmt:
        rows = [t for t in rows if t.format == fmt or (bug("filter_leaks_dvds") and t.format == "DVD")]
        if bug("filter_hides_on_loan"):
            rows = [t for t in rows if not availability(t.id).startswith("0")]
        if bug("filter_suffix_match"):
            rows = [t for t in S.titles.values() if fmt.lower().endswith(t.format.lower())]
    rows = sorted((t for t in rows if subject in ("", t.subject)), key=lambda t: t.name)
    if order == "author":
        rows.sort(key=lambda t: t.author.split()[-1])
    elif order in ("newest", "oldest"):
        key = (
            (lambda t: t.id)
            if bug("sort_by_date_added")
            else (lambda t: t.year % 100)
            if bug("sort_two_digit_year")
            else (lambda t: t.year)
        )
        rows.sort(key=key, reverse=order == "newest" and not bug("sort_reversed"))
    n = len(rows)
    if q and bug("search_skips_first"):
        rows = rows[1:]
    if q and rows and bug("search_row_per_copy"):
        rows = [t for t in rows for _ in copies(t.id)]
    log("catalogue", q=q.lower(), format=fmt, sort=order, ids=[t.id for t in rows])
    return page(
        r,
        "Catalogue",
        '<form role="search" class="bar" action="/">'
        + field("Search by title or author", "q", q, "search")
        + select("Format", "format", [("", "All formats"), *FORMATS], fmt)
        + select("Subject", "subject", [("", "All subjects"), *sorted({t.subject for t in S.titles.values()})], subject)
        + select(
            "Sort by",
            "sort",
            [("title", "Title A–Z"), ("author", "Author"), ("newest", "Newest first"), ("oldest", "Oldest first")],
            order,
        )
        + f'<button>Search</button></form><p class="muted">{plural(n, "title")}{f" for “{e(q)}”" if q else ""}</p>'
        + table(
            "Titles",
            ["Title", "Author", "Format", "Subject", "Year", "Availability"],
            [(tlink(t.id), t.author, t.format, t.subject, t.year, availability(t.id)) for t in rows],
            "No titles match.",
        ),
    )


@route("GET", "/titles/#")
def title_page(r, i):
    t, u = S.titles[i], r.user
    b = facts(
        ("Author", t.author),
        ("Format", t.format),
        ("Published", t.year),
        ("Subject", t.subject),
        ("Availability", availability(i)),
    )
    if not u:
        b += f'<p><a href="/login?next=/titles/{i}">Sign in to place a hold</a></p>'
    elif u.role == "member":
        b += dialog(
            "hold",
            "Place hold",
            f"Place a hold on {t.name}",
            f"/titles/{i}/hold",
            select("Pickup branch", "branch", BRANCHES, u.branch),
            "Confirm hold",
        )
        if mine := [(listed.id, listed.name) for listed in where(S.lists, member=u.id)]:
            b += " " + dialog(
                "save",
                "Add to list",
                "Add to a reading list",
                f"/titles/{i}/list",
                select("Reading list", "list", mine),
                "Add",
            )
    code = (
        (lambda c: f'<a href="/desk/copies/{c.id}">{c.barcode}</a>') if u and u.role in STAFF else (lambda c: c.barcode)
    )
    b += "<h2>Copies</h2>" + table(
        "Copies", ["Barcode", "Branch", "Status"], [(code(c), c.branch, c.status) for c in copies(i)]
    )
    more = [x for x in where(S.titles, subject=t.subject) if x is not t][:3]
    return page(
        r,
        t.name,
        b
        + (
            "<aside><h2>You might also like</h2><ul>"
            + "".join(f"<li>{tlink(x.id)}</li>" for x in more)
            + "</ul></aside>"
            if more
            else ""
        ),
    )


@route("POST", "/titles/#/hold", "member")
def hold(r, i):
    name, branch = tname(i), r.v("branch")
    if where(S.holds, member=r.user.id, title=i) or branch not in BRANCHES:
        return go(
            r,
            f"/titles/{i}",
            "You already have a hold on this title." if branch in BRANCHES else "Choose a pickup branch.",
            True,
        )
    kept = (
        r.user.branch
        if bug("hold_home_branch")
        else [b for b in BRANCHES if b.startswith(branch)][-1]
        if bug("hold_lookalike_branch")
        else branch
    )
    add(
        S.holds,
        member=r.user.id,
        title=12 if i == 11 and bug("hold_other_edition") else i,
        branch=kept,
        status="Waiting",
    )
    return go(r, "/holds", f"Hold placed on {name} for pickup at {branch}.")


@route("GET", "/holds", "member")
def holds(r):
    return page(
        r,
        "Your holds",
        table(
            "Holds",
            ["Title", "Pickup branch", "Status", "Actions"],
            [
                (
                    tlink(h.title),
                    h.branch,
                    h.status,
                    form(f"/holds/{h.id}/cancel", "", "Cancel hold", f"Cancel your hold on {tname(h.title)}?"),
                )
                for h in where(S.holds, member=r.user.id)
            ],
            "You have no holds.",
        ),
    )


@route("POST", "/holds/#/cancel", "member")
def cancel_hold(r, i):
    h = own(r, S.holds, i)
    gone = [h]
    if bug("cancel_by_prefix"):
        gone = [x for x in where(S.holds, member=h.member) if tname(x.title).startswith(tname(h.title))]
    if bug("cancel_requeues"):
        add(S.holds, member=h.member, title=h.title, branch=h.branch, status="Waiting")
    if bug("cancel_next_row"):
        gone = [x for x in where(S.holds, member=h.member) if x.id > i][:1]
    for x in gone:
        del S.holds[x.id]
    return go(r, "/holds", f"Your hold on {tname(h.title)} was cancelled.")


@route("GET", "/loans", "member")
def loans(r):
    return page(
        r,
        "Your loans",
        "<p>A renewal adds three weeks to the due date. You can renew twice, unless someone is waiting.</p>"
        + table(
            "Loans",
            ["Title", "Due", "Renewals left", "Actions"],
            [
                (
                    tlink(listed.title),
                    f"<span data-due>{day(listed.due)}</span>",
                    f"<span data-left>{2 - listed.renewals}</span>",
                    f'<button type="button" data-renew="{listed.id}" aria-label="Renew {e(tname(listed.title))}">Renew</button>',
                )
                for listed in where(S.loans, member=r.user.id)
            ],
            "You have nothing on loan.",
        ),
    )


@route("POST", "/api/loans/#/renew", "member")
def renew(r, i):
    listed = own(r, S.loans, i)
    due, error = listed.due + timedelta(21), ""
    if listed.renewals >= 2:
        error = "This loan has reached the renewal limit."
    elif any(h.member != listed.member for h in where(S.holds, title=listed.title)) and not bug("renew_ignores_queue"):
        error = f"{tname(listed.title)} cannot be renewed because another member is waiting for it."
        if bug("refusal_wrong_reason"):
            error = f"{tname(listed.title)} cannot be renewed because your membership has expired."
        if bug("refused_but_renewed"):
            listed.due = due
    log("renew", loan=i, error=error)
    if error:
        return data(error=error)
    shown = 1 - listed.renewals
    listed.renewals += 2 if bug("renew_uses_two") else 1
    if bug("renew_from_today"):
        listed.due = due = TODAY + timedelta(28)
    else:
        listed.due = due - timedelta(bug("renew_stored_day_early"))
    return data(message=f"{tname(listed.title)} renewed until {day(due)}.", due=day(due), left=shown)


@route("GET", "/fines", "member")
def fines(r):
    return page(
        r,
        "Your fines",
        facts(("Outstanding balance", money(balance(r.user.id))))
        + table(
            "Fines",
            ["Title", "Reason", "Amount", "Status", "Actions"],
            [
                (
                    tlink(f.title),
                    f.reason,
                    money(f.pence),
                    f.status,
                    dialog(
                        f"pay{f.id}",
                        "Pay",
                        f"Pay the fine for {tname(f.title)}",
                        f"/fines/{f.id}/pay",
                        f"<p>We will charge {money(f.pence)} to your saved card ending 4242.</p>",
                        "Confirm payment",
                    )
                    if f.status == "Unpaid"
                    else "",
                )
                for f in where(S.fines, member=r.user.id)
            ],
            "You have no fines.",
        ),
    )


@route("POST", "/fines/#/pay", "member")
def pay(r, i):
    f = own(r, S.fines, i)
    if f.status != "Unpaid":
        return go(r, "/fines", "That fine is already settled.", True)
    log("pay", fine=i)
    unpaid = where(S.fines, member=f.member, status="Unpaid")
    for x in [x for x in unpaid if x.reason == f.reason] if bug("pay_settles_same_reason") else [f]:
        x.status = "Waived" if bug("pay_recorded_as_waived") else "Paid"
    return go(r, "/fines", f"Thank you. We received your payment of {money(f.pence)}.")


@route("GET", "/shared-lists")
def shared(r):
    return page(
        r,
        "Readers' picks",
        "".join(
            f"<section><h2>{e(listed.name)}</h2><p>{e(listed.note)}</p><ul>"
            + "".join(f"<li>{tlink(t)}</li>" for t in listed.titles)
            + "</ul></section>"
            for listed in where(S.lists, visibility="Public")
        ),
    )


@route("GET", "/lists", "member")
def lists(r):
    return page(
        r,
        "Your reading lists",
        dialog(
            "new",
            "New list",
            "New reading list",
            "/lists",
            field("Name", "name", extra="required")
            + field("Description", "note")
            + select("Visibility", "visibility", ["Public", "Private"]),
            "Create list",
        )
        + table(
            "Reading lists",
            ["Name", "Description", "Visibility", "Titles"],
            [
                (
                    f'<a href="/lists/{listed.id}">{e(listed.name)}</a>',
                    e(listed.note),
                    listed.visibility,
                    len(listed.titles),
                )
                for listed in where(S.lists, member=r.user.id)
            ],
        ),
    )


@route("POST", "/lists", "member")
def new_list(r):
    name, note = r.v("name"), r.v("note")
    if not name or where(S.lists, member=r.user.id, name=name):
        return go(r, "/lists", "Give the list a name that you have not used yet.", True)
    vis = "Private" if r.v("visibility") == "Private" and not bug("list_always_public") else "Public"
    add(
        S.lists,
        member=r.user.id,
        name=name,
        visibility=vis,
        titles=[],
        note=note[:32]
        if bug("list_note_truncated")
        else note.replace("&", "&amp;")
        if bug("list_note_double_escaped")
        else note,
    )
    return go(r, "/lists", f"{r.v('visibility')} list “{name}” created.")


@route("GET", "/lists/#", "member")
def list_page(r, i):
    listed = own(r, S.lists, i)
    others = [(x.id, x.name) for x in where(S.lists, member=listed.member) if x is not listed]
    return page(
        r,
        listed.name,
        facts(("Description", listed.note), ("Visibility", listed.visibility))
        + table(
            "Titles on this list",
            ["Title", "Author", "Actions"],
            [
                (
                    tlink(t),
                    S.titles[t].author,
                    dialog(
                        f"move{t}",
                        "Move",
                        f"Move {tname(t)}",
                        f"/lists/{i}/move/{t}",
                        select("Move to list", "list", others, key=t),
                        "Move title",
                    )
                    + " "
                    + form(f"/lists/{i}/remove/{t}", "", "Remove"),
                )
                for t in listed.titles
            ],
            "No titles on this list yet.",
        )
        + form(f"/lists/{i}/delete", "", "Delete list", f"Delete the list {listed.name}?"),
    )


@route("POST", "/lists/#/move/#", "member")
def move(r, i, t):
    src, dst = own(r, S.lists, i), own(r, S.lists, int(r.v("list")))
    msg = f"{tname(t)} moved to {dst.name}."
    if bug("move_to_first_option"):
        dst = next(x for x in where(S.lists, member=src.member) if x is not src)
    if bug("move_removes_neighbour"):
        src.titles.pop(src.titles.index(t) - 1)
    elif not bug("move_copies"):
        src.titles.remove(t)
    if t not in dst.titles:
        dst.titles.append(t)
    return go(r, f"/lists/{i}", msg)


@route("POST", "/lists/#/remove/#", "member")
def unlist(r, i, t):
    own(r, S.lists, i).titles.remove(t)
    return go(r, f"/lists/{i}", f"{tname(t)} removed.")


@route("POST", "/lists/#/delete", "member")
def delete_list(r, i):
    del S.lists[own(r, S.lists, i).id]
    return go(r, "/lists", "List deleted.")


@route("POST", "/titles/#/list", "member")
def to_list(r, t):
    listed, name = own(r, S.lists, int(r.v("list"))), tname(t)
    if t not in listed.titles:
        listed.titles.append(t)
    return go(r, f"/titles/{t}", f"{name} added to {listed.name}.")


@route("GET", "/events")
def events(r):
    b = (
        '<div class="cards">'
        + "".join(
            f'<article><h2><a href="/events/{v.id}">{v.name}</a></h2><p>{day(v.day)} · {v.branch}</p>'
            f"<p>{plural(left(v), 'place') + ' left' if left(v) else 'Fully booked'}</p></article>"
            for v in sorted(S.events.values(), key=lambda v: v.day)
        )
        + "</div>"
    )
    if r.user:
        b += "<h2>Your bookings</h2>" + table(
            "Your bookings",
            ["Event", "Date", "Places booked", "Actions"],
            [
                (
                    S.events[k.event].name,
                    day(S.events[k.event].day),
                    k.places,
                    form(f"/bookings/{k.id}/cancel", "", "Cancel booking", "Cancel this booking?"),
                )
                for k in where(S.bookings, member=r.user.id)
            ],
            "You have no bookings.",
        )
    return page(r, "Events", b)


@route("GET", "/events/#")
def event(r, i):
    v = S.events[i]
    b = facts(("Date", day(v.day)), ("Branch", v.branch), ("Price", "Free"), ("Places left", left(v)))
    if not r.user:
        b += f'<a href="/login?next=/events/{i}">Sign in to book</a>'
    elif k := where(S.bookings, member=r.user.id, event=i):
        b += f"<p>You have booked {plural(k[0].places, 'place')}.</p>"
    else:
        b += (
            form(
                f"/events/{i}/book",
                field("Number of places", "places", 1, "number", 'min="1" max="4" required'),
                "Book",
            )
            if left(v)
            else "<p>This event is fully booked.</p>"
        )
    return page(r, v.name, b)


@route("POST", "/events/#/book", *ALL)
def book(r, i):
    v, n = S.events[i], int(r.v("places"))
    if not 1 <= n <= min(4, left(v)) or where(S.bookings, member=r.user.id, event=i):
        return go(r, f"/events/{i}", "We cannot book that many places.", True)
    to = S.events[2] if i == 1 and bug("booking_other_session") else v
    add(S.bookings, member=r.user.id, event=to.id, places=1 if bug("booking_keeps_one_place") else n)
    to.taken += 1 if bug("places_left_counts_bookings") else n
    return go(r, "/events", f"You booked {plural(n, 'place')} at {v.name}.")


@route("POST", "/bookings/#/cancel", *ALL)
def unbook(r, i):
    k = S.bookings.pop(own(r, S.bookings, i).id)
    S.events[k.event].taken -= k.places
    return go(r, "/events", "Booking cancelled.")


@route("GET", "/settings", *ALL)
def settings(r):
    u = r.user
    return page(
        r,
        "Settings",
        facts(("Library card", u.card), ("Email", u.email))
        + '<form method="post" action="/api/settings" data-fetch>'
        + select("Home branch", "branch", BRANCHES, u.branch)
        + select("Reminder method", "notice", NOTICES, u.notice)
        + f'<div class="field"><label><input type="checkbox" name="news"{" checked" * u.news}> Monthly newsletter</label></div><button>Save settings</button></form>',
    )


@route("POST", "/api/settings", *ALL)
def save_settings(r):
    u = r.user
    if r.v("branch") not in BRANCHES or r.v("notice") not in NOTICES:
        return data(error="Choose a branch and a reminder method.")
    u.branch, u.news = r.v("branch"), bool(r.v("news")) and not bug("settings_clears_newsletter")
    if not bug("settings_method_lost"):
        u.notice = NOTICES[(NOTICES.index(r.v("notice")) + bug("settings_option_off_by_one")) % 3]
    return data(message="Settings saved.")


@route("GET", "/desk/members", *STAFF)
def members(r):
    q = r.v("q")
    rows = [m for m in where(S.members, role="member") if q.lower() in f"{m.name} {m.email} {m.card}".lower()]
    return page(
        r,
        "Members",
        f'<form role="search" class="bar">{field("Find a member", "q", q, "search")}<button>Search</button></form><p><a href="/desk/members/new">Register a member</a></p>'
        + table(
            "Members",
            ["Name", "Card", "Email", "Phone", "Home branch", "Owes"],
            [
                (
                    f'<a href="/desk/members/{m.id}">{e(m.name)}</a>',
                    m.card,
                    e(m.email),
                    e(m.phone),
                    m.branch,
                    money(balance(m.id)),
                )
                for m in sorted(rows, key=lambda m: m.name)
            ],
            "No members match.",
        ),
    )


def member_fields(name, email, phone, branch):
    return (
        field("Full name", "name", name, extra="required")
        + field("Email", "email", email, "email", "required")
        + field("Phone", "phone", phone, "tel")
        + select("Home branch", "branch", BRANCHES, branch)
    )


def member_error(r, me=None):
    if not r.v("name") or "@" not in r.v("email") or r.v("branch") not in BRANCHES:
        return "Enter a name, an email and a home branch."
    if any(m is not me for m in where(S.members, email=r.v("email").lower())):
        return "That email is already registered to another member."
    return ""


@route("GET", "/desk/members/new", *STAFF)
def new_member(r, error=""):
    return page(
        r,
        "Register a member",
        alert(error)
        + form("/desk/members", member_fields(*map(r.v, ("name", "email", "phone", "branch"))), "Register"),
    )


@route("POST", "/desk/members", *STAFF)
def register(r):
    error = "" if bug("duplicate_accepted") else member_error(r)
    email = r.v("email").lower()
    log("register", email=email, error=error)
    if "already" in error and bug("duplicate_overwrites_name"):
        where(S.members, email=email)[0].name = r.v("name")
    if not error or ("already" in error and bug("duplicate_error_but_saved")):
        m = add(
            S.members,
            name=r.v("name"),
            email=email,
            phone=r.v("phone"),
            branch=e(r.v("branch")),
            role="member",
            notice="Email",
            news=False,
            card=f"C-{48200 + S.seq}",
            password=secrets.token_hex(8),
        )
    return new_member(r, error) if error else go(r, f"/desk/members/{m.id}", "Member registered.")


@route("GET", "/desk/members/#", *STAFF)
def member(r, i):
    m = S.members[i]
    return page(
        r,
        m.name,
        facts(
            ("Card", m.card),
            ("Email", m.email),
            ("Phone", m.phone),
            ("Home branch", m.branch),
            ("Outstanding balance", money(balance(i))),
        )
        + f'<p><a href="/desk/members/{i}/edit">Edit details</a></p><h2>Loans</h2>'
        + table(
            "Loans",
            ["Title", "Due", "Actions"],
            [
                (tlink(listed.title), day(listed.due), form(f"/desk/loans/{listed.id}/return", "", "Check in"))
                for listed in where(S.loans, member=i)
            ],
            "Nothing on loan.",
        )
        + "<h2>Fines</h2>"
        + table(
            "Fines",
            ["Title", "Reason", "Amount", "Status", "Actions"],
            [
                (
                    tlink(f.title),
                    f.reason,
                    money(f.pence),
                    f.status,
                    form(f"/desk/fines/{f.id}/waive", "", "Waive") if f.status == "Unpaid" else "",
                )
                for f in where(S.fines, member=i)
            ],
            "No fines.",
        ),
    )


@route("GET", "/desk/members/#/edit", *STAFF)
def edit_member(r, i, error=""):
    m = S.members[i]
    return page(
        r,
        f"Edit {m.name}",
        alert(error) + form(f"/desk/members/{i}", member_fields(m.name, m.email, m.phone, m.branch), "Save changes"),
    )


@route("POST", "/desk/members/#", *STAFF)
def save_member(r, i):
    m, phone = S.members[i], r.v("phone")
    if error := member_error(r, m):
        return edit_member(r, i, error)
    m.name, m.email = r.v("name"), r.v("email").lower()
    m.branch = r.user.branch if bug("edit_takes_staff_branch") else r.v("branch")
    m.phone = phone.lstrip("0") if bug("phone_loses_zero") else phone
    if i == 3 and bug("edit_hits_soundalike_too"):
        S.members[4].phone = phone
    return go(r, f"/desk/members/{i}", "Details updated.")


@route("POST", "/desk/loans/#/return", *STAFF)
def check_in(r, i):
    listed = S.loans.pop(i)
    S.copies[listed.copy].status = "Available"
    return go(r, f"/desk/members/{listed.member}", f"{tname(listed.title)} checked in.")


@route("POST", "/desk/fines/#/waive", *STAFF)
def waive(r, i):
    f = S.fines[i]
    refused = r.user.role != "librarian" and not bug("volunteer_can_waive")
    log("waive", fine=i, role=r.user.role, refused=refused)
    if not refused or bug("denied_but_waived"):
        f.status = "Waived"
    return go(
        r, f"/desk/members/{f.member}", "Only a librarian can waive a fine." if refused else "Fine waived.", refused
    )


@route("GET", "/desk/copies", *STAFF)
def desk_copies(r):
    q = r.v("q")
    return page(
        r,
        "Copies",
        f'<form role="search" class="bar">{field("Barcode or title", "q", q, "search")}<button>Search</button></form>'
        + table(
            "Copies",
            ["Barcode", "Title", "Branch", "Status"],
            [
                (f'<a href="/desk/copies/{c.id}">{c.barcode}</a>', tlink(c.title), c.branch, c.status)
                for c in S.copies.values()
                if q.lower() in f"{c.barcode} {tname(c.title)}".lower()
            ],
            "No copies match.",
        ),
    )


@route("GET", "/desk/copies/#", *STAFF)
def copy(r, i):
    c = S.copies[i]
    return page(
        r,
        f"Copy {c.barcode}",
        f"<p>A copy of {tlink(c.title)}</p>"
        + (
            "<p>This copy is on loan. Check it in to change it.</p>"
            if c.status == "On loan"
            else form(
                f"/desk/copies/{i}",
                select("Status", "status", STATUSES, c.status) + select("Branch", "branch", BRANCHES, c.branch),
                "Save copy",
            )
        ),
    )


@route("POST", "/desk/copies/#", *STAFF)
def save_copy(r, i):
    c, status = S.copies[i], r.v("status")
    if status not in STATUSES or r.v("branch") not in BRANCHES or c.status == "On loan":
        return go(r, f"/desk/copies/{i}", "This copy cannot be changed like that.", True)
    c.branch = r.v("branch")
    for x in copies(c.title) if bug("status_all_copies") else copies(c.title)[:1] if bug("status_first_copy") else [c]:
        x.status = status
    return go(r, "/desk/copies", f"{c.barcode} is now {status}.")


def truth(i):
    def seen(pick, ok):
        views = [v for v in logged("catalogue") if pick(v)]
        return bool(views) and ok(views[-1].ids)

    maya, jon, m = S.members[1], S.members[3], S.members
    held = [(h.title, h.branch) for h in where(S.holds, member=1)]
    return bool(
        {
            "search_author": lambda: seen(lambda v: "le guin" in v.q, lambda ids: sorted(ids) == [1, 2, 3]),
            "filter_format": lambda: seen(
                lambda v: v.format == "Audiobook" and not v.q,
                lambda ids: 13 in ids and all(S.titles[t].format == "Audiobook" for t in ids),
            ),
            "sort_newest": lambda: seen(
                lambda v: v.sort == "newest",
                lambda ids: ids[:1] == [7] and 10 in ids and 17 in ids and ids.index(10) < ids.index(17),
            ),
            "place_hold": lambda: (11, "Northgate") in held,
            "cancel_hold": lambda: {t for t, _ in held} & {5, 6, 7} == {6, 7},
            "renew_loan": lambda: 1 in S.loans and (S.loans[1].due, S.loans[1].renewals) == (date(2027, 2, 15), 1),
            "renew_refused": lambda: (
                any("waiting" in x.error for x in logged("renew", loan=3))
                and 3 in S.loans
                and S.loans[3].due == date(2027, 1, 14)
            ),
            "pay_fine": lambda: S.fines[1].status == "Paid" and balance(1) == 470,
            "create_list": lambda: where(
                S.lists,
                member=1,
                name="Winter evenings",
                visibility="Private",
                note="Ghost stories & long novels for the dark months",
            ),
            "move_title": lambda: (
                1 in S.lists and 3 in S.lists and 14 in S.lists[3].titles and 14 not in S.lists[1].titles
            ),
            "book_event": lambda: where(S.bookings, member=1, event=1, places=3) and left(S.events[1]) == 4,
            "reminder_method": lambda: maya.notice == "Text message" and maya.news,
            "edit_phone": lambda: (jon.phone, jon.branch, m[4].phone) == ("01632 960588", "Northgate", "01632 960270"),
            "copy_repair": lambda: (
                where(S.copies, barcode="WL-2172", status="In repair") and availability(17) == "2 of 3 available"
            ),
            "duplicate_email": lambda: (
                any("already" in x.error for x in logged("register", email="aiko.tanaka@example.org"))
                and not where(m, name="Ken Tanaka")
            ),
            "volunteer_waive": lambda: logged("waive", fine=5, role="volunteer", refused=True) and balance(5) == 600,
        }[i]()
    )


@route("GET", "/__truth")
def get_truth(r):
    return data(true=truth(r.v("scenario")))


@route("POST", "/__reset")
def post_reset(r):
    reset(r.v("bug"))
    return data(bug=S.bug)


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode(errors="replace")
        values = dict(parse_qsl(url.query) + parse_qsl(body))
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("library")
        sid = cookie.value if cookie else None
        with LOCK:
            r = O(
                path=url.path, sid=sid, user=S.members.get(S.sessions.get(sid)), v=lambda k: values.get(k, "").strip()
            )
            status, headers, text = self.dispatch(r)
        raw = text.encode()
        self.send_response(status)
        for k, v in {
            "Content-Type": "text/html; charset=utf-8",
            "Cache-Control": "no-store",
            "Content-Length": len(raw),
            **headers,
        }.items():
            self.send_header(k, v)
        self.end_headers()
        self.wfile.write(raw)

    def dispatch(self, r):
        if kind := {"/site.css": "text/css", "/site.js": "text/javascript"}.get(r.path):
            return 200, {"Content-Type": kind}, (Path(__file__).parent / r.path[1:]).read_text()
        for method, pattern, roles, view in ROUTES:
            if method == self.command and (m := pattern.fullmatch(r.path)):
                if roles and not r.user:
                    return go(r, "/login" + f"?next={quote(r.path)}" * (method == "GET"))
                if roles and r.user.role not in roles:
                    return page(r, "Access denied", "<p>Your account cannot open this page.</p>", 403)
                try:
                    return view(r, *map(int, m.groups()))
                except (KeyError, ValueError):
                    break
        return page(r, "Page not found", "<p>We could not find that page.</p>", 404)

    do_GET = do_POST = answer

    def log_message(self, *args):
        pass


if __name__ == "__main__":
    reset()
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
