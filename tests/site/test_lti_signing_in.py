"""A click on the platform: good and bad tokens, roles, and who the student is."""

import html
import json
import random
import re
import stat
import time

import pytest

from bareme.course.folders import Course
from bareme.records.access.lti import Account, Classroom, Platform, Refusal
from bareme.records.collected import add_to_roster
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from bareme.web.lti import calling
from tests.site.lms import ADA, CLAIM, LUC, PAGE, ZOE, Connected, Lms, new_key, signed_in_as, user
from tests.site.support import enrol

pytestmark = pytest.mark.filterwarnings("ignore:Passing a key that is not a jwt.Key")


@pytest.fixture(scope="module")
def lms():
    with Lms() as running:
        yield running


@pytest.fixture
def lti(site, lms):
    return Connected(site, lms)


def enrolled(lti):
    with Gradebook(Course(lti.site.course.root)) as gradebook:
        return gradebook.students()


def test_a_click_opens_the_assignment_even_from_a_frame_or_after_a_change_of_keys(lti, lms, monkeypatch):
    zoe = lti.click(ZOE | {"iat": int(time.time()) + 30})
    assert (zoe.answer.location, signed_in_as(zoe)) == ("/assignments/stats/", "zoe")
    by_address = {f"{CLAIM}custom": None, f"{CLAIM}target_link_uri": "https://x/lti/launch?assignment=stats"}
    assert lti.click(ZOE | by_address).answer.location == "/assignments/stats/"
    assert lti.click(ZOE | {f"{CLAIM}custom": {"assignment": "../stat"}}).answer.location == "/"
    assert "no assignment named ../stat" in lti.teacher.get(PAGE).text

    at_work = lti.site.student("zoe")
    lti.click(ZOE, browser=at_work)
    assert at_work.post("/assignments/stats/").status_code == 422, "the form of an open tab is still good"
    assert signed_in_as(lti.click(LUC, browser=at_work)) == "luc"

    asked = {"iss": lms.address, "login_hint": "7", "lti_message_hint": '{"a": "<&>"}'}
    framed = zoe.client.post("/lti/login", data=asked, headers={"Sec-Fetch-Dest": "iframe"})
    assert "frame-ancestors" not in framed.headers["Content-Security-Policy"] and "csrf" not in framed.text
    in_a_tab = zoe.get(html.unescape(re.search(r'href="([^"]+)" target="_blank"', framed.text)[1]))
    assert "lti_message_hint=%7B%22a%22%3A+%22%3C%26%3E%22%7D" in in_a_tab.location
    assert {"Secure", "HttpOnly", "SameSite=None"} <= set(in_a_tab.headers["Set-Cookie"].split("; "))

    monkeypatch.setattr(calling, "KEYS_LAST_AT_LEAST", 0)
    lms.key, lms.key_id = new_key(), "second"
    assert signed_in_as(lti.click(ZOE)) == "zoe"


