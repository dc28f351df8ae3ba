"""Larder Lane, an online grocer. Usage: python app.py PORT"""

import json
import re
import secrets
import sys
import threading
from datetime import date, timedelta
from html import escape as e
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

P = {
    i: {"id": i, "name": n, "cat": c, "price": p, "was": w, "stock": s, "about": a}
    for i, (n, c, p, w, s, a) in enumerate(
        [
            ("Whole Milk 1L", "Dairy", 115, 0, 1, "From grass-fed herds in Somerset."),
            ("Whole Milk 2L", "Dairy", 185, 0, 1, "From grass-fed herds in Somerset."),
            ("Organic Whole Milk 2L", "Dairy", 260, 0, 1, "Unhomogenised, with cream on top."),
            ("Greek Yoghurt 150g", "Dairy", 95, 0, 1, "Thick and strained. One portion."),
            ("Greek Yoghurt 500g", "Dairy", 240, 0, 1, "Thick and strained. Lovely with honey."),
            ("Mature Cheddar 350g", "Dairy", 425, 0, 1, "Aged for twelve months."),
            ("Bananas", "Fruit & Veg", 120, 0, 1, "A bunch of five."),
            ("Organic Bananas", "Fruit & Veg", 175, 0, 1, "A bunch of five, Fairtrade."),
            ("Vine Tomatoes", "Fruit & Veg", 210, 0, 1, "Ripened on the Isle of Wight."),
            ("Cherry Tomatoes", "Fruit & Veg", 165, 0, 0, "Sweet and small."),
            ("Fresh Basil", "Fruit & Veg", 80, 0, 1, "Made for tomato salads."),
            ("Sourdough Loaf", "Bakery", 380, 0, 1, "Proved for 24 hours."),
            ("Seeded Sourdough Loaf", "Bakery", 410, 0, 1, "With pumpkin and flax seeds."),
            ("Butter Croissants", "Bakery", 225, 450, 1, "A pack of four."),
            ("Crumpets", "Bakery", 110, 0, 1, "A pack of six."),
            ("Celebration Cake", "Bakery", 1250, 0, 1, "Serves fourteen."),
            ("Chopped Tomatoes 400g", "Pantry", 70, 0, 1, "Tinned in their own juice."),
            ("Wildflower Honey", "Pantry", 560, 0, 1, "Runny, from Dorset hives."),
            ("Wildflower Honey Set", "Pantry", 595, 0, 1, "Firm and spreadable."),
            ("Olive Oil 500ml", "Pantry", 690, 790, 1, "Extra virgin, cold pressed."),
            ("Ground Coffee 250g", "Drinks", 520, 0, 1, "A medium roast from Colombia."),
            ("Decaf Ground Coffee 250g", "Drinks", 540, 0, 1, "Water processed."),
        ],
        1,
    )
}
CATS = sorted({p["cat"] for p in P.values()})
SUBS = ["Closest match", "Same brand only", "No substitutions"]
SLOTS = ["Morning", "Afternoon", "Evening"]
DELIVERY = 395
LOCK = threading.Lock()
S, SESSIONS = {}, {}
MAYA = "maya@example.com"


