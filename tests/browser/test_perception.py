from support.site import Site

from behave_vdd.browser import perception
from behave_vdd.evidence.actions import Click, Fill


def kinds_around(visitor, item):
    return [region.kind for region in visitor.page.around(item)]


def test_controls_are_named_as_a_sighted_person_would_name_them(visit):
    visitor = visit("""
        <label for=a>Title *</label><input id=a>
        <div><div>City</div><input placeholder="e.g. Paris"></div>
        <table><tr><td>Postcode:<td><input></table>
        <div><p>Welcome back</p><input placeholder=Nickname></div>
        <p><input type=checkbox> Remember me</p>
        <button><i class="fa-solid fa-trash"></i></button><button title=Share>➦</button>
        <a href=/cart><img alt=Basket></a><input type=submit value=Send>
        <span style="cursor:pointer">Archive</span><span id=s>Pin</span>
        <script>s.addEventListener("click", () => {})</script>""")
    assert [(control.role, control.name) for control in visitor.page.controls] == [
        *[("textbox", name) for name in ("Title", "City", "Postcode", "Nickname")],
        ("checkbox", "Remember me"), ("button", "trash"), ("button", "Share"), ("link", "Basket"),
        ("button", "Send"), ("button", "Archive"), ("button", "Pin"),
    ]  # fmt: skip
    assert visitor.control("Title").required


def test_text_never_holds_what_a_field_or_an_editor_holds(visit):
    visitor = visit("""
        <h1>Note</h1><label>A <input value=typed1></label><label>B <textarea>typed2</textarea></label>
        <select><option>typed3</select><div contenteditable aria-label=C><p>typed4</p></div>
        <div class=CodeMirror><pre>typed5</pre></div><div role=combobox aria-label=D>typed6</div>
        <iframe title=E srcdoc="<body contenteditable>typed7"></iframe><input type=password value=typed8>""")
    assert visitor.texts == ["Note", "A", "B"]
    assert [control.value for control in visitor.page.controls] == [f"typed{n}" for n in range(1, 8)] + ["••••••••"]


def test_only_rendered_text_is_read(visit):
    visitor = visit("""
        <p>Pay <b>£</b><b>9</b> <a href=/x>now</a><p hidden>no<p style="visibility:hidden">no<p style="opacity:0">no
        <p style="position:absolute;left:-9999px">no<div style="height:0;overflow:hidden">no</div>
        <details><summary>More</summary>no</details><p style="margin-top:3000px">Below the fold""")
    assert visitor.texts == ["Pay £9 now", "More", "Below the fold"]


def test_a_table_of_plain_boxes_has_columns_and_a_struck_price_is_the_old_one(visit):
    visitor = visit("""
        <style>.head,.line{display:grid;grid-template-columns:1fr 1fr 1fr}</style>
        <div class=head><div>Item</div><div>Colour</div><div>Price</div></div>
        <div class=line><div>Mug</div><div><s>Red</s></div><div>£4 <del>£5.00</del></div></div>""")
    assert [(text.text, text.column or text.kind) for text in visitor.page.texts] == [
        *[(caption, "label") for caption in ("Item", "Colour", "Price")],
        *[("Mug", "Item"), ("Red", "Colour"), ("£4 was £5.00", "Price")],
    ]


def test_values_know_their_column_or_term_and_their_record(visit):
    visitor = visit("""
        <table><thead><tr><th>Name<th>Role<th>Active<tbody>
        <tr><td rowspan=2>Ana<td>Admin<td><img alt=Yes width=12><tr><td>Editor<td><button>Remove</button></table>
        <table><tr><th>Shipping<th>Free<tr><th>Tax<td>£2</table>
        <dl><dt>Plan:<dd>Pro</dl><div style="display:flex"><span>Total</span><span>£9</span></div>
        <div><div class=x><h3>Mug</h3><button>Buy</button></div>
        <div class=x><h3>Pot</h3><button>Get</button></div></div>""")
    columns = {text.text: text.column for text in visitor.page.texts}
    assert [columns[value] for value in ("Admin", "Editor", "Yes", "£2", "Pro", "£9")] == [
        "Role", "Role", "Active", "Tax", "Plan", "Total",
    ]  # fmt: skip
    assert visitor.page.record_text(visitor.control("Get")) == "Pot Get"
    assert visitor.control("Get").heading == "Pot"


def test_hidden_controls_name_what_reveals_them(visit):
    visitor = visit("""
        <style>.m ul{display:none}.m:hover ul{display:block}</style>
        <details><summary>Advanced</summary><input aria-label=Slug></details>
        <button role=tab aria-controls=p>Billing</button><div id=p hidden><a href=/i>Invoices</a></div>
        <div><button aria-expanded=false>Account</button><div hidden><a href=/o>Sign out</a></div></div>
        <div class=m><a href=/shop>Shop</a><ul><li><a href=/tea>Tea</a></ul></div>
        <a href=#>Top</a><p>Text</p><div hidden><button>Never</button></div>""")
    hidden = {control.name: control.opener for control in visitor.page.controls if control.visibility == "hidden"}
    openers = {"Slug": "Advanced", "Invoices": "Billing", "Sign out": "Account", "Tea": "Shop"}
    assert hidden == {name: visitor.control(opener).ref for name, opener in openers.items()} | {"Never": ""}