def test_a_bad_token_signs_nobody_in_and_the_teacher_reads_why(lti, caplog):
    lti.register("b")
    tokens = []

    def refused(browser, token, state):
        tokens.append(token)
        assert browser.post("/lti/launch", id_token=token, state=state).status_code == 401
        assert signed_in_as(browser) is None
        return max(lti.rows(Refusal), key=lambda refusal: refusal.at).id

    for kind, claims, signing in [
        ("signature", {}, {"key": new_key()}),
        ("audience", {"aud": "b"}, {}),
        ("signature", {}, {"algorithm": "none"}),
        ("audience", {"aud": ["a", "other"]}, {}),
        ("signature", {}, {"algorithm": "HS256", "key": "k" * 32}),
        ("audience", {"azp": "other"}, {}),
        ("issuer", {"iss": "https://elsewhere.example.org"}, {}),
        ("expiry", {"exp": int(time.time()) - 5}, {}),
        ("signature", {"exp": None}, {}),
        ("nonce", {"nonce": lti.begin()[1]["nonce"]}, {}),
        ("deployment", {f"{CLAIM}deployment_id": "2"}, {}),
        ("nonce", {"nonce": None}, {}),
        ("message", {f"{CLAIM}version": "1.1"}, {}),
        ("signature", {"sub": None}, {}),
        ("context", {f"{CLAIM}context": None}, {}),
    ]:
        browser, asked = lti.begin()
        assert refused(browser, lti.lms.id_token(asked, ZOE | claims, **signing), asked["state"]) == kind

    browser, asked = lti.begin()
    token, state = lti.lms.id_token(asked, ZOE), asked["state"]
    assert refused(browser, token, "another") == "state"
    assert refused(browser, token[:40] + "é", state) == "format"
    assert refused(lti.site.stranger(), token, state) == "state"
    other, others_request = lti.begin()
    assert refused(other, token, others_request["state"]) == "nonce"
    copy = lti.site.stranger()
    copy.client._cookies = dict(browser.client._cookies)
    onward = browser.post("/lti/launch", id_token=token, state=state).location
    assert [each.get(onward).status_code for each in (other, browser, browser)] == [401, 303, 401]
    assert refused(copy, token, state) == "replay"
    for asked in ({}, {"iss": "https://elsewhere.example.org"}, {"iss": lti.lms.address}):
        assert other.post("/lti/login", **asked).status_code == 401

    shown = lti.teacher.get(PAGE).text + lti.command("status").output
    assert shown.count("the token had already been used") == 2 and "refused (replay)" in caplog.text
    kept = shown + caplog.text + (lti.site.course.root / ".bareme/lti.db").read_text("latin-1")
    assert not any(token[-30:] in kept for token in tokens)


def test_only_an_accepted_course_lets_in_and_only_by_its_own_roles(lti):
    elsewhere = {f"{CLAIM}context": {"id": "13", "title": "Pottery"}}
    assert [signed_in_as(lti.click(claims | elsewhere)) for claims in (ADA, ZOE)] == [None, None]
    page = lti.teacher.get(PAGE).text
    assert "Pottery (id 13)" in page and "Statistics &lt;b&gt;101" in page
    for roles in (
        ["membership#Mentor"],
        ["institution/person#Instructor", "system/person#Administrator"],
        [],
    ):
        assert signed_in_as(lti.click(user("3", "Eve Ray", roles=roles))) is None
    for also in ("institution/person#Instructor", "membership/Instructor#TeachingAssistant"):
        zoe = lti.click(user("7", "Zoé Martin", "zoe@example.org", roles=["membership#Learner", also]))
        assert (signed_in_as(zoe), zoe.get("/teacher/").status_code) == ("zoe", 403)

    ada = lti.click(ADA)
    assert (signed_in_as(ada), ada.get(PAGE).status_code) == ("Ada Byron", 403)
    lti.decide(ADA, "teacher")
    assert (ada := lti.click(ADA)).get(PAGE).status_code == 200
    lti.decide(ADA, "bar")
    assert (signed_in_as(ada), signed_in_as(lti.click(ADA))) == (None, None)
    lti.decide(ADA, "assistant")
    ada, (accepted,) = lti.click(ADA), lti.rows(Classroom, is_accepted=True)
    lti.teacher.post(f"{PAGE}course", id=accepted.id, do="forget")
    assert (signed_in_as(ada), signed_in_as(lti.click(ZOE))) == (None, None)