def seed():
    def a(i, label, street, town, postcode, default=False):
        return {"id": i, "label": label, "street": street, "town": town, "postcode": postcode, "default": default}

    def o(n, status, day, items, to="14 Alder Road, Bristol, BS6 5TT"):
        return {
            "no": f"LL-{n}",
            "status": status,
            "day": day,
            "slot": "Morning",
            "items": items,
            "to": to,
            "total": cost(items) + DELIVERY,
        }

    prefs = {"subs": SUBS[0], "offers": True, "texts": True, "bags": False}
    return {
        "users": {
            MAYA: {
                "name": "Maya Okafor",
                "password": "rhubarb-crumble-7",
                "basket": {8: 1, 7: 2, 4: 1, 5: 2, 6: 1},
                "coupon": "",
                "wish": [19, 18, 20],
                "prefs": dict(prefs),
                "addresses": [
                    a(1, "Home", "14 Alder Road", "Bristol", "BS6 5TT", True),
                    a(2, "Work", "2 Temple Quay", "Bristol", "BS1 6DZ"),
                    a(3, "Workshop", "27 Temple Street", "Keynsham", "BS31 1HF"),
                ],
                "orders": [
                    o(1043, "Confirmed", date(2030, 5, 17), {2: 2, 12: 1}),
                    o(1034, "Confirmed", date(2030, 5, 14), {2: 2, 13: 1}),
                    o(1029, "Dispatched", date(2030, 5, 13), {21: 1, 15: 2}),
                    o(1017, "Cancelled", date(2026, 11, 20), {16: 1}),
                    o(1008, "Delivered", date(2026, 10, 23), {12: 1, 20: 1}, "2 Temple Quay, Bristol, BS1 6DZ"),
                ],
            },
            "tom@example.com": {
                "name": "Tom Reid",
                "password": "gooseberry-fool-3",
                "basket": {},
                "coupon": "",
                "wish": [],
                "prefs": dict(prefs),
                "addresses": [],
                "orders": [],
            },
        },
        "reviews": [
            {"pid": 12, "by": "Tom Reid", "stars": 5, "text": "Best loaf in town."},
            {"pid": 12, "by": "Maya Olsen", "stars": 4, "text": "Good crust, a little small."},
            {"pid": 13, "by": "Priya Shah", "stars": 3, "text": "Too many seeds for me."},
        ],
        "next": 1051,
        "log": [],
        "bug": "",
    }


def bug(n):
    return S["bug"] == n


def gbp(p):
    return f"£{p / 100:.2f}"


def cost(items):
    return sum(P[i]["price"] * q for i, q in items.items())


def long(d):
    return f"{d.day} {d:%B %Y}"


def line(a):
    return f"{a['street']}, {a['town']}, {a['postcode']}"


def log(kind, **k):
    S["log"].append(dict(kind=kind, **k))


def num(v, default=0):
    return int(v) if re.fullmatch(r"[0-9]{1,6}", v or "") else default


def opts(values, now):
    return "".join(
        f'<option value="{e(str(v))}"{" selected" * (v == now)}>{e(t)}</option>'
        for v, t in (x if isinstance(x, tuple) else (x, x) for x in values)
    )


def field(name, label, value="", kind="text"):
    return f'<p><label for="{name}">{label}</label><input id="{name}" name="{name}" type="{kind}" value="{e(value)}" required></p>'


def alert(t):
    return f'<p class="error" role="alert">{e(t)}</p>' if t else ""


def table(head, rows):
    return (
        "<table><thead><tr>"
        + "".join(f'<th scope="col">{h}</th>' for h in head)
        + "</tr></thead><tbody>"
        + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in r) + "</tr>" for r in rows)
        + "</tbody></table>"
    )


def dl(pairs):
    return "<dl>" + "".join(f"<dt>{k}</dt><dd>{v}</dd>" for k, v in pairs) + "</dl>"


def link(i):
    return f'<a href="/products/{i}">{e(P[i]["name"])}</a>'


def button(url, text, ask=""):
    return (
        f'<form class="inline" method="post" action="{url}"'
        + (f' data-confirm="{e(ask)}"' if ask else "")
        + f"><button>{text}</button></form>"
    )


def totals(u):
    sub = cost(u["basket"])
    if bug("subtotal_stale"):
        sub = u.get("cached", sub)
    off = round(sub * {"FRESH10": 0.1, "SUMMER20": 0.2}.get(u["coupon"], 0))
    if off and bug("discount_on_unit_prices"):
        off = round(sum(P[i]["price"] for i in u["basket"]) * 0.1)
    total = sub - off + DELIVERY
    if bug("discount_not_deducted"):
        total += off
    if bug("discount_deducted_twice"):
        total -= off
    return {"sub": sub, "off": off, "total": total}


def summary(u):
    t = totals(u)
    return "<h2>Summary</h2>" + dl(
        [("Subtotal", gbp(t["sub"]))]
        + [("Discount", "−" + gbp(t["off"]))] * bool(t["off"])
        + [("Delivery", gbp(DELIVERY)), ("Total", f"<strong>{gbp(t['total'])}</strong>")]
    )


def listed_status(o):
    return o.get("before", o["status"]) if bug("history_status_stale") else o["status"]


