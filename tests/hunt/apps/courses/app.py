"""Larchfield Learning: a small course platform. Usage: python app.py PORT"""

import json
import re
import secrets
import sys
import threading
from datetime import date, datetime, timedelta
from html import escape as e
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace as O
from urllib.parse import parse_qsl, urlsplit

LOCK = threading.Lock()
ROLES = ["Student", "Teaching assistant", "Instructor", "Administrator"]
PASSWORD, NEW_PASSWORD = "Larch-field-2030", "Quiet-harbour-77"
S = O()


def reset(name=""):
    S.bug, S.sessions, S.log, S.next = name, {}, [], 100
    S.users = {
        i: O(
            id=i, name=n, email=n.lower().replace(" ", ".") + "@larchfield.example", role=ROLES[r], passwords=[PASSWORD]
        )
        for i, (n, r) in enumerate(
            [
                ("Helen Marsh", 3),
                ("Daniel Okafor", 2),
                ("Ruth Lindqvist", 2),
                ("Maya Patel", 0),
                ("Maya Patil", 0),
                ("Tom Reid", 0),
                ("Tom Reidy", 0),
                ("Nina Berg", 0),
                ("Omar Haddad", 0),
                ("Sara Lund", 0),
                ("Sarah Lund", 0),
                ("Jonas Weber", 0),
                ("Daniela Okafor", 1),
                ("Peter Quill", 2),
                ("Aiko Tanaka", 0),
            ],
            1,
        )
    }
    S.courses = {
        i: O(
            id=i,
            code=c,
            title=t,
            teacher=u,
            capacity=cap,
            status=st,
            starts=d,
            room=room,
            enrolled=en,
            waiting=w,
            cached=cap - len(en),
        )
        for i, (c, t, u, cap, st, d, room, en, w) in enumerate(
            [
                ("STA101", "Statistics I", 2, 8, "Open", date(2030, 1, 7), "B12", [4, 5, 6, 7], []),
                ("STA201", "Statistics II", 2, 6, "Open", date(2030, 2, 4), "B12", [10, 12], []),
                ("ART110", "Ceramics", 3, 4, "Open", date(2030, 1, 9), "Studio 2", [6, 7, 10, 15], [8, 9]),
                ("WEB120", "Web Design", 14, 10, "Open", date(2030, 2, 1), "Lab 4", [4, 8, 9, 11, 12], []),
                ("WEB121", "Web Design (Evening)", 14, 12, "Open", date(2030, 2, 5), "Lab 4", [5, 15, 7], []),
                ("ENG100", "Academic Writing", 3, 15, "Open", date(2030, 1, 8), "A3", [9, 11], []),
                ("ENG099", "Academic Writing 2029", 3, 15, "Archived", date(2029, 1, 8), "A3", [6], []),
                ("STA202", "Statistics II Lab", 2, 9, "Open", date(2030, 2, 6), "Lab 1", [10], []),
            ],
            1,
        )
    }
    S.work = {
        i: O(id=i, course=c, title=t, due=d, points=p)
        for i, (c, t, d, p) in enumerate(
            [
                (1, "Problem set 1", date(2030, 2, 11), 20),
                (1, "Problem set 2", date(2030, 3, 4), 20),
                (1, "Problem set 2 (resit)", date(2030, 6, 2), 20),
                (4, "Portfolio site", date(2030, 5, 3), 100),
                (5, "Portfolio site plan", date(2030, 4, 9), 30),
                (3, "Glaze journal", date(2030, 1, 28), 40),
                (6, "Essay draft", date(2030, 3, 18), 25),
                (6, "Essay draft 2", date(2030, 4, 15), 25),
                (6, "Final essay", date(2031, 1, 10), 100),
            ],
            1,
        )
    }
    S.grades = {
        (1, 4): 82,
        (1, 5): 64,
        (1, 6): 70,
        (4, 4): 75,
        (4, 8): 91,
        (4, 9): 68,
        (3, 6): 58,
        (3, 7): 80,
        (2, 10): 77,
    }
    S.old_grades = dict(S.grades)
    S.news = {
        i: O(id=i, title=t, body=b, course=c, status=st, author=a, day=d)
        for i, (t, b, c, st, a, d) in enumerate(
            [
                (
                    "Library opening hours",
                    "The library is open until 21:00 on weekdays.",
                    0,
                    "Published",
                    1,
                    date(2026, 11, 2),
                ),
                (
                    "Room change last term",
                    "Lectures moved to room B14 for two weeks.",
                    1,
                    "Published",
                    2,
                    date(2026, 10, 6),
                ),
                ("Kiln maintenance", "No firing in the first week of term.", 3, "Published", 3, date(2026, 12, 1)),
                ("Exam timetable", "Dates to be confirmed by the registry.", 0, "Draft", 1, date(2026, 12, 9)),
            ],
            1,
        )
    }