def test_an_account_in_doubt_waits_for_the_teacher(lti):
    enrol(lti.site.course, [Student("kim", "Kim", "Lee", "kim@example.org")])
    doubtful = {
        "may be zoe": user("20", "Martin ZOE", "other@example.org", "other"),
        "email of zoe, whose name is another": user("21", "Max Weber", "zoe@example.org"),
        "username of luc, whose name is another": user("22", "Luc Petit", "", "luc"),
        "username of kim, whose email is another": user("23", "Kim Lee", "lee@example.org", "kim"),
        "fits kim and luc": user("24", "Kim Lee", "kim@example.org", "luc"),
        "no enrolled student has": user("25", "Nour <Haddad>", "nour@example.org"),
        "neither an email nor a username": user("26", ""),
    }
    before = enrolled(lti)
    for reason, claims in doubtful.items():
        assert signed_in_as(lti.click(claims)) is None
        assert reason in lti.rows(Account, subject=claims["sub"])[0].reason
    page = lti.teacher.get(PAGE).text
    assert enrolled(lti) == before and all(reason in page for reason in doubtful)

    assert [signed_in_as(lti.click(claims)) for claims in (ZOE, LUC)] == ["zoe", "luc"]
    assert signed_in_as(lti.click(ZOE | {"sub": "27"})) is None
    assert signed_in_as(lti.click(ZOE | {"email": "kim@example.org", "given_name": "Kim"})) == "zoe"
    twin, nour = doubtful["may be zoe"], doubtful["no enrolled student has"]
    assert [lti.decide(twin, "tie", student=name).status_code for name in ("zoe", "nobody")] == [422, 422]
    zoe = lti.click(ZOE)
    lti.decide(ZOE, "bar")
    assert (signed_in_as(zoe), signed_in_as(lti.click(ZOE))) == (None, None)
    lti.decide(twin, "tie", student="zoe")
    for _twice in range(2):
        lti.decide(nour, "enrol")
    assert [signed_in_as(lti.click(claims)) for claims in (twin, nour)] == ["zoe", "nour"]
    assert enrolled(lti) == before | {"nour": Student("nour", "Nour", "‹Haddad›", "nour@example.org")}

    with Gradebook(Course(lti.site.course.root)) as gradebook:
        gradebook.correct(Student("luc", "Luc", "Besson", "besson@example.org"))
    assert signed_in_as(lti.click(LUC)) is None


def test_a_class_with_no_list_enrols_itself_and_no_two_people_are_ever_one_student(lti):
    lti.register("b")
    assert [signed_in_as(lti.click(claims)) for claims in (ZOE, LUC)] == ["zoe", "luc"]
    assert signed_in_as(lti.click(user("30", "Ana Diaz", "ana@example.org", "adiaz"))) == "adiaz"
    lti.click(ADA)
    assert signed_in_as(lti.click(ADA | {f"{CLAIM}roles": ["Learner"]})) is None
    draw, owners = random.Random(0), {"zoe": "7", "luc": "8", "adiaz": "30"}
    for _ in range(30):
        subject, name = (
            str(draw.randrange(40, 52)),
            draw.choice(["Zoé Martin", "Jo Li", "Al Wu", "Bo Ek", "Cy Ng"]),
        )
        email, username = (
            f"{draw.choice(['zoe', 'jo', 'al', subject])}@example.org",
            draw.choice(["luc", subject]),
        )
        if student := signed_in_as(lti.click(user(subject, name, email, username), draw.choice("ab"))):
            assert owners.setdefault(student, subject) == subject
    assert len(set(owners.values())) == len(owners) > 4 and owners.keys() == enrolled(lti).keys()
    add_to_roster(Course(lti.site.course.root), {"zoe"})
    assert signed_in_as(lti.click(user("31", "Ida Berg", "ida@example.org"))) is None


def test_a_site_that_is_not_set_up_has_no_such_pages(site):
    assert {site.stranger().get(f"/lti/{name}").status_code for name in ("keys", "login", "enter")} == {404}
    assert "bareme lti setup" in site.teacher().get(PAGE).text


def test_the_command_keeps_its_key_private_and_refuses_a_bad_registration(lti):
    key = lti.site.course.root / ".bareme/lti.key"
    before, for_canvas = key.read_bytes(), lti.command("setup", "--canvas").output
    tool = json.loads(for_canvas[for_canvas.index("{") : for_canvas.rindex("}") + 1])
    assert (key.read_bytes(), stat.S_IMODE(key.stat().st_mode)) == (before, 0o600)
    (public,) = lti.site.stranger().get(tool["public_jwk_url"]).json["keys"]
    assert public.keys() == {"alg", "e", "kid", "kty", "n", "use"}
    for said, words in {
        "https": ["c", "--moodle=http://moodle.example.org"],
        "--token-url": ["c", "--issuer=https://example.org"],
        "already registered": ["c", f"--moodle={lti.lms.address}"],
        "another registration": ["a", "--canvas"],
        "as a name": ["c.d", "--canvas"],
    }.items():
        assert said in str(lti.command("add", *words, "--client-id=a", "--deployment=1").exception)
    assert [platform.id for platform in lti.rows(Platform)] == ["a"]
    ada = lti.click(ADA)
    assert lti.command("remove", "a").exit_code == 0
    assert (lti.rows(Platform), lti.rows(Classroom), signed_in_as(ada)) == ([], [], None)