def test_an_overlay_needs_no_role_and_may_hang_from_the_root(visit):
    visitor = visit("""<a href=/a>Near</a><a href=/b style="position:absolute;top:3000px">Far</a><script>
        document.documentElement.insertAdjacentHTML("beforeend",
          '<div style="position:fixed;inset:0;background:#0008"><p>Join us</p><button>No thanks</button></div>')
        </script>""")
    assert [control.visibility for control in visitor.page.controls] == ["covered", "covered", "visible"]
    assert visitor.page.enclosing(visitor.control("No thanks"), "dialog").id == visitor.page.overlay
    assert "covered" in visitor.attempt(Click, "Near").error


def test_a_panel_beside_its_backdrop_is_the_overlay_but_an_app_shell_is_none(visit):
    shell = '<div style="position:fixed;inset:0"><h1>App</h1><a href=/a>Home</a></div>'
    assert visit(shell).page.overlay is None
    visitor = visit(f"""{shell}<div style="position:fixed;inset:0"></div>
        <div style="position:fixed;right:0;top:0;width:300px;height:100%"><h2>Edit</h2><button>Save</button></div>""")
    assert visitor.page.regions[visitor.page.overlay].name == "Edit"
    assert (visitor.control("Home").visibility, visitor.control("Save").visibility) == ("covered", "visible")


def test_messages_have_a_tone_and_errors_belong_to_their_field(visit):
    visitor = visit("""
        <div class="alert alert-success">Saved</div><ul class=messages><li class=warning>Low stock</ul>
        <div class=message>Hello from Ben</div><span class="badge bg-success">Paid</span>
        <div id=recent-activity><p>Added a mug</div>
        <form><div><label>Age <input></label><div class=invalid-feedback>Too young</div></div>
        <div><label>Mail <input required></label><small>We never share it</small></div><button>Go</button></form>""")
    messages = {text.text: text.tone for text in visitor.page.texts if text.kind == "message"}
    assert messages == {"Saved": "success", "Low stock": "warning", "Too young": "error"}
    assert "recent activity" in next(visitor.page.around(visitor.text("Added a mug"))).hints
    assert (visitor.control("Age").error, visitor.control("Mail").error) == ("Too young", "")
    assert visitor.control("Mail").description == "We never share it"
    visitor.do(Click, "Go")
    assert "fill" in visitor.control("Mail").error


def test_fields_without_a_form_element_share_a_form_with_their_button(visit):
    visitor = visit("""<button>Menu</button>
        <div><div><input aria-label=Title></div><textarea aria-label=Body></textarea><button>Save</button></div>""")
    assert visitor.control("Title").form == visitor.control("Body").form == visitor.control("Save").form is not None
    assert visitor.control("Menu").form is None
    assert kinds_around(visitor, visitor.control("Title")) == ["form"]


def test_shadow_roots_and_frames_are_read_and_used(visit, site):
    with Site() as other:
        other.pages["/"] = """<input aria-label=Card><button onclick="this.after('Paid')">Pay</button>"""
        site.pages["/inner"] = """<button onclick="this.after('Framed')">Inner</button>"""
        html = f"""<x-a><b>Slotted</b></x-a><iframe src=/inner></iframe><div style="height:900px"></div>
            <iframe src="{other.url}"></iframe><p>End<script>document.querySelector("x-a").attachShadow({{mode:"open"}})
            .innerHTML = `<button onclick="this.after('Shaded')"><slot></slot></button>`</script>"""
        visitor = visit(html, allowed_origins=[other.url])
        for name in ("Slotted", "Inner", "Pay"):
            visitor.do(Click, name)
        visitor.do(Fill, "Card", text="4242")
        assert visitor.texts == ["Slotted", "Shaded", "Inner", "Framed", "Pay", "Paid", "End"]
        assert (visitor.control("Card").value, visitor.page.partial) == ("4242", False)
        stranger = visit(html)
        assert "Pay" not in stranger.texts
        assert stranger.page.partial


def test_a_long_table_is_read_whole_and_past_the_limit_is_partial(visit, monkeypatch):
    rows = "".join(f"<tr><td>Item {number}<td><a href=/{number}>Edit</a>" for number in range(2000))
    visitor = visit(f"<table><tr><th>Name<th>Action{rows}</table>")
    assert (visitor.page.record_text(visitor.page.controls[-1]), visitor.page.partial) == ("Item 1999 Edit", False)
    monkeypatch.setitem(perception.LIMITS, "elements", 100)
    assert visitor.session.look().page.partial


def test_odd_pages_are_still_read(visit):
    visitor = visit("""<form method=post><input name=children><input name=getAttribute>
        <input name=id><input name=action><input name=style><button>Go</button></form><p id=p></p>
        <script>Array.prototype.toJSON = () => "x"; JSON.stringify = null; p.append("half \\ud83d pair")</script>""")
    assert visitor.control("Go").submits == "post"
    assert visitor.texts[-1] == "half \ufffd pair"