def bug(*names):
    return S.bug in names


def dmy(d):
    return d.strftime("%d/%m/%Y")


def staff(u):
    return u.role != "Student"


def admin(u):
    return u.role == "Administrator"


def log(kind, *rest):
    S.log.append((kind, *rest))


def did(*entry):
    return entry in S.log


def seats(c):
    if bug("enrol_seats_stale", "capacity_seats_stale"):
        return c.cached
    return max(0, c.capacity - len(c.enrolled))


def average(c):
    source = S.old_grades if bug("grade_average_stale") else S.grades
    marks = [source[c.id, u] for u in c.enrolled if (c.id, u) in source]
    if not marks:
        return "–"
    n = len(c.enrolled) if bug("grade_average_counts_ungraded") else len(marks)
    return f"{sum(marks) / n:.1f}"


def work_count(c):
    rows = S.work.values()
    return sum(w.course == c.id for w in rows) + (
        sum(x[0] == "deleted" and x[2] == c.id for x in S.log) if bug("delete_count_stale") else 0
    )


def news_for(u):
    return [
        n
        for n in reversed(S.news.values())
        if staff(u) or (n.status == "Published" and (not n.course or u.id in S.courses[n.course].enrolled))
    ]


def catalogue(u):
    return [
        c
        for c in S.courses.values()
        if staff(u) or c.status == "Open" or (bug("archive_still_in_catalogue") and c.id != 7)
    ]


# ---------------------------------------------------------------- markup
CSS = """body{font:16px/1.5 system-ui,sans-serif;margin:0;color:#1d2733;background:#f4f6f8}header{background:#1f4d3f;color:#fff;padding:.7rem 2rem;display:flex;gap:1.5rem;align-items:center}
header a{color:#fff;margin-right:1rem}header nav{flex:1}main{max-width:62rem;margin:1.5rem auto;padding:0 1rem}a{color:#14558f}.cards{display:grid;grid-template-columns:repeat(3,1fr);gap:1rem}
.card{background:#fff;border:1px solid #d5dbe1;border-radius:8px;padding:1rem;margin-bottom:1rem}.card h2{margin:0 0 .4rem;font-size:1.1rem}dl{display:grid;grid-template-columns:max-content 1fr;gap:.2rem 1.2rem}dt{color:#566}dd{margin:0}
table{border-collapse:collapse;width:100%;background:#fff;margin:1rem 0}th,td{text-align:left;padding:.5rem;border-bottom:1px solid #d5dbe1}.tabs{border-bottom:2px solid #d5dbe1;margin:1rem 0}.tabs a{display:inline-block;padding:.5rem 1rem}.tabs [aria-current]{border-bottom:3px solid #1f4d3f;font-weight:600}
.field{margin:.8rem 0}.field label{display:block;font-weight:600}small{display:block;color:#566}input,select,textarea,button{font:inherit;padding:.35rem .6rem}.inline{display:inline}.filters{display:flex;gap:1rem;align-items:center}
.alert{padding:.7rem 1rem;border-radius:6px;background:#dff3e4}.alert-danger{background:#fbe3e1}.badge{background:#e3e9ef;border-radius:1rem;padding:.1rem .6rem;font-size:.85rem}footer{text-align:center;color:#566;padding:2rem}"""


def a(href, text):
    return f'<a href="{href}">{e(text)}</a>'


def dl(*pairs):
    return "<dl>" + "".join(f"<dt>{k}</dt><dd>{v}</dd>" for k, v in pairs) + "</dl>"


def badge(t):
    return f'<span class="badge">{e(t)}</span>'


def table(head, rows, empty="Nothing here yet."):
    if not rows:
        return f"<p>{empty}</p>"
    return (
        "<table><thead><tr>"
        + "".join(f'<th scope="col">{h}</th>' for h in head)
        + "</tr></thead><tbody>"
        + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in r) + "</tr>" for r in rows)
        + "</tbody></table>"
    )


def button(action, text, confirm=""):
    ask = f' onsubmit="return confirm({e(json.dumps(confirm))})"' if confirm else ""
    return f'<form class="inline" method="post" action="{action}"{ask}><button>{text}</button></form>'


def options(items, value):
    return "".join(
        f'<option value="{e(str(k))}"{" selected" * (str(k) == str(value))}>{e(t)}</option>' for k, t in items
    )


