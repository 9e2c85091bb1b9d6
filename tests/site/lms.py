"""A small LTI 1.3 platform on loopback, as strict as Moodle about what the site sends it."""

import contextlib
import secrets
import threading
import time
from datetime import datetime
from urllib.parse import parse_qsl, urlsplit

import jwt
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, request
from werkzeug.serving import WSGIRequestHandler, make_server

from bareme.cli import bareme
from bareme.course.folders import Course
from bareme.records.access.lti import Account, Classroom, LtiRecords
from tests.site.support import Visitor

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/"
PAGE = "/teacher/platforms/"


def user(subject, name, email="", username="", roles=("membership#Learner",)):
    first, _, last = name.partition(" ")
    claims = {"sub": subject, "given_name": first, "family_name": last, "email": email}
    return claims | {f"{CLAIM}ext": {"user_username": username}, f"{CLAIM}roles": [ROLE + r for r in roles]}


ZOE = user("7", "Zoé Martin", "Zoe@example.org", "zmartin")
LUC = user("8", "Luc Roy", "l.roy@example.org", "luc")
ADA = user("2", "Ada Byron", "ada@example.org", "ada", ["membership#Instructor"])


def new_key():
    return rsa.generate_private_key(65537, 2048)


class _Quiet(WSGIRequestHandler):
    def log(self, *words):
        pass


class Lms:
    """`marks` is its gradebook, by column and user. With an `outage`, it answers all marks with that."""

    def __init__(self):
        self.key, self.key_id, self.tool_key, self.tokens = new_key(), secrets.token_hex(), None, {}
        self.reset()
        app = Flask(__name__)
        app.get("/mod/lti/certs.php")(self._keys)
        app.post("/mod/lti/token.php")(self._token)
        app.post("/<client>/<column>/scores")(self._score)
        self._server = make_server("127.0.0.1", 0, app, request_handler=_Quiet)
        self.address = f"http://127.0.0.1:{self._server.port}"

    def reset(self):
        self.marks, self.posts, self.outage = {}, 0, None

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()

    def _keys(self):
        public = jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        return {"keys": [public | {"kid": self.key_id, "alg": "RS256"}]}

    def _token(self):
        try:
            claims = jwt.decode(
                request.form["client_assertion"], self.tool_key, ["RS256"], audience=request.url
            )
        except jwt.PyJWTError:
            return request.form["client_assertion"], 400
        assert request.form["scope"] == SCORE
        self.tokens[token := secrets.token_hex()] = claims["sub"]
        return {"access_token": token, "expires_in": 3600}

    def _score(self, client, column):
        self.posts += 1
        if self.outage:
            return request.authorization.token, self.outage, {"Location": "/maintenance"}
        if self.tokens.get(request.authorization.token) != client:
            abort(401)
        score = request.get_json()
        assert request.args["type_id"] and datetime.fromisoformat(score["timestamp"]).tzinfo
        is_graded = score["gradingProgress"] == "FullyGraded"
        self.marks[column, score["userId"]] = (
            (score["scoreGiven"], score["scoreMaximum"]) if is_graded else None
        )
        return ""

    def id_token(self, asked, claims, key=None, algorithm="RS256"):
        """The answer to this authentication request. A claim that is None is left out."""
        client, link = asked["client_id"], claims.get(f"{CLAIM}resource_link", {"id": "tp"})
        column = f"{self.address}/{client}/{client}-{link['id']}?type_id=1"
        usual = {
            "iss": self.address,
            "aud": client,
            "nonce": asked["nonce"],
            "iat": int(time.time()),
            "exp": int(time.time()) + 600,
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}deployment_id": "1",
            f"{CLAIM}context": {"id": "12", "title": "Statistics <b>101"},
            f"{CLAIM}resource_link": link,
            f"{CLAIM}custom": {"assignment": "stats"},
            GRADES: {"scope": [SCORE], "lineitem": column},
        }
        given = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode(
            given, None if algorithm == "none" else key or self.key, algorithm, {"kid": self.key_id}
        )


class Connected:
    """A site, registered with the platform as a teacher would do it, with one course accepted."""

    def __init__(self, site, lms):
        self.site, self.lms, self.teacher = site, lms, site.teacher()
        lms.reset()
        printed = self.command("setup").output
        lms.tool_key = printed[printed.index("-----BEGIN") : printed.index("Moodle then")]
        self.register("a")

    def command(self, *words):
        with contextlib.chdir(self.site.course.root):
            return CliRunner().invoke(bareme, ["lti", *words])

    def register(self, client):
        added = self.command(
            "add", client, f"--moodle={self.lms.address}", f"--client-id={client}", "--deployment=1"
        )
        assert added.exit_code == 0, added.exception
        self.click(ADA, client)
        for classroom in self.rows(Classroom, platform=client):
            self.teacher.post(f"{PAGE}course", id=classroom.id, do="accept")

    def rows(self, kind, **values):
        with LtiRecords(Course(self.site.course.root)) as records:
            return records.all(kind, **values)

    def decide(self, claims, action, **fields):
        (account,) = self.rows(Account, subject=claims["sub"])
        return self.teacher.post(f"{PAGE}account", id=account.id, do=action, **fields)

    def begin(self, client="a", browser=None):
        """A browser, and the request that the site sends it to make."""
        browser = browser or Visitor(self.site.app)
        sent = browser.post("/lti/login", iss=self.lms.address, client_id=client, login_hint="hint")
        assert sent.location.startswith(f"{self.lms.address}/mod/lti/auth.php?")
        return browser, dict(parse_qsl(urlsplit(sent.location).query))

    def click(self, claims, client="a", browser=None):
        browser, asked = self.begin(client, browser)
        token = self.lms.id_token(asked, claims)
        browser.answer = browser.post(asked["redirect_uri"], id_token=token, state=asked["state"])
        if browser.answer.status_code == 303:
            browser.answer = browser.get(browser.answer.location)
        return browser


def signed_in_as(browser):
    """The id in the page's header, or None."""
    page = browser.get("/", follow_redirects=True).text
    return page.partition("<span>")[2].partition("</span>")[0] or None
