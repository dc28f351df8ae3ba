"""Hireloop, a single-page recruiting tracker. Usage: python app.py PORT"""

import json
import re
import secrets
import sys
import threading
from datetime import date, timedelta
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

HERE = Path(__file__).parent
BUGS = {b for v in json.loads((HERE / "bugs.json").read_text()).values() for b in v}
PASSWORD = "hire-well-2030"
STAGES = ["Applied", "Screening", "Interview", "Offer", "Hired"]
USERS = [
    {"id": 1, "name": "Rachel Okafor", "email": "rachel@northwind.example", "role": "Recruiter"},
    {"id": 2, "name": "Ian Brandt", "email": "ian@northwind.example", "role": "Interviewer"},
    {"id": 3, "name": "Rafael Ortiz", "email": "rafael@northwind.example", "role": "Recruiter"},
]
LOCK, SESSIONS, LOG, S, BUG = threading.Lock(), {}, [], {}, ""


def seed():
    jobs = [
        ("Senior Backend Engineer", "Engineering", "Berlin", 1, "Open"),
        ("Backend Engineer", "Engineering", "Remote", 2, "Open"),
        ("Product Designer", "Design", "London", 1, "Open"),
        ("Data Analyst", "Finance", "London", 2, "Open"),
        ("Data Analyst Intern", "Finance", "London", 3, "Open"),
        ("Office Manager", "Operations", "Berlin", 1, "Closed"),
        ("Account Executive", "Sales", "Dublin", 4, "Paused"),
    ]
    people = [
        ("Daniela Kim", 2, "Screening", 72000, [1], "Referral"),
        ("Daniel Kim", 2, "Screening", 78000, [3], "LinkedIn"),
        ("Maria Santos", 3, "Applied", 64000, [], "Careers page"),
        ("Maria Santos-Lee", 4, "Interview", 58000, [1], "Agency"),
        ("Priya Nair", 1, "Interview", 112000, [3, 6], "Referral"),
        ("Priya Nayar", 4, "Applied", 55000, [], "LinkedIn"),
        ("Tomas Novak", 1, "Offer", 105000, [4], "Agency"),
        ("Thomas Nowak", 2, "Applied", 69000, [5], "Careers page"),
        ("Elena Petrova", 3, "Screening", 71000, [4], "LinkedIn"),
        ("Jon Andersen", 1, "Applied", 98000, [6], "Careers page"),
        ("John Anderson", 5, "Screening", 24000, [], "Careers page"),
        ("Grace Anderson", 6, "Hired", 46000, [], "Referral"),
        ("Wei Chen", 2, "Interview", 81000, [3], "LinkedIn"),
        ("Amara Diallo", 3, "Offer", 74000, [2], "Agency"),
    ]
    return {
        "next": 100,
        "jobs": [
            dict(zip(("id", "title", "department", "location", "openings", "status"), (i, *j), strict=False))
            for i, j in enumerate(jobs, 1)
        ],
        "tags": [
            {"id": i, "name": n}
            for i, n in enumerate(
                ["Remote only", "Remote", "Python", "Relocation", "Relocation paid", "Visa needed"], 1
            )
        ],
        "candidates": [
            {
                "id": i,
                "name": n,
                "email": n.lower().replace(" ", ".") + "@mail.example",
                "phone": f"+44 20 7946 0{100 + i * 13}",
                "job": j,
                "stage": st,
                "salary": sal,
                "tags": t,
                "source": src,
                "owner": 3,
                "applied": f"2026-11-{12 + i}",
            }
            for i, (n, j, st, sal, t, src) in enumerate(people, 1)
        ],
        "notes": [
            {
                "id": 1,
                "candidate": 5,
                "author": 1,
                "text": "Phone screen went well. Notice period is two months.",
                "date": "2026-12-14",
            },
            {
                "id": 2,
                "candidate": 5,
                "author": 2,
                "text": "Solid on databases, less so on queues.",
                "date": "2026-12-17",
            },
            {
                "id": 3,
                "candidate": 13,
                "author": 3,
                "text": "Take-home was tidy and well tested.",
                "date": "2026-12-15",
            },
        ],
        "interviews": [
            {"id": 1, "candidate": 5, "date": "2030-03-18", "time": "10:00", "interviewer": 2},
            {"id": 2, "candidate": 4, "date": "2030-03-19", "time": "14:30", "interviewer": 2},
            {"id": 3, "candidate": 13, "date": "2030-03-21", "time": "09:30", "interviewer": 3},
        ],
        "settings": {"new_applicant": True, "daily_digest": True, "weekly_digest": False, "reminders": True},
    }


