"""`bareme serve` itself: a student on a phone, by keyboard alone, across a `kill -9`."""

import json
import re

import psutil
from playwright.sync_api import expect

from bareme.course.folders import Course
from bareme.records.access.links import Person
from tests.browsing import chromium, free_port
from tests.site.support import enrol, secret_of, serving


def tab_to(tab, target):
    for _ in range(15):
        tab.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"the keyboard does not reach {target}")


def test_a_receipt_outlives_the_server_and_the_feedback_comes_without_reloading(course, tmp_path):
    enrol(course)
    secret, port = secret_of(course, Person("student", "zoe")), f"--port={free_port()}"
    (work := tmp_path / "TP Zoé.ipynb").write_text(json.dumps(course.notebook(etendue=None, question=None)))
    with chromium() as browser:
        # While the course is locked, no result can be saved.
        with Course(course.root).lock(), serving(course, port) as (server, address):
            tab = browser.tab(address)
            tab.set_viewport_size({"width": 360, "height": 740})
            tab.goto(f"/sign-in#{secret}")
            expect(tab.get_by_role("heading", name="Vos devoirs")).to_be_visible()
            tab_to(tab, tab.get_by_role("link", name="Statistiques"))
            tab.keyboard.press("Enter")
            expect(tab.get_by_role("heading", level=1)).to_have_text("Statistiques")
            tab_to(tab, chooser := tab.get_by_label("Déposez votre notebook"))
            chooser.set_input_files(work)
            tab_to(tab, tab.get_by_role("button", name="Rendre ma copie"))
            tab.keyboard.press("Enter")
            expect(tab.get_by_text("Votre copie est bien arrivée.")).to_be_visible()
            listening = psutil.Process(server.pid).net_connections()
            assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
            server.kill()
            log = server.stdout.read()
        tab.evaluate("window.isTheSamePage = true")
        with serving(course, port) as (server, _):
            page = tab.frame_locator("iframe")
            expect(page.get_by_role("navigation")).to_contain_text(re.compile(r"etendue\s*0 / 6"))
            assert tab.evaluate("window.isTheSamePage && document.documentElement.scrollWidth <= innerWidth")
            assert any("stats zoe: 12 / 20" in line for line in server.stdout)
            server.terminate()
            log += server.stdout.read()
        assert browser.faults == []
    assert secret not in log and "Traceback" not in log and "Stopped." in log
    assert course.standings()["zoe"].score == 12
