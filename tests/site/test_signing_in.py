"""Links, sessions, forged forms and rates."""

import csv
import io

from bareme.records.access import links
from bareme.records.access.links import Person
from bareme.web import rates
from tests.site.support import Visitor, secret_of

ZOE = Person("student", "zoe")


def test_a_link_signs_its_owner_in_and_nothing_secret_is_stored(site):
    secret = secret_of(site.course, ZOE)
    stranger = site.stranger()
    answer = stranger.post("/sign-in", link=f" http://127.0.0.1:8000/sign-in#{secret}\n")
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert "Zoé Martin" in stranger.get("/", follow_redirects=True).text
    stored = b"".join(path.read_bytes() for path in site.course.root.rglob("*") if path.is_file())
    assert secret.encode() not in stored
    assert cookie.split(";")[0].split("=")[1].encode() not in stored


def test_a_wrong_link_or_one_posted_by_another_site_opens_nothing(site):
    secret, stranger = secret_of(site.course, ZOE), site.stranger()
    for link in ("", secret[:-1], "é" * 50, "' OR 1=1 --"):
        assert stranger.post("/sign-in", link=link).status_code == 401
    forged = stranger.client.post("/sign-in", data={"link": secret}, headers={"Sec-Fetch-Site": "cross-site"})
    assert forged.status_code == 403
    assert stranger.get("/assignments/").status_code == 401


def test_the_teacher_exports_links_and_revokes_one(site):
    teacher = site.teacher()
    rows = csv.DictReader(io.StringIO(teacher.post("/teacher/links.csv").data.decode("utf-8-sig")))
    found = {row["student"]: row["link"] for row in rows}
    zoe, luc = Visitor(site.app, found["zoe"]), Visitor(site.app, found["luc"])
    teacher.post("/teacher/links/revoke", student="zoe")
    assert (zoe.get("/assignments/").status_code, luc.get("/assignments/").status_code) == (401, 200)
    assert site.stranger().post("/sign-in", link=found["zoe"]).status_code == 401


def test_a_session_ends_at_sign_out_or_with_time(site, monkeypatch):
    zoe, copy = site.student(), site.stranger()
    copy.client._cookies = dict(zoe.client._cookies)
    assert copy.get("/assignments/").status_code == 200
    zoe.post("/sign-out")
    assert copy.get("/assignments/").status_code == 401
    luc, later = site.student("luc"), links.time.time() + links.SESSION_LASTS.total_seconds() + 1
    monkeypatch.setattr(links.time, "time", lambda: later)
    assert luc.get("/assignments/").status_code == 401


def test_rates_are_each_persons_own(site, monkeypatch):
    zoe, luc, stranger = site.student(), site.student("luc"), site.stranger()
    monkeypatch.setattr(rates, "WINDOW", 3600)
    monkeypatch.setattr(rates, "EACH_MINUTE", {"requests": 3, "refusals": 2})
    site.app.extensions["bareme.rates"] = rates.Rates()
    assert [zoe.get("/assignments/").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [stranger.post("/sign-in", link="x").status_code for _ in range(3)] == [401, 401, 429]
    assert luc.get("/assignments/").status_code == 200
    assert stranger.post("/sign-in", link=secret_of(site.course, Person("student", "luc"))).status_code == 303