CSS = """body{font:16px/1.5 system-ui;margin:0;color:#222}header{background:#eef5e8;padding:12px 24px;display:flex;flex-wrap:wrap;gap:20px;align-items:center}
nav a{margin-right:12px}a{color:#1d5b25}main,footer{max-width:1000px;margin:auto;padding:16px}.inline{display:inline}p>label:first-child{display:block}
.grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(220px,1fr));gap:14px;list-style:none;padding:0}.card{border:1px solid #ccc;border-radius:8px;padding:12px}
.card h2{font-size:17px;margin:0}table{border-collapse:collapse;width:100%}td,th{text-align:left;padding:8px;border-bottom:1px solid #ddd}
dl{display:grid;grid-template-columns:150px auto}dd{margin:0}input,select,button,textarea{font:inherit;padding:4px 8px}input[type=number]{width:56px}
.error{background:#fde8e8;padding:8px}.notice{background:#e3f4e1;padding:8px}#toast{position:fixed;bottom:0;right:16px}#toast:empty{padding:0}.badge{background:#1d5b25;color:#fff;padding:2px 8px;border-radius:9px}"""
JS = """document.addEventListener('submit',async ev=>{const f=ev.target;
if(f.dataset.confirm&&!confirm(f.dataset.confirm))return ev.preventDefault();
if(!('fetch' in f.dataset))return;ev.preventDefault();
const r=await fetch(f.action,{method:'POST',headers:{Accept:'application/json'},body:new URLSearchParams(new FormData(f))});
if(r.status===401){location='/login';return}const d=await r.json();
document.getElementById('count').textContent=d.count;const t=document.getElementById('toast');t.textContent=d.message;
clearTimeout(window.tt);window.tt=setTimeout(()=>t.textContent='',5000);if('remove' in f.dataset&&r.ok)f.closest('tr').remove()});"""


