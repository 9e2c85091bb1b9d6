"""Registers a platform, and says what it must be told in return."""

import json
from urllib.parse import urlsplit

from ...course.folders import Course
from ...errors import Problem
from ...records.access.links import Links
from ...records.access.lti import Account, Classroom, LtiRecords, Member, Platform
from .calling import SCORE_SCOPE
from .identity import as_staff
from .keys import key_pair, make_key_pair

LOOPBACK = ("127.0.0.1", "localhost", "::1")
CANVAS = {
    "issuer": "https://canvas.instructure.com",
    "login_url": "https://sso.canvaslms.com/api/lti/authorize_redirect",
    "token_url": "https://sso.canvaslms.com/login/oauth2/token",
    "keys_url": "https://sso.canvaslms.com/api/lti/security/jwks",
}


def moodle_at(address: str) -> dict[str, str]:
    root = address.strip().rstrip("/")
    return {
        "issuer": root,
        "login_url": f"{root}/mod/lti/auth.php",
        "token_url": f"{root}/mod/lti/token.php",
        "keys_url": f"{root}/mod/lti/certs.php",
    }


def is_private(address: str) -> bool:
    """Whether nobody can listen in on the way."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return bool(parts.hostname) and (
        parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)
    )


def register(course: Course, platform: Platform) -> None:
    """Under a name that is in use, the addresses and the deployments are replaced."""
    if not (platform.id.isascii() and platform.id.replace("-", "").replace("_", "").isalnum()):
        raise Problem(f"{platform.id!r} will not do as a name: use letters, digits, - and _.")
    for address in (platform.login_url, platform.token_url, platform.keys_url):
        if not is_private(address):
            raise Problem(f"{address!r} must start with https://, so nothing was registered.")
    make_key_pair(course)
    with LtiRecords(course) as records:
        for other in records.all(Platform):
            is_the_same = (other.issuer, other.client_id) == (platform.issuer, platform.client_id)
            if is_the_same and other.id != platform.id:
                raise Problem(f"This platform and client id are already registered, as {other.id}.")
            if other.id == platform.id and not is_the_same:
                raise Problem(f"{other.id} is another registration: choose another name, or remove it first.")
        records.save(platform)


def disconnect(course: Course, records: LtiRecords, gone: Platform | Classroom) -> None:
    """Its staff are signed out. Accounts stay tied to their students, should it come back."""
    if isinstance(gone, Platform):
        for classroom in records.all(Classroom, platform=gone.id):
            disconnect(course, records, classroom)
        records.remove(gone)
        return
    with Links(course) as links:
        for member in records.all(Member, classroom=gone.id, is_student=False):
            links.revoke(map(as_staff, records.all(Account, id=member.account)))
    records.remove(gone)


def _for_moodle(course: Course, site: str) -> str:
    return f"""In Moodle, add an external tool with these settings:

  Tool URL                 {site}/lti/launch
  LTI version              LTI 1.3
  Public key type          RSA key
  Initiate login URL       {site}/lti/login
  Redirection URI(s)       {site}/lti/launch
  Default launch container New window
  Services                 IMS LTI Assignment and Grade Services: use this service for grade sync only
  Privacy                  share the name and the email, and accept grades: always
  Public key

{key_pair(course).public}
Moodle then shows a client ID and a deployment ID. Give them to:

  bareme lti add moodle --moodle https://YOUR-MOODLE --client-id ID --deployment ID"""


def _for_canvas(course: Course, site: str) -> str:
    placement = {"placement": "assignment_selection", "message_type": "LtiResourceLinkRequest"}
    settings = {"windowTarget": "_blank", "placements": [placement]}
    tool = {
        "title": "Barème",
        "description": "Hand in notebooks, and read their feedback",
        "oidc_initiation_url": f"{site}/lti/login",
        "target_link_uri": f"{site}/lti/launch",
        "public_jwk_url": f"{site}/lti/keys",
        "scopes": [SCORE_SCOPE],
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(site).netloc,
                "privacy_level": "public",
                "settings": settings,
            }
        ],
    }
    return f"""In Canvas, add an LTI developer key with the redirect URI {site}/lti/launch, and paste:

{json.dumps(tool, indent=2, ensure_ascii=False)}

Add it to your course by its client ID. Canvas then shows a deployment ID. Give both to:

  bareme lti add canvas --canvas --client-id ID --deployment ID"""


def instructions(course: Course, site: str, is_canvas: bool) -> str:
    if not is_private(site):
        raise Problem(f"Browsers need https for LTI, but c.Bareme.site_url is {site}.")
    make_key_pair(course)
    return (_for_canvas if is_canvas else _for_moodle)(course, site)