def field(name, label, value="", kind="text", hint="", items=None):
    at = f'id="{name}" name="{name}"' + (f' aria-describedby="{name}-hint"' if hint else "")
    if items is not None:
        control = f"<select {at}>{options(items, value)}</select>"
    elif kind == "textarea":
        control = f'<textarea {at} rows="4" cols="60">{e(str(value))}</textarea>'
    else:
        control = f'<input {at} type="{kind}" value="{e(str(value))}">'
    return (
        f'<div class="field"><label for="{name}">{label}</label>{control}'
        + (f'<small id="{name}-hint">{hint}</small>' if hint else "")
        + "</div>"
    )


def form(fields, submit, error="", back=""):
    return (
        (f'<p class="alert alert-danger" role="alert">{e(error)}</p>' if error else "")
        + f'<form class="card" method="post">{"".join(fields)}<button>{submit}</button> {a(back, "Cancel") if back else ""}</form>'
    )


def page(r, title, body, status=200):
    nav = flash = ""
    if r.user:
        links = [("/", "Dashboard"), ("/courses", "Courses")] + (
            [] if staff(r.user) else [("/my-courses", "My courses")]
        )
        links += [("/assignments", "Assignments"), ("/announcements", "Announcements")] + [
            ("/people", "People")
        ] * admin(r.user)
        nav = (
            f'<nav aria-label="Main">{"".join(a(*x) for x in links)}</nav><span>Signed in as {e(r.user.name)}</span>'
            + a("/account", "Account")
            + button("/logout", "Sign out")
        )
        if r.session.flash:
            flash, r.session.flash = f'<p class="alert" role="status">{e(r.session.flash)}</p>', ""
    return (
        status,
        {},
        (
            f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
            f"<title>{e(title)} · Larchfield Learning</title><style>{CSS}</style></head><body><header><strong>Larchfield Learning</strong>{nav}</header>"
            f"<main>{flash}<h1>{e(title)}</h1>{body}</main><footer>Larchfield College · Dates are shown as day/month/year</footer></body></html>"
        ),
    )


def go(r, where, message=""):
    if message:
        r.session.flash = message
    return 303, {"Location": where}, ""


def denied(r):
    return page(
        r,
        "Access denied",
        '<p class="alert alert-danger" role="alert">You do not have permission to view this page.</p>',
        403,
    )


def number(text):
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text.strip()) else None


ROUTES = []


def route(pattern, need=None, post_only=False):
    def add(f):
        ROUTES.append((re.compile(pattern.replace("#", r"(\d+)")), need, post_only, f))
        return f

    return add


# ---------------------------------------------------------------- account
@route("/login")
def login(r):
    error = ""
    if r.post:
        u = next((u for u in S.users.values() if u.email == r.f("email").strip().lower()), None)
        ok = bool(u and r.f("password") in u.passwords)
        log("login", u and u.id, r.f("password"), ok)
        if ok:
            token = secrets.token_hex(16)
            S.sessions[token] = O(user=u.id, flash="")
            return 303, {"Location": "/", "Set-Cookie": f"sid={token}; Path=/; HttpOnly; SameSite=Lax"}, ""
        error = "Incorrect email or password."
    return page(
        r,
        "Sign in",
        form(
            [field("email", "Email", r.f("email"), "email"), field("password", "Password", kind="password")],
            "Sign in",
            error,
        ),
    )


@route("/logout", post_only=True)
def logout(r):
    S.sessions.pop(r.token, None)
    return go(r, "/login")


@route("/account")
def account(r):
    return page(
        r,
        "Account",
        '<section class="card">'
        + dl(("Name", e(r.user.name)), ("Email", e(r.user.email)), ("Role", r.user.role))
        + a("/account/password", "Change password")
        + "</section>",
    )


@route("/account/password")
def password(r):
    error, new = "", r.f("new")
    if r.post:
        if r.f("current") not in r.user.passwords:
            error = "Your current password is incorrect."
        elif len(new) < 10:
            error = "The new password must have at least 10 characters."
        elif new != r.f("confirm"):
            error = "The new passwords do not match."
        else:
            log("password", r.user.id, new)
            if bug("password_old_still_works"):
                r.user.passwords.append(new)
            elif not bug("password_not_saved"):
                r.user.passwords = [new]
            return go(r, "/account", "Your password has been changed.")
    return page(
        r,
        "Change password",
        form(
            [
                field("current", "Current password", kind="password"),
                field("new", "New password", kind="password", hint="At least 10 characters."),
                field("confirm", "Confirm new password", kind="password"),
            ],
            "Change password",
            error,
            "/account",
        ),
    )