class App(BaseHTTPRequestHandler):
    def log_message(self, *a):
        pass

    def send(self, body, code=200, kind="text/html", **headers):
        data = body.encode()
        self.send_response(code)
        for k, v in {
            "Content-Type": kind + "; charset=utf-8",
            "Content-Length": len(data),
            "Cache-Control": "no-store",
            **headers,
        }.items():
            self.send_header(k.replace("_", "-"), v)
        self.end_headers()
        self.wfile.write(data)

    def json(self, d, code=200):
        self.send(json.dumps(d), code, "application/json")

    def go(self, to, note="", error=False):
        if "application/json" in self.headers.get("Accept", ""):
            return self.json({"message": note, "count": sum(self.u["basket"].values())}, 422 if error else 200)
        if note:
            self.session["flash"] = alert(note) if error else f'<p class="notice" role="status">{e(note)}</p>'
        self.send("", 303, Location=to)
        return None

    def page(self, title, body, code=200):
        u = self.u
        nav = (
            (
                f'<a href="/basket">Basket (<span id="count">{sum(u["basket"].values())}</span>)</a><a href="/wishlist">Wish list</a><a href="/orders">Orders</a>'
                f'<a href="/addresses">Addresses</a><a href="/preferences">Preferences</a><span>Signed in as {u["name"]}</span> {button("/logout", "Sign out")}'
            )
            if u
            else '<a href="/login">Sign in</a>'
        )
        self.send(
            f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{e(title)} | Larder Lane</title><link rel="icon" href="data:,"><style>{CSS}</style></head><body>'
            f'<header><a href="/"><strong>Larder Lane</strong></a><form role="search" action="/products"><input type="search" name="q" aria-label="Search products" value="{e(self.q.get("q", ""))}"> <button>Search</button></form>'
            f'<nav aria-label="Main"><a href="/products">Groceries</a>{nav}</nav></header><main><h1>{e(title)}</h1>{self.session.pop("flash", "")}{body}</main>'
            f'<p id="toast" class="notice" role="status"></p><footer>Larder Lane Ltd. We deliver seven days a week.</footer><script>{JS}</script></body></html>',
            code,
        )

    def missing(self):
        self.page("Page not found", '<p><a href="/products">Back to the groceries</a></p>', 404)

    def handle_any(self):
        url = urlsplit(self.path)
        self.q, self.post = dict(parse_qsl(url.query)), self.command == "POST"
        self.f = {k: v.strip() for k, v in parse_qsl(self.rfile.read(num(self.headers.get("Content-Length"))).decode())}
        with LOCK:
            if url.path == "/__reset" and self.post:
                S.update(seed(), bug=self.q.get("bug", ""))
                SESSIONS.clear()
                return self.json({"ok": True})
            if url.path == "/__truth":
                return self.json({"true": bool(truth(self.q.get("scenario", "").removeprefix("id_")))})
            c = SimpleCookie(self.headers.get("Cookie", ""))
            self.session = SESSIONS.get(c["sid"].value, {}) if "sid" in c else {}
            self.u = S["users"].get(self.session.get("email"))
            name, *rest = (url.path.strip("/") or "products").split("/")
            view = getattr(self, "v_" + name, None)
            if not view or len(rest) > 2:
                return self.missing()
            if not self.u and name != "login" and (name != "products" or self.post):
                if "application/json" in self.headers.get("Accept", ""):
                    return self.json({}, 401)
                return self.send("", 303, Location="/login" + ("" if self.post else "?next=" + quote(url.path)))
            view(*([*rest, "", ""])[:2])
        return None

    do_GET = do_POST = handle_any

    def v_login(self, *_):
        email, err = self.f.get("email", "").lower(), ""
        if self.post:
            if email in S["users"] and S["users"][email]["password"] == self.f.get("password"):
                sid = secrets.token_hex(16)
                SESSIONS[sid] = {"email": email}
                to = self.q.get("next", "")
                return self.send(
                    "",
                    303,
                    Location=to if re.fullmatch(r"/\w[\w/-]*", to) else "/products",
                    Set_Cookie=f"sid={sid}; Path=/; HttpOnly; SameSite=Lax",
                )
            err = "That email or password is incorrect."
        self.page(
            "Sign in",
            f'{alert(err)}<form method="post">{field("email", "Email", email, "email")}{field("password", "Password", "", "password")}<button>Sign in</button></form>',
        )
        return None

    def v_logout(self, *_):
        self.session.clear()
        self.send("", 303, Location="/login")

    def v_products(self, pid, act):
        def price(p):
            return f'<p class="price">{gbp(p["price"])}' + (f" <s>was {gbp(p['was'])}</s>" if p["was"] else "") + "</p>"

        def add(p):
            return (
                f'<form method="post" action="/basket/{p["id"]}/add" data-fetch><input type="number" name="qty" value="1" min="1" max="24" aria-label="Quantity"> <button>Add to basket</button></form>'
                if p["stock"]
                else "<p>Out of stock</p>"
            )

        if not pid:
            q, cat, sort = self.q.get("q", "").strip(), self.q.get("category", ""), self.q.get("sort", "")
            ps = [p for p in P.values() if q.lower() in p["name"].lower()]
            if q and bug("search_hides_out_of_stock"):
                ps = [p for p in ps if p["stock"]]
            if q and bug("search_matches_blurb"):
                ps = [p for p in P.values() if q.lower() in (p["name"] + p["about"]).lower()]
            n = len(ps)
            if q and bug("search_drops_last"):
                ps = ps[:-1]
            if cat and not (sort and bug("sort_drops_filter")):
                ps = [p for p in ps if p["cat"] == cat]
            key = (
                (lambda p: gbp(p["price"]))
                if bug("sort_as_text")
                else (lambda p: p["was"] or p["price"])
                if bug("sort_by_old_price")
                else (lambda p: p["price"])
            )
            ps.sort(key=key if sort else lambda p: p["name"], reverse=sort == "desc")
            n = n if q and bug("search_drops_last") else len(ps)
            log("list", q=q.lower(), cat=cat, sort=sort, ids=[p["id"] for p in ps])
            cards = "".join(
                f'<li class="card"><h2>{link(p["id"])}</h2><small>{e(p["cat"])}</small>{price(p)}{add(p)}</li>'
                for p in ps
            )
            return self.page(
                f"Results for “{q}”" if q else cat or "Groceries",
                f'<form action="/products"><input type="hidden" name="q" value="{e(q)}"><label for="category">Category</label> <select id="category" name="category">{opts([("", "All categories"), *CATS], cat)}</select> '
                f'<label for="sort">Sort by</label> <select id="sort" name="sort">{opts([("", "Name"), ("asc", "Price: low to high"), ("desc", "Price: high to low")], sort)}</select> <button>Apply</button></form>'
                f'<p>{n} product{"s" * (n != 1)}</p><ul class="grid">{cards}</ul>',
            )
        p = P.get(num(pid))
        if not p:
            return self.missing()
        if self.post:
            stars, text = num(self.f.get("rating")), self.f.get("text", "")
            if not (1 <= stars <= 5 and text):
                return self.go(f"/products/{pid}", "Choose a rating and write a few words.", True)
            S["reviews"].append(
                {
                    "pid": p["id"],
                    "by": "Maya Olsen" if bug("review_wrong_author") else self.u["name"],
                    "stars": stars - bug("rating_off_by_one"),
                    "text": text[:30] if bug("review_truncated") else text,
                }
            )
            return self.go(f"/products/{pid}", "Thanks for your review.")
        rs = [r for r in S["reviews"] if r["pid"] == p["id"]]
        self.page(
            p["name"],
            f'<p>{p["about"]}</p>{price(p)}{add(p)}<form method="post" action="/wishlist/{pid}/add" data-fetch><p><button>Save to wish list</button></p></form><section><h2>Reviews ({len(rs)})</h2>'
            + "".join(
                f'<article class="card"><strong>{e(r["by"])}</strong><p>Rating: {r["stars"]} out of 5</p><p>{e(r["text"])}</p></article>'
                for r in reversed(rs)
            )
            + "</section>"
            + (
                f'<h2>Write a review</h2><form method="post" action="/products/{pid}/reviews"><p><label for="rating">Rating</label><select id="rating" name="rating" required>{opts([("", "Choose…")] + [(i, f"{i} star" + "s" * (i > 1)) for i in range(5, 0, -1)], "")}</select></p>'
                '<p><label for="text">Your review</label><textarea id="text" name="text" cols="50" required></textarea></p><button>Post review</button></form>'
                if self.u
                else '<p><a href="/login">Sign in</a> to write a review.</p>'
            ),
        )
        return None

    def v_basket(self, pid, act):
        u, b, i, qty = self.u, self.u["basket"], num(pid), num(self.f.get("qty"))
        if self.post and pid == "coupon":
            code = self.f.get("code", "").upper()
            log("coupon", code=code)
            if code == "SUMMER20" and not bug("expiry_not_checked"):
                if bug("expired_but_applied"):
                    u["coupon"] = code
                if not bug("expired_called_unknown"):
                    log("told_expired")
                    return self.go("/basket", "That coupon has expired.", True)
            elif code in ("FRESH10", "SUMMER20"):
                u["coupon"] = code
                return self.go("/basket", f"Coupon {code} applied.")
            return self.go("/basket", "We do not recognise that coupon.", True)
        if self.post:
            if i not in P:
                return self.missing()
            name = P[i]["name"]
            if act == "remove":
                if bug("remove_takes_one_unit") and b.get(i, 0) > 1:
                    b[i] -= 1
                elif not bug("remove_not_kept"):
                    b.pop(i, None)
                if bug("remove_all_sizes"):
                    for j in [j for j in b if P[j]["name"].split()[:2] == name.split()[:2]]:
                        del b[j]
                return self.go("/basket", f"Removed {name}.")
            if not 1 <= qty <= 24 or not P[i]["stock"]:
                return self.go("/basket", "That quantity is not available.", True)
            if act == "add":
                if bug("add_lookalike") and i == 2:
                    i = 3
                b[i] = b.get(i, 0) + (1 if bug("add_ignores_quantity") else qty * 2 if bug("add_twice") else qty)
                return self.go("/basket", f"Added {qty} × {name} to your basket.")
            u.setdefault("cached", cost(b))
            if bug("quantity_wrong_line"):
                i = next((j for j in b if name in P[j]["name"]), i)
            b[i] = qty + (b.get(i, 0) if bug("quantity_added_on") else 0)
            return self.go("/basket", "Basket updated.")
        if not b:
            return self.page("Your basket", "<p>Your basket is empty.</p>")
        self.page(
            "Your basket",
            table(
                ["Product", "Price", "Quantity", "Line total", "Actions"],
                [
                    [
                        link(i),
                        gbp(P[i]["price"]),
                        f'<form method="post" action="/basket/{i}/update"><input type="number" name="qty" min="1" max="24" value="{q}" aria-label="Quantity of {e(P[i]["name"])}"> <button>Update</button></form>',
                        gbp(P[i]["price"] * q),
                        button(f"/basket/{i}/remove", "Remove"),
                    ]
                    for i, q in b.items()
                ],
            )
            + f'<form method="post" action="/basket/coupon">{field("code", "Coupon code")}<button>Apply coupon</button></form>'
            + (f"<p>Coupon in use: {u['coupon']}</p>" if u["coupon"] else "")
            + summary(u)
            + '<p><a href="/checkout">Go to checkout</a></p>',
        )
        return None

    def v_checkout(self, *_):
        u = self.u
        if not u["basket"]:
            return self.go("/basket", "Add something before you check out.", True)
        if self.post:
            a = next((a for a in u["addresses"] if a["id"] == num(self.f.get("address"))), None)
            if not a or self.f.get("slot") not in SLOTS:
                return self.go("/checkout", "Choose an address and a slot.", True)
            if bug("checkout_default_address"):
                a = u["addresses"][0]
            o = {
                "no": f"LL-{S['next']}",
                "status": "Confirmed",
                "day": date.today() + timedelta(2),
                "slot": self.f["slot"],
                "items": dict(u["basket"]),
                "to": line(a),
                "total": totals(u)["total"] + DELIVERY * bug("delivery_charged_twice"),
                "new": True,
            }
            S["next"] += 1
            u["orders"].insert(0, o)
            u["coupon"] = ""
            u["basket"] = dict(list(u["basket"].items())[-1:]) if bug("basket_keeps_last_line") else {}
            return self.go("/orders/" + o["no"], f"Thank you! Your order number is {o['no']}.")
        self.page(
            "Checkout",
            '<form method="post"><fieldset><legend>Delivery address</legend>'
            + "".join(
                f'<div><label><input type="radio" name="address" value="{a["id"]}"{" checked" * a["default"]}> {e(a["label"])} – {e(line(a))}</label></div>'
                for a in u["addresses"]
            )
            + f'</fieldset><p><label for="slot">Delivery slot</label><select id="slot" name="slot">{opts(SLOTS, "")}</select></p><p>You pay the driver on delivery.</p>{summary(u)}<button>Place order</button></form>',
        )
        return None

    def v_orders(self, no, act):
        orders = self.u["orders"]
        if not no:
            log("orders")
            return self.page(
                "Your orders",
                table(
                    ["Order", "Delivery date", "Address", "Total", "Status"],
                    [
                        [
                            f'<a href="/orders/{o["no"]}">{o["no"]}</a>',
                            long(o["day"]),
                            e(o["to"]),
                            gbp(o["total"]),
                            listed_status(o),
                        ]
                        for o in orders
                    ],
                ),
            )
        o = next((o for o in orders if o["no"] == no), None)
        if not o:
            return self.missing()
        here = "/orders/" + no
        if self.post and act == "cancel":
            log("cancel", no=no)
            if o["status"] != "Confirmed" and not bug("dispatched_cancellable"):
                was = o["status"].lower()
                if bug("refused_but_cancelled"):
                    o["status"] = "Cancelled"
                return self.go(here, f"This order cannot be cancelled because it has already been {was}.", True)
            o["before"] = o["status"]
            o["status"] = "Cancellation pending" if bug("cancel_stuck_pending") else "Cancelled"
            if bug("cancel_all_open"):
                for x in orders:
                    if x["status"] == "Confirmed":
                        x["status"] = "Cancelled"
            return self.go(here, f"Order {no} has been cancelled.")
        if self.post:
            try:
                day = date.fromisoformat(self.f.get("day", ""))
            except ValueError:
                day = date.min
            if day <= date.today() or o["status"] != "Confirmed" or self.f.get("slot") not in SLOTS:
                return self.go(here, "We cannot deliver on that date.", True)
            o["day"] = day - timedelta(bug("date_one_day_early"))
            o["slot"] = self.f["slot"]
            if bug("date_keeps_old_month"):
                o["day"] = day.replace(month=5)
            if bug("reschedule_resets_slot"):
                o["slot"] = "Evening"
            return self.go(here, f"Delivery moved to {long(day)}.")
        self.page(
            "Order " + no,
            dl(
                [
                    ("Status", o["status"]),
                    ("Delivery date", long(o["day"])),
                    ("Delivery slot", o["slot"]),
                    ("Delivery address", e(o["to"])),
                    ("Total", gbp(o["total"])),
                ]
            )
            + "<h2>Items</h2>"
            + table(
                ["Product", "Quantity", "Line total"],
                [[link(i), q, gbp(P[i]["price"] * q)] for i, q in o["items"].items()],
            )
            + (
                f'<details><summary>Change delivery</summary><form method="post" action="{here}/delivery">{field("day", "Delivery date", o["day"].isoformat(), "date")}<p><label for="slot">Delivery slot</label><select id="slot" name="slot">{opts(SLOTS, o["slot"])}</select></p><button>Save delivery</button></form></details>'
                if o["status"] == "Confirmed"
                else ""
            )
            + (
                "<div>" + button(here + "/cancel", "Cancel order", f"Cancel order {no}?") + "</div>"
                if o["status"] in ("Confirmed", "Dispatched")
                else ""
            ),
        )
        return None

    def v_addresses(self, aid, act):
        book, f = self.u["addresses"], self.f
        if not aid:
            return self.page(
                "Saved addresses",
                '<p><a href="/addresses/new">Add an address</a></p><ul class="grid">'
                + "".join(
                    f'<li class="card"><h2>{e(a["label"])}</h2>'
                    + '<span class="badge">Default</span>' * a["default"]
                    + f'<address>{e(a["street"])}<br>{e(a["town"])}<br>{e(a["postcode"])}</address><a href="/addresses/{a["id"]}/edit">Edit</a> '
                    + (
                        ""
                        if a["default"]
                        else button(f"/addresses/{a['id']}/default", "Make default")
                        + " "
                        + button(f"/addresses/{a['id']}/delete", "Delete", "Delete this address?")
                    )
                    + "</li>"
                    for a in book
                )
                + "</ul>",
            )
        a = {} if aid == "new" else next((a for a in book if a["id"] == num(aid)), None)
        if a is None:
            return self.missing()
        if self.post and a and act == "delete":
            book.remove(a)
            return self.go("/addresses", "Address deleted.")
        if self.post and a and act == "default":
            target = book[(book.index(a) + 1) % len(book)] if bug("default_next_card") else a
            for x in book:
                x["default"] = x is target or (x["default"] and bug("two_defaults"))
            return self.go("/addresses", f"{a['label']} is now your default address.")
        keys, err = {"label": "Label", "street": "Street", "town": "Town", "postcode": "Postcode"}, ""
        if self.post:
            v = {k: f.get(k, "") for k in keys}
            if not all(v.values()):
                err = "Please fill in every field."
            elif not re.fullmatch(r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}", v["postcode"], re.I):
                err = "Enter a valid postcode."
            else:
                if bug("postcode_clipped"):
                    v["postcode"] = v["postcode"][:7]
                if bug("town_from_default") and book:
                    v["town"] = book[0]["town"]
                if a:
                    a.update(v)
                else:
                    if bug("address_replaces_last") and book:
                        book.pop()
                    book.append(dict(v, id=max([x["id"] for x in book] + [3]) + 1, default=not book))
                return self.go("/addresses", "Address saved.")
        self.page(
            "Edit address" if a else "Add an address",
            alert(err)
            + '<form method="post">'
            + "".join(field(k, t, (f or a).get(k, "")) for k, t in keys.items())
            + '<button>Save address</button> <a href="/addresses">Cancel</a></form>',
        )
        return None

    def v_wishlist(self, pid, act):
        w, b, i = self.u["wish"], self.u["basket"], num(pid)
        if self.post:
            if i not in P:
                return self.missing()
            name = P[i]["name"]
            if act == "add":
                if i not in w:
                    w.append(i)
                return self.go("/wishlist", f"Saved {name} to your wish list.")
            if act == "move":
                if not P[i]["stock"]:
                    return self.go("/wishlist", f"{name} is out of stock.", True)
                j = 19 if bug("move_lookalike") and i == 18 else i
                if not bug("move_never_arrives"):
                    b[j] = b.get(j, 0) + 1
            if i in w and not (act == "move" and bug("move_only_copies")):
                w.remove(i)
            return self.go("/wishlist", f"Moved {name} to your basket." if act == "move" else f"Removed {name}.")
        self.page(
            "Your wish list",
            table(
                ["Product", "Price", "Actions"],
                [
                    [
                        link(i),
                        gbp(P[i]["price"]),
                        " ".join(
                            f'<form class="inline" method="post" action="/wishlist/{i}/{a}" data-fetch data-remove><button>{t}</button></form>'
                            for a, t in (("move", "Move to basket"), ("remove", "Remove"))
                        ),
                    ]
                    for i in w
                ],
            )
            if w
            else "<p>Your wish list is empty.</p>",
        )
        return None

    def v_preferences(self, *_):
        p, boxes = (
            self.u["prefs"],
            {"offers": "Weekly offers email", "texts": "Delivery text alerts", "bags": "Pack without bags"},
        )
        if self.post:
            if self.f.get("subs") not in SUBS:
                return self.go("/preferences", "Choose a substitution rule.", True)
            for k in boxes:
                p[k] = k in self.f or (p[k] and bug("untick_ignored"))
            if bug("optout_kills_texts") and not p["offers"]:
                p["texts"] = False
            p["subs"] = SUBS[max(0, SUBS.index(self.f["subs"]) - bug("substitution_off_by_one"))]
            return self.go("/preferences", "Preferences saved.")
        self.page(
            "Preferences",
            f'<form method="post" data-fetch action="/preferences"><p><label for="subs">Substitutions</label><select id="subs" name="subs">{opts(SUBS, p["subs"])}</select></p><fieldset><legend>Messages and packing</legend>'
            + "".join(
                f'<div><label><input type="checkbox" name="{k}"{" checked" * p[k]}> {t}</label></div>'
                for k, t in boxes.items()
            )
            + "</fieldset><p><button>Save preferences</button></p></form>",
        )
        return None


