"""Every route, as a stranger, as another student, as its owner, and without the token against forgery."""

import io
import json

from tests.site.support import Visitor

VALUES = {"name": "stats", "number": 1, "notebook": "stats", "filename": "stats.ipynb"}
PUBLIC = {"static", "signing_in.home", "signing_in.form", "signing_in.sign_in"}


def routes(app):
    """Each route's view, method and address. A part that is not known here gets any value."""
    addresses = app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            values = {name: VALUES.get(name, 1) for name in rule.arguments}
            yield rule.endpoint, method, addresses.build(rule.endpoint, values, method)


def ask(visitor: Visitor, method, address):
    return visitor.post(address) if method == "POST" else visitor.get(address)


def test_every_route_is_closed_to_those_it_does_not_name(site):
    visitors = {"student": site.student(), "assistant": site.assistant(), "teacher": site.teacher()}
    for endpoint, method, address in routes(site.app):
        view = site.app.view_functions[endpoint]
        if endpoint in PUBLIC or endpoint.startswith("lti"):
            continue
        assert ask(site.stranger(), method, address).status_code == 401, address
        assert ("student" in view.roles) == (not address.startswith("/teacher")), address
        for role, visitor in visitors.items():
            if role not in view.roles:
                assert ask(visitor, method, address).status_code == 403, address
            elif method != "GET":
                for token in ("", visitors["student" if role != "student" else "teacher"].csrf):
                    forged = visitor.client.open(address, method=method, data={"csrf": token})
                    assert forged.status_code == 403, address
    assert visitors["assistant"].get("/teacher/links").status_code == 403


def test_an_attempt_is_its_owners_alone(site):
    zoe, luc = site.student("zoe"), site.student("luc")
    notebook = json.dumps(site.course.notebook()).encode()
    assert zoe.post("/assignments/stats/", work=(io.BytesIO(notebook), "de-zoe.ipynb")).status_code == 303
    for endpoint, method, address in routes(site.app):
        if method == "GET" and endpoint.startswith("student."):
            other, owner = luc.get(f"{address}?student=zoe"), zoe.get(address)
            assert other.status_code == (404 if "/attempts/" in address else 200), address
            assert b"de-zoe" not in other.data and b"Tentative 1" not in other.data
            # Nothing grades here, so there is no feedback yet.
            assert owner.status_code < 300 or endpoint == "student.feedback", address
            assert "frame-ancestors" in owner.headers["Content-Security-Policy"]
    assert site.student("gone").get("/assignments/").status_code == 403