@route("/")
def home(r):
    if staff(r.user):
        live = [c for c in S.courses.values() if c.status == "Open"]
        facts = dl(
            ("Open courses", len(live)),
            ("Enrolments", sum(len(c.enrolled) for c in live)),
            ("On waiting lists", sum(len(c.waiting) for c in live)),
        )
    else:
        facts = dl(
            ("Courses taken", sum(r.user.id in c.enrolled for c in S.courses.values())),
            ("Waiting lists joined", sum(r.user.id in c.waiting for c in S.courses.values())),
        )
    news = "".join(
        f"<li>{a(f'/announcements/{n.id}', n.title)}</li>"
        for n in [n for n in news_for(r.user) if n.status == "Published"][:3]
    )
    return page(
        r,
        "Dashboard",
        f'<section class="card"><h2>At a glance</h2>{facts}</section><section class="card"><h2>Latest announcements</h2><ul>{news}</ul></section>',
    )


# ---------------------------------------------------------------- courses
@route("/courses")
def courses(r):
    q = r.f("q").strip()
    rows = sorted((c for c in catalogue(r.user) if q.lower() in f"{c.title} {c.code}".lower()), key=lambda c: c.title)
    cards = "".join(
        f'<article class="card"><h2>{a(f"/courses/{c.id}", c.title)}</h2>'
        + dl(
            ("Code", c.code),
            ("Instructor", e(S.users[c.teacher].name)),
            ("Starts", dmy(c.starts)),
            ("Seats left", seats(c)),
            ("Status", badge(c.status)),
        )
        + "</article>"
        for c in rows
    )
    return page(
        r,
        "Courses",
        f'<form class="filters" role="search"><label for="q">Search courses</label><input id="q" name="q" type="search" value="{e(q)}"><button>Search</button></form>'
        f'<p>{len(rows)} course{"s" * (len(rows) != 1)}</p><div class="cards">{cards}</div>',
    )


def course_page(r, c, tab, body):
    tabs = [("", "Overview"), ("/assignments", "Assignments")] + [("/roster", "Roster"), ("/grades", "Grades")] * staff(
        r.user
    )
    links = "".join(
        f'<a href="/courses/{c.id}{p}"' + ' aria-current="page"' * (t == tab) + f">{t}</a>" for p, t in tabs
    )
    return page(r, c.title, f'<nav class="tabs" aria-label="Course">{links}</nav>{body}')


@route("/courses/#")
def course(r, i):
    c, u = S.courses[i], r.user
    facts = [
        ("Code", c.code),
        ("Status", badge(c.status)),
        ("Instructor", e(S.users[c.teacher].name)),
        ("Starts", dmy(c.starts)),
        ("Room", e(c.room)),
        ("Capacity", c.capacity),
        ("Enrolled students", len(c.enrolled)),
        ("Seats left", seats(c)),
        ("Waiting list", len(c.waiting)),
        ("Assignments", work_count(c)),
    ]
    actions = ""
    if admin(u):
        actions = (
            a(f"/courses/{i}/edit", "Edit course")
            + " "
            + button(f"/courses/{i}/archive", "Archive course" if c.status == "Open" else "Reopen course")
        )
    elif not staff(u):
        if u.id in c.enrolled:
            facts.append(("Your enrolment", "Enrolled"))
        elif u.id in c.waiting:
            facts += [("Your enrolment", "Waiting"), ("Your position", c.waiting.index(u.id) + 1)]
        elif c.status == "Open":
            actions = button(f"/courses/{i}/enrol", "Enrol" if seats(c) else "Join waiting list")
    return course_page(r, c, "Overview", f'<section class="card">{dl(*facts)}{actions}</section>')


@route("/courses/#/enrol", lambda u: not staff(u), True)
def enrol(r, i):
    c, u = S.courses[i], r.user.id
    if u in c.enrolled + c.waiting or c.status != "Open":
        return go(r, f"/courses/{i}")
    log("enrol", u, i)
    if len(c.enrolled) < c.capacity:
        if bug("enrol_lands_on_waiting_list"):
            c.waiting.append(u)
        else:
            (S.courses[8] if bug("enrol_wrong_course") and i == 2 else c).enrolled.append(u)
        return go(r, f"/courses/{i}", f"You are enrolled in {c.title}.")
    if bug("waitlist_overbooks"):
        c.enrolled.append(u)
    else:
        c.waiting.insert(0 if bug("waitlist_jumps_queue") else len(c.waiting), u)
    return go(r, f"/courses/{i}", f"You have joined the waiting list for {c.title}.")


@route("/my-courses")
def mine(r):
    u = r.user.id
    return page(
        r,
        "My courses",
        table(
            ["Course", "Starts", "Status", "Position", "Grade"],
            [
                [
                    a(f"/courses/{c.id}", c.title),
                    dmy(c.starts),
                    badge("Enrolled" if u in c.enrolled else "Waiting"),
                    c.waiting.index(u) + 1 if u in c.waiting else "–",
                    S.grades.get((c.id, u), "–"),
                ]
                for c in S.courses.values()
                if u in c.enrolled + c.waiting
            ],
        ),
    )