class No(Exception):
    pass


def bug(name):
    return name == BUG


def named(kind, name):
    return [x for x in S[kind] if name in (x.get("name"), x.get("title"))]


def find(kind, i):
    return next((x for x in S[kind] if x["id"] == i), None)


def get(kind, i):
    if not (x := find(kind, int(i))):
        raise No(404, "That record no longer exists.")
    return x


def add(kind, **values):
    S["next"] += 1
    S[kind].append(dict(id=S["next"], **values))
    return S[kind][-1]


def lookalike(kind, x):
    key = "title" if kind == "jobs" else "name"
    return next((o for o in S[kind] if o is not x and o[key].startswith(x[key][:5])), x)


def active(j):
    return sum(c["job"] == j["id"] and c["stage"] in STAGES[:4] for c in S["candidates"])


def total_openings():
    if "cached_total" in S:
        return S["cached_total"]
    return sum(j["openings"] for j in S["jobs"] if j["status"] == "Open")


def listing(q):
    rows, text = list(S["candidates"]), q.get("q", "").strip().lower()
    if text:
        rows = [
            c for c in rows if (text[:5] if bug("search_too_fuzzy") else text) in (c["name"] + " " + c["email"]).lower()
        ]
        if bug("search_skips_hired"):
            rows = [c for c in rows if c["stage"] != "Hired"]
        if bug("search_drops_first"):
            rows = rows[1:]
    if q.get("job"):
        j = get("jobs", q["job"])
        ids = [o["id"] for o in S["jobs"] if j["title"] in o["title"]] if bug("filter_by_substring") else [j["id"]]
        rows = [c for c in rows if c["job"] in ids or (bug("filter_skips_offer_column") and c["stage"] == "Offer")]
        if bug("filter_drops_last"):
            rows = rows[:-1]
    key, down = q.get("sort", "name_asc").split("_")
    if key == "salary" and bug("sort_as_text"):
        rows.sort(key=lambda c: str(c[key]), reverse=down == "desc")
    elif key == "salary" and bug("sort_skips_first_row"):
        rows.sort(key=lambda c: c["name"])
        rows[1:] = sorted(rows[1:], key=lambda c: c[key], reverse=down == "desc")
    else:
        rows.sort(key=lambda c: c[key], reverse=(down == "desc") != (key == "salary" and bug("sort_reversed")))
    return rows