def truth(sid):
    u = S["users"][MAYA]
    b, t, o = u["basket"], totals(u), {x["no"]: x for x in u["orders"]}
    book = {a["label"]: a for a in u["addresses"]}

    def did(kind, **k):
        return [x for x in S["log"] if x["kind"] == kind and all(x[a] == v for a, v in k.items())]

    return {
        "search": lambda: any(sorted(x["ids"]) == [9, 10, 17] for x in did("list", q="tomato")),
        "filter_sort": lambda: any(x["ids"] == [15, 14, 12, 13, 16] for x in did("list", cat="Bakery", sort="asc")),
        "review": lambda: any(
            r["pid"] == 12
            and r["by"] == u["name"]
            and r["stars"] == 4
            and "Lovely crust and it keeps well for days" in r["text"]
            for r in S["reviews"]
        ),
        "add_to_basket": lambda: b.get(2) == 3,
        "change_quantity": lambda: b.get(7) == 5 and t["sub"] == 1775,
        "remove_line": lambda: 5 not in b and 4 in b,
        "coupon": lambda: u["coupon"] == "FRESH10" and t["off"] == 142 and t["total"] == 1668,
        "expired_coupon": lambda: did("told_expired") and t["total"] == 1810,
        "wishlist_move": lambda: 18 in b and 18 not in u["wish"],
        "checkout": lambda: (
            not b
            and any(x.get("new") and x["to"].startswith("2 Temple Quay") and x["total"] == 1810 for x in o.values())
        ),
        "cancel_order": lambda: (
            listed_status(o["LL-1034"]) == o["LL-1034"]["status"] == "Cancelled"
            and o["LL-1043"]["status"] == "Confirmed"
        ),
        "cancel_dispatched": lambda: did("cancel", no="LL-1029") and o["LL-1029"]["status"] == "Dispatched",
        "reschedule": lambda: o["LL-1043"]["day"] == date(2030, 6, 21) and o["LL-1043"]["slot"] == "Morning",
        "add_address": lambda: (
            "Mum" in book
            and line(book["Mum"]) == "8 Orchard Close, Frome, BA11 2QR"
            and all(book.get(a["label"]) == a for a in seed()["users"][MAYA]["addresses"])
        ),
        "default_address": lambda: [k for k, a in book.items() if a["default"]] == ["Work"],
        "preferences": lambda: u["prefs"]["subs"] == SUBS[2] and not u["prefs"]["offers"] and u["prefs"]["texts"],
    }.get(sid, lambda: False)()


if __name__ == "__main__":
    S.update(seed())
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), App).serve_forever()