def promote(c):
    while c.waiting and len(c.enrolled) < c.capacity and not bug("promote_nobody"):
        c.enrolled.append(c.waiting.pop(-1 if bug("promote_last_in_line") else 0))


@route("/courses/#/edit", admin)
def edit_course(r, i):
    c, error = S.courses[i], ""
    if r.post:
        cap = number(r.f("capacity"))
        log("capacity", i, cap)
        if not r.f("title").strip():
            error = "Title is required."
        elif not cap:
            error = "Capacity must be a whole number above zero."
        elif cap < len(c.enrolled) and not bug("shrink_clamped_silently"):
            error = f"Capacity cannot be lower than the number of enrolled students ({len(c.enrolled)})."
            log("refused", i, cap)
            if bug("shrink_saved_despite_error"):
                c.capacity = cap
        else:
            c.title, c.room = r.f("title").strip(), r.f("room").strip()
            c.capacity = c.capacity + cap if bug("capacity_added_not_set") else max(cap, len(c.enrolled))
            c.teacher = 2 if bug("capacity_resets_instructor") else S.users[int(r.f("teacher"))].id
            promote(c)
            return go(r, f"/courses/{i}", "Course updated.")
    teachers = [(u.id, u.name) for u in S.users.values() if u.role == "Instructor" or u.id == c.teacher]
    return page(
        r,
        f"Edit {c.title}",
        form(
            [
                field("title", "Title", r.f("title", c.title)),
                field("teacher", "Instructor", r.f("teacher", c.teacher), items=teachers),
                field("room", "Room", r.f("room", c.room)),
                field("capacity", "Capacity", r.f("capacity", c.capacity), "number"),
            ],
            "Save changes",
            error,
            f"/courses/{i}",
        ),
    )


@route("/courses/#/archive", admin, True)
def archive(r, i):
    c = S.courses[i]
    log("archive", i)
    if bug("archive_matches_prefix"):
        for other in S.courses.values():
            if other is not c and other.title.startswith(c.title):
                other.status = "Archived"
    c.status = "Archived" if c.status == "Open" else "Open"
    return go(r, f"/courses/{i}", f"{c.title} has been {'archived' if c.status == 'Archived' else 'reopened'}.")


@route("/courses/#/roster", staff)
def roster(r, i):
    c = S.courses[i]
    rows = [
        [
            e(S.users[u].name),
            e(S.users[u].email),
            badge("Enrolled" if u in c.enrolled else "Waiting"),
            c.waiting.index(u) + 1 if u in c.waiting else "–",
            button(f"/courses/{i}/roster/{u}/remove", "Remove", f"Remove {S.users[u].name} from {c.title}?"),
        ]
        for u in c.enrolled + c.waiting
    ]
    return course_page(
        r,
        c,
        "Roster",
        f"<h2>Roster</h2><p>{len(c.enrolled)} of {c.capacity} seats taken</p>"
        + table(["Student", "Email", "Status", "Position", "Actions"], rows),
    )


@route("/courses/#/roster/#/remove", staff, True)
def remove(r, i, u):
    c, name = S.courses[i], S.users[u].name
    log("remove", i, u)
    c.enrolled, c.waiting = [x for x in c.enrolled if x != u], [x for x in c.waiting if x != u]
    promote(c)
    if bug("promote_whole_list"):
        c.enrolled, c.waiting = c.enrolled + c.waiting, []
    return go(r, f"/courses/{i}/roster", f"{name} was removed from {c.title}.")


@route("/courses/#/grades")
def grades(r, i):
    c = S.courses[i]
    log("gradebook", r.user.id, i)
    rows = [
        [e(S.users[u].name), S.grades.get((i, u), "Not graded"), a(f"/courses/{i}/grades/{u}", "Edit grade")]
        for u in c.enrolled
    ]
    body = (
        f'<h2>Grades</h2><section class="card">{dl(("Class average", average(c)), ("Pass mark", 50))}</section>'
        + table(["Student", "Grade", "Actions"], rows)
    )
    if not staff(r.user):
        if bug("gradebook_denied_but_rendered"):
            return page(
                r,
                "Access denied",
                '<p class="alert alert-danger" role="alert">You do not have permission to view this page.</p>' + body,
                403,
            )
        if not (bug("gradebook_open_to_enrolled") and r.user.id in c.enrolled):
            return denied(r)
        log("leak")
    return course_page(r, c, "Grades", body)