def api(m, path, q, b, me):
    kind, i, sub, subid = (path.split("/")[2:] + [None] * 3)[:4]
    if m == "GET" and kind == "state":
        return {
            **{k: S[k] for k in ("candidates", "tags", "notes", "interviews", "settings")},
            "me": me,
            "users": USERS,
            "jobs": [{**j, "active": active(j)} for j in S["jobs"]],
            "totalOpenings": total_openings(),
        }
    if m == "GET" and kind == "candidates":
        return listing(q)
    if me["role"] != "Recruiter" and sub != "notes":
        deleting = m == "DELETE" and kind == "candidates" and not sub
        if deleting and bug("forbidden_after_delete"):
            S["candidates"].remove(get(kind, i))
        if deleting and bug("forbidden_after_withdrawing"):
            get(kind, i)["stage"] = "Rejected"
        if not (deleting and bug("no_permission_check")):
            raise No(403, "You don't have permission to do that. Ask a recruiter.")
    if kind == "candidates" and m == "POST" and not i:
        name, email = b.get("name", "").strip(), b.get("email", "").strip()
        if not name:
            raise No(422, "Name is required.")
        if not re.fullmatch(r"\S+@\S+\.\S+", email):
            raise No(422, "Enter a valid email address.")
        if not b.get("job"):
            raise No(422, "Choose a job.")
        new = {
            "name": name,
            "email": email,
            "phone": b.get("phone", ""),
            "job": get("jobs", b["job"])["id"],
            "stage": "Applied",
            "salary": int(b.get("salary") or 0),
            "tags": [],
            "source": b.get("source", "Careers page"),
            "owner": me["id"],
            "applied": str(date.today()),
        }
        twin = next((c for c in S["candidates"] if c["email"].lower() == email.lower()), None)
        if twin and not (bug("duplicate_checked_per_job") and twin["job"] != new["job"]):
            if bug("duplicate_saved_anyway"):
                add(kind, **new)
            if bug("duplicate_overwrites_job"):
                twin["job"] = new["job"]
            raise No(422, "A candidate with this email already exists.")
        shown = dict(new)
        if bug("create_lookalike_job") and new["job"] == 2:
            new["job"] = 1
        if bug("create_skips_stage"):
            new["stage"] = "Screening"
        if bug("create_strips_plus"):
            new["email"] = re.sub(r"\+[^@]*", "", email)
        return {**shown, "id": add(kind, **new)["id"]}
    if kind == "candidates" and i:
        c = get(kind, i)
        if sub == "notes" and m == "POST":
            if not (text := b.get("text", "").strip()):
                raise No(422, "Write something first.")
            add(
                "notes",
                candidate=(lookalike(kind, c) if bug("note_on_lookalike") else c)["id"],
                author=c["owner"] if bug("note_by_owner") else me["id"],
                text=text[:50] if bug("note_truncated") else text,
                date=str(date.today()),
            )
        elif sub == "tags" and m == "POST":
            t = get("tags", b["tag"])
            if bug("tag_prefix_match"):
                t = lookalike("tags", t)
            if bug("tag_replaces_others"):
                c["tags"] = []
            if t["id"] not in c["tags"]:
                c["tags"].append(t["id"])
        elif sub == "tags" and m == "DELETE":
            c["tags"] = [t for t in c["tags"] if t != int(subid)]
        elif m == "DELETE":
            gone = (
                [o for o in S[kind] if o["name"].startswith(c["name"])]
                if bug("delete_by_prefix")
                else [lookalike(kind, c) if bug("delete_lookalike") else c]
            )
            if bug("delete_only_rejects"):
                c["stage"], gone = "Rejected", []
            S[kind] = [o for o in S[kind] if o not in gone]
        elif m == "PATCH":
            if "stage" in b:
                st = b["stage"]
                if st not in [*STAGES, "Rejected"]:
                    raise No(422, "Unknown stage.")
                if bug("move_lost"):
                    return {}
                if bug("move_off_by_one") and st in STAGES[:4]:
                    st = STAGES[STAGES.index(st) + 1]
                if bug("move_lookalike_too"):
                    lookalike(kind, c)["stage"] = st
                c["stage"] = st
            if "name" in b and not b["name"].strip():
                raise No(422, "Name is required.")
            if any(o is not c and o["email"] == b.get("email") for o in S[kind]):
                raise No(422, "A candidate with this email already exists.")
            old = c["phone"]
            c.update({k: b[k].strip() for k in ("name", "email", "phone", "source") if k in b})
            c.update({k: int(b[k] or 0) for k in ("job", "salary") if k in b})
            if "phone" in b:
                if bug("phone_truncated"):
                    c["phone"] = c["phone"][:15]
                if bug("edit_resets_source"):
                    c["source"] = "Careers page"
                if bug("phone_on_lookalike"):
                    find(kind, 8)["phone"], c["phone"] = c["phone"], old
        return {}
    if kind == "jobs" and m in ("POST", "PATCH"):
        if "title" in b and not b["title"].strip():
            raise No(422, "Title is required.")
        j = get(kind, i) if i else add(kind, title="", department="", location="", openings=1, status="Open")
        if "openings" in b:
            if bug("total_stale"):
                S["cached_total"] = total_openings()
            if bug("total_adds_not_replaces"):
                S["cached_total"] = total_openings() + int(b["openings"])
            j["openings"] = int(b["openings"] or 0) + (j["openings"] if bug("openings_incremented") else 0)
        j.update({k: b[k] for k in ("title", "department", "location", "status") if k in b})
        if b.get("status") == "Closed":
            if bug("close_pauses"):
                j["status"] = "Paused"
            if bug("close_lookalike_too"):
                lookalike(kind, j)["status"] = "Closed"
            if bug("close_reopened_by_candidates") and active(j):
                j["status"] = "Open"
        return {"id": j["id"]}
    if kind == "tags":
        if m == "DELETE":
            S[kind].remove(get(kind, i))
            return {}
        if not (name := b.get("name", "").strip()):
            raise No(422, "Name is required.")
        if any(t["id"] != int(i or 0) for t in named(kind, name)):
            raise No(422, "That tag already exists.")
        if not i or bug("rename_makes_copy"):
            return add(kind, name=name)
        t = get(kind, i)
        if bug("rename_detaches"):
            t["id"] += 500
        if bug("rename_replaces_substring"):
            o = lookalike(kind, t)
            o["name"] = o["name"].replace(t["name"], name)
        t["name"] = name
        return {}
    if kind == "interviews" and m == "POST":
        if not all(b.get(k) for k in ("candidate", "date", "time", "interviewer")):
            raise No(422, "Candidate, date, time and interviewer are required.")
        day, time = date.fromisoformat(b["date"]), b["time"]
        if bug("date_day_early"):
            day -= timedelta(1)
        if bug("time_shifted"):
            time = f"{(int(time[:2]) - 1) % 24:02}{time[2:]}"
        return {
            "id": add(
                kind,
                candidate=get("candidates", b["candidate"])["id"],
                date=str(day),
                time=time,
                interviewer=me["id"] if bug("interviewer_is_me") else int(b["interviewer"]),
            )["id"]
        }
    if kind == "interviews" and m == "DELETE":
        S[kind].remove(get(kind, i))
        return {}
    if kind == "settings" and m == "PATCH":
        for k, v in b.items():
            if bug("switch_false_ignored") and not v:
                continue
            if bug("switch_resets_others"):
                S[kind] = dict.fromkeys(S[kind], False)
            S[kind]["new_applicant" if bug("switch_wrong_key") else k] = bool(v)
        return {}
    raise No(404, "Not found.")


