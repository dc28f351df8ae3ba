from support.site import Reply

from behave_vdd.evidence.actions import Click, Visit


def test_a_stranger_has_no_cookies_and_writes_nothing(visit, site):
    site.pages["/"] = Reply("Home", headers={"Set-Cookie": "who=ana"})
    site.pages["/who"] = lambda request: f"<p>{request.headers.get('Cookie')}<form method=post><button>Go</button>"
    visitor = visit()
    for as_stranger, seen in ((False, "who=ana"), (True, "None")):
        with visitor.session.inspection(as_stranger=as_stranger) as side:
            looker = visitor.beside(side)
            looker.do(Visit, url="/who")
            assert looker.texts[0] == seen
            looker.attempt(Click, "Go")
    assert not site.writes
    assert visitor.session.look().page.texts[0].text == "Home"


def test_the_side_tab_is_emptied_before_the_customer_goes_on(visit, site):
    site.pages["/"] = site.pages["/list"] = "Home"
    visitor = visit()
    with visitor.session.inspection() as side:
        visitor.beside(side).do(Visit, url="/list")
    visitor.session.look()
    assert side.with_page(lambda page: page.url) == "about:blank"