@route("/courses/#/grades/#", staff)
def grade(r, i, u):
    c, who, error = S.courses[i], S.users[u], ""
    if r.post:
        n = number(r.f("grade"))
        if n is None or n > 100:
            error = "Grade must be a whole number from 0 to 100."
        else:
            log("grade", i, u, n)
            S.grades[i, 4 if bug("grade_goes_to_namesake") and u == 5 else u] = n
            return go(r, f"/courses/{i}/grades", f"Grade for {who.name} set to {n}.")
    return page(
        r,
        f"Grade for {who.name} in {c.title}",
        form(
            [field("grade", "Grade", r.f("grade", S.grades.get((i, u), "")), "number", "Out of 100.")],
            "Save grade",
            error,
            f"/courses/{i}/grades",
        ),
    )


# ---------------------------------------------------------------- assignments
def work_rows(rows):
    return [[a(f"/assignments/{w.id}", w.title), e(S.courses[w.course].title), dmy(w.due), w.points] for w in rows]


@route("/courses/#/assignments")
def course_work(r, i):
    return course_page(
        r,
        S.courses[i],
        "Assignments",
        "<h2>Assignments</h2>"
        + a(f"/assignments/new?course={i}", "New assignment") * staff(r.user)
        + table(["Title", "Course", "Due date", "Points"], work_rows(w for w in S.work.values() if w.course == i)),
    )


@route("/assignments")
def assignments(r):
    rows = sorted(
        (w for w in S.work.values() if staff(r.user) or r.user.id in S.courses[w.course].enrolled),
        key=lambda w: w.title,
    )
    sort = r.f("sort", "title")
    if sort == "due":
        rows.sort(
            key=lambda w: (
                dmy(w.due)
                if bug("sort_dates_as_text")
                else (w.due.month, w.due.day)
                if bug("sort_ignores_year")
                else w.due
            ),
            reverse=bug("sort_backwards"),
        )
    elif sort == "points":
        rows.sort(key=lambda w: -w.points)
    log("worklist", sort, tuple(w.id for w in rows))
    return page(
        r,
        "Assignments",
        f"<p>{a('/assignments/new', 'New assignment')}</p>" * staff(r.user)
        + f'<form class="filters"><label for="sort">Sort by</label><select id="sort" name="sort">{options([("title", "Title"), ("due", "Due date"), ("points", "Points")], sort)}</select><button>Apply</button></form>'
        + table(["Title", "Course", "Due date", "Points"], work_rows(rows)),
    )


@route("/assignments/#")
def assignment(r, i):
    w = S.work[i]
    actions = (
        a(f"/assignments/{i}/edit", "Edit assignment")
        + " "
        + button(f"/assignments/{i}/delete", "Delete assignment", f"Delete {w.title}?")
    )
    return page(
        r,
        w.title,
        '<section class="card">'
        + dl(
            ("Course", a(f"/courses/{w.course}", S.courses[w.course].title)),
            ("Due date", dmy(w.due)),
            ("Points", w.points),
        )
        + actions * staff(r.user)
        + "</section>",
    )


@route("/assignments/new", staff)
@route("/assignments/#/edit", staff)
def edit_work(r, i=None):
    w, error = S.work[i] if i else None, ""
    if r.post:
        try:
            due = datetime.strptime(r.f("due").strip(), "%d/%m/%Y").date()
        except ValueError:
            due = None
        title, c, points = r.f("title").strip(), number(r.f("course")), number(r.f("points"))
        error = (
            "Title is required."
            if not title
            else "Choose a course."
            if c not in S.courses
            else "Enter the due date as dd/mm/yyyy."
            if not due
            else "Points must be a whole number."
            if points is None
            else ""
        )
        if not error:
            log("work", i, title, due)
            if bug("create_day_month_swapped", "extend_day_month_swapped") and due.day <= 12:
                due = date(due.year, due.day, due.month)
            if bug("create_due_day_early"):
                due -= timedelta(1)
            if bug("create_in_sibling_course") and c == 1:
                c = 2
            if bug("extend_resets_points"):
                points = 10
            if bug("extend_keeps_year") and w:
                due = due.replace(year=w.due.year)
            if not i:
                S.next = i = S.next + 1
            S.work[i] = O(id=i, course=c, title=title, due=due, points=points)
            return go(r, "/assignments", f"Assignment “{title}” saved, due {r.f('due').strip()}.")
    return page(
        r,
        f"Edit {w.title}" if w else "New assignment",
        form(
            [
                field("title", "Title", r.f("title", w.title if w else "")),
                field(
                    "course",
                    "Course",
                    r.f("course", w.course if w else ""),
                    items=[("", "Choose a course")] + [(c.id, c.title) for c in S.courses.values()],
                ),
                field("due", "Due date", r.f("due", dmy(w.due) if w else ""), hint="dd/mm/yyyy"),
                field("points", "Points", r.f("points", w.points if w else 10), "number"),
            ],
            "Save assignment",
            error,
            "/assignments",
        ),
    )