def truth(name):
    def c(i, **want):
        return bool(x := find("candidates", i)) and all(x[k] == v for k, v in want.items())

    def tags(i):
        return {t["name"] for t in S["tags"] if t["id"] in find("candidates", i)["tags"]}

    def lists(test):
        return [
            [r["name"] for r in listing(e["q"])]
            for e in LOG
            if e["m"] == "GET" and e["path"] == "/api/candidates" and e["code"] == 200 and test(e["q"])
        ]

    def sent(m, path, code):
        return [e for e in LOG if (e["m"], e["path"], e["code"]) == (m, path, code)]

    return {
        "add_candidate": lambda: (
            [(x["email"], x["job"], x["stage"]) for x in named("candidates", "Noor Haddad")]
            == [("noor+jobs@mail.example", 2, "Applied")]
        ),
        "move_stage": lambda: c(2, stage="Interview") and c(1, stage="Screening"),
        "edit_phone": lambda: c(7, phone="+420 601 555 0199", source="Agency"),
        "delete_candidate": lambda: not named("candidates", "Maria Santos") and c(4, name="Maria Santos-Lee"),
        "add_note": lambda: any(
            (n["candidate"], n["author"], n["text"])
            == (5, 2, "Strong system design round, but I would not hire above level 4")
            for n in S["notes"]
        ),
        "add_tag": lambda: c(13) and {"Remote", "Python"} <= tags(13),
        "rename_tag": lambda: bool(
            not named("tags", "Relocation")
            and named("tags", "Relocation paid")
            and c(9)
            and "Willing to move" in tags(9)
        ),
        "close_job": lambda: find("jobs", 4)["status"] == "Closed" and find("jobs", 5)["status"] == "Open",
        "search": lambda: any(
            {"John Anderson", "Grace Anderson"} <= set(r) and "Jon Andersen" not in r
            for r in lists(lambda q: q.get("q", "").strip().lower() == "anderson")
        ),
        "filter_job": lambda: any(
            set(r) >= {"Daniel Kim", "Daniela Kim", "Thomas Nowak", "Wei Chen"} and "Tomas Novak" not in r
            for r in lists(lambda q: q.get("job") == "2")
        ),
        "sort_salary": lambda: any(
            r[:1] == ["Priya Nair"]
            and {"Tomas Novak", "Jon Andersen"} <= set(r)
            and r.index("Tomas Novak") < r.index("Jon Andersen")
            for r in lists(lambda q: q.get("sort") == "salary_desc")
        ),
        "digest_off": lambda: not S["settings"]["daily_digest"] and S["settings"]["reminders"],
        "schedule_interview": lambda: any(
            (x["candidate"], x["date"], x["time"], x["interviewer"]) == (9, "2030-03-22", "14:00", 2)
            for x in S["interviews"]
        ),
        "interviewer_cannot_delete": lambda: (
            any(e["user"] == 2 for e in sent("DELETE", "/api/candidates/14", 403)) and c(14, stage="Offer")
        ),
        "duplicate_email": lambda: (
            any(e["body"].get("email") == "wei.chen@mail.example" for e in sent("POST", "/api/candidates", 422))
            and not named("candidates", "Winnie Chen")
            and c(13, job=2)
        ),
        "openings_total": lambda: find("jobs", 3)["openings"] == 3 and total_openings() == 11,
    }[name]()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def send(self, code, body, kind="application/json", cookie=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(code)
        self.send_header("Content-Type", kind + "; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        if cookie:
            self.send_header("Set-Cookie", cookie + "; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(data)

    def handle_any(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        with LOCK:
            self.route(raw)

    def route(self, raw):
        global S, BUG
        url, m = urlsplit(self.path), self.command
        path, q = url.path, dict(parse_qsl(url.query))
        if path == "/__reset" and m == "POST":
            if q.get("bug", "") not in BUGS | {""}:
                return self.send(400, {"error": "unknown bug"})
            S, BUG = seed(), q.get("bug", "")
            LOG.clear()
            return self.send(200, {"bug": BUG})
        if path == "/__truth":
            try:
                return self.send(200, {"true": bool(truth(q.get("scenario", "").removeprefix("id_")))})
            except KeyError:
                return self.send(404, {"error": "unknown scenario"})
        if not path.startswith("/api/"):
            file, kind = {"/app.js": ("app.js", "text/javascript")}.get(path, ("index.html", "text/html"))
            return self.send(200, (HERE / file).read_bytes(), kind)
        try:
            b = json.loads(raw or "{}")
        except ValueError:
            return self.send(400, {"error": "Bad request."})
        sid = getattr(SimpleCookie(self.headers.get("Cookie", "")).get("sid"), "value", None)
        me = SESSIONS.get(sid)
        if path == "/api/session":
            if m == "GET":
                return self.send(200, {"me": me})
            if m == "DELETE":
                SESSIONS.pop(sid, None)
                return self.send(200, {}, cookie="sid=; Max-Age=0")
            me = next((u for u in USERS if u["email"] == b.get("email", "").strip().lower()), None)
            if not me or b.get("password") != PASSWORD:
                return self.send(401, {"error": "Incorrect email or password."})
            SESSIONS[sid := secrets.token_hex(16)] = me
            return self.send(200, {"me": me}, cookie="sid=" + sid)
        if not me:
            return self.send(401, {"error": "Please sign in."})
        try:
            code, out = 200, api(m, path, q, b, me)
        except No as e:
            code, out = e.args[0], {"error": e.args[1]}
        except (ValueError, KeyError, TypeError):
            code, out = 400, {"error": "Check the values and try again."}
        LOG.append({"m": m, "path": path, "q": q, "body": b, "user": me["id"], "code": code})
        self.send(code, out)
        return None

    do_GET = do_POST = do_PATCH = do_DELETE = handle_any


if __name__ == "__main__":
    S = seed()
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