@route("/assignments/#/delete", staff, True)
def delete_work(r, i):
    w = S.work[i]
    log("deleted", i, w.course)
    twins = [x.id for x in S.work.values() if x.title.startswith(w.title)]
    for x in twins if bug("delete_takes_lookalike_too") else twins[-1:] if bug("delete_wrong_row") else [i]:
        del S.work[x]
    return go(r, "/assignments", "Assignment deleted.")


# ---------------------------------------------------------------- announcements
def audience(n):
    return e(S.courses[n.course].title) if n.course else "All courses"


def news_facts(n):
    return dl(
        ("Course", audience(n)),
        ("Posted by", e(S.users[n.author].name)),
        ("Date", dmy(n.day)),
        ("Status", badge(n.status)),
    )


@route("/announcements")
def announcements(r):
    return page(
        r,
        "Announcements",
        f"<p>{a('/announcements/new', 'New announcement')}</p>" * staff(r.user)
        + "".join(
            f'<article class="card"><h2>{a(f"/announcements/{n.id}", n.title)}</h2><p>{e(n.body)}</p>{news_facts(n)}</article>'
            for n in news_for(r.user)
        ),
    )


@route("/announcements/#")
def announcement(r, i):
    n = S.news[i]
    return (
        page(r, n.title, f'<article class="card"><p>{e(n.body)}</p>{news_facts(n)}</article>')
        if n in news_for(r.user)
        else denied(r)
    )


@route("/announcements/new", staff)
def new_announcement(r):
    error = ""
    if r.post:
        if not (r.f("title").strip() and r.f("body").strip()):
            error = "Title and message are required."
        else:
            S.next += 1
            c = number(r.f("course")) or 0
            S.news[S.next] = O(
                id=S.next,
                title=r.f("title").strip(),
                body=r.f("body").strip(),
                course=c if c in S.courses and not bug("announce_goes_to_everyone") else 0,
                status="Draft" if bug("announce_stays_draft") else "Published",
                author=1 if bug("announce_wrong_author") else r.user.id,
                day=date.today(),
            )
            return go(r, "/announcements", "Announcement published.")
    return page(
        r,
        "New announcement",
        form(
            [
                field("title", "Title", r.f("title")),
                field(
                    "course",
                    "Course",
                    r.f("course"),
                    items=[(0, "All courses")] + [(c.id, c.title) for c in S.courses.values()],
                ),
                field("body", "Message", r.f("body"), "textarea"),
            ],
            "Publish",
            error,
            "/announcements",
        ),
    )


# ---------------------------------------------------------------- people
@route("/people", admin)
def people(r):
    q, role = r.f("q").strip(), r.f("role")
    rows = sorted(
        (
            u
            for u in S.users.values()
            if q.lower() in f"{u.name} {u.email}".lower()
            and (
                not role
                or u.role == role
                or (bug("filter_includes_assistants") and role == "Instructor" and u.role == ROLES[1])
            )
        ),
        key=lambda u: u.name,
    )
    count = len(rows)
    if role and bug("filter_drops_last_row"):
        rows = rows[:-1]
    log("people", role, tuple(sorted(u.id for u in rows)))
    return page(
        r,
        "People",
        f'<form class="filters" role="search"><label for="q">Search people</label><input type="search" id="q" name="q" value="{e(q)}"><label for="role">Role</label>'
        f'<select id="role" name="role">{options([("", "All roles")] + [(x, x) for x in ROLES], role)}</select><button>Filter</button></form><p>{count} {"person" if count == 1 else "people"}</p>'
        + table(
            ["Name", "Email", "Role", "Actions"],
            [[a(f"/people/{u.id}", u.name), e(u.email), u.role, a(f"/people/{u.id}/edit", "Edit")] for u in rows],
            "Nobody matches.",
        ),
    )


@route("/people/#", admin)
def person(r, i):
    u = S.users[i]
    return page(
        r,
        u.name,
        '<section class="card">'
        + dl(("Email", e(u.email)), ("Role", u.role))
        + a(f"/people/{i}/edit", "Edit person")
        + "</section><h2>Courses</h2>"
        + table(
            ["Course", "Status"],
            [
                [a(f"/courses/{c.id}", c.title), "Enrolled" if i in c.enrolled else "Waiting"]
                for c in S.courses.values()
                if i in c.enrolled + c.waiting
            ],
            "No enrolments.",
        ),
    )


@route("/people/#/edit", admin)
def edit_person(r, i):
    u, error = S.users[i], ""
    if r.post:
        role = r.f("role")
        if not r.f("name").strip() or role not in ROLES:
            error = "Name and role are required."
        else:
            log("role", i, role)
            u.name = r.f("name").strip()
            (S.users[11] if bug("role_goes_to_namesake") and i == 10 else u).role = (
                ROLES[min(3, ROLES.index(role) + 1)] if bug("role_off_by_one") else role
            )
            if bug("role_changes_both") and i == 10:
                S.users[11].role = role
            return go(r, "/people", f"{u.name} now has the role {role}.")
    return page(
        r,
        f"Edit {u.name}",
        form(
            [
                field("name", "Name", r.f("name", u.name)),
                field("role", "Role", r.f("role", u.role), items=[(x, x) for x in ROLES]),
            ],
            "Save changes",
            error,
            "/people",
        ),
    )


# ---------------------------------------------------------------- test hooks
def old_password_refused():
    if not did("password", 4, NEW_PASSWORD):
        return False
    return ("login", 4, PASSWORD, False) in S.log[S.log.index(("password", 4, NEW_PASSWORD)) :] and S.users[
        4
    ].passwords == [NEW_PASSWORD]


def truth(name):
    C, W, U = S.courses, S.work, S.users
    return bool(
        {
            "enrol": lambda: did("enrol", 4, 2) and 4 in C[2].enrolled and seats(C[2]) == 3,
            "waitlist": lambda: did("enrol", 4, 3) and C[3].waiting[2:3] == [4] and len(C[3].enrolled) == 4,
            "promote": lambda: (
                did("remove", 3, 6) and 6 not in C[3].enrolled and 8 in C[3].enrolled and 9 in C[3].waiting
            ),
            "capacity": lambda: C[4].capacity == 12 and seats(C[4]) == 7 and C[4].teacher == 14,
            "shrink": lambda: did("refused", 4, 3) and C[4].capacity == 10,
            "archive": lambda: did("archive", 4) and C[4] not in catalogue(U[4]) and C[5] in catalogue(U[4]),
            "grade": lambda: S.grades.get((1, 5)) == 76 and average(C[1]) == "76.0",
            "gradebook": lambda: (
                did("gradebook", 4, 1) and not bug("gradebook_denied_but_rendered") and not did("leak")
            ),
            "create": lambda: any(
                w.title == "Regression report" and w.course == 1 and w.due == date(2030, 3, 5) for w in W.values()
            ),
            "extend": lambda: 9 in W and W[9].due == date(2030, 12, 6) and W[9].points == 100,
            "delete": lambda: 7 not in W and 8 in W and work_count(C[6]) == 2,
            "sort": lambda: any(
                x[:2] == ("worklist", "due")
                and x[2][:1] == (6,)
                and 4 in x[2]
                and 9 in x[2]
                and x[2].index(4) < x[2].index(9)
                for x in S.log
            ),
            "announce": lambda: any(
                n.title == "Room change" and n.status == "Published" and n.course == 1 and n.author == 2
                for n in S.news.values()
            ),
            "role": lambda: U[10].role == ROLES[1] and U[11].role == "Student",
            "filter": lambda: did("people", "Instructor", (2, 3, 14)),
            "password": old_password_refused,
        }[name]()
    )


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def answer(self):
        url, post = urlsplit(self.path), self.command == "POST"
        data = dict(parse_qsl(url.query, keep_blank_values=True))
        data.update(parse_qsl(self.body, keep_blank_values=True))
        as_json = {"Content-Type": "application/json"}
        if url.path == "/__reset" and post:
            reset(data.get("bug", ""))
            return 200, as_json, "{}"
        if url.path == "/__truth":
            try:
                return 200, as_json, json.dumps({"true": truth(data.get("scenario", "").removeprefix("id_"))})
            except KeyError:
                return 404, as_json, '{"error": "unknown scenario"}'
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("sid")
        token = cookie.value if cookie else ""
        session = S.sessions.get(token)
        r = O(
            post=post,
            token=token,
            session=session,
            user=S.users[session.user] if session else None,
            f=lambda k, d="": data.get(k, d),
        )
        if not r.user and url.path != "/login":
            return go(r, "/login")
        for pattern, need, post_only, view in ROUTES:
            m = pattern.fullmatch(url.path)
            if m and (post or not post_only):
                if need and not need(r.user):
                    return denied(r)
                try:
                    return view(r, *map(int, m.groups()))
                except (KeyError, ValueError):
                    break
        return page(r, "Page not found", "<p>That page does not exist.</p>", 404)

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()
        with LOCK:
            status, headers, text = self.answer()
        raw = text.encode()
        self.send_response(status)
        for k, v in {
            "Content-Type": "text/html; charset=utf-8",
            "Cache-Control": "no-store",
            "Content-Length": len(raw),
            **headers,
        }.items():
            self.send_header(k, str(v))
        self.end_headers()
        self.wfile.write(raw)

    do_POST = do_GET


if __name__ == "__main__":
    reset()
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
