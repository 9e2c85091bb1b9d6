"""What a checked token says: who clicked, as what, in which course, and on which activity."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ... import files
from ...records.access.lti import Account, Activity, Classroom, Platform
from .calling import SCORE_SCOPE
from .protocol import CLAIM, Refused
from .registering import is_private

GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
IN_THE_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


@dataclass(frozen=True)
class Click:
    account: Account
    is_student: bool
    classroom: Classroom
    activity: Activity


def _at(claims: Any, *path: str) -> Any:
    for name in path:
        claims = claims.get(name) if isinstance(claims, dict) else None
    return claims


def _text(claims: Any, *path: str) -> str:
    found = _at(claims, *path)
    return " ".join(str(found).encode(errors="replace").decode().split()) if found is not None else ""


def _list(claims: Any, *path: str) -> list[str]:
    found = _at(claims, *path)
    return [str(item) for item in found] if isinstance(found, list) else []


def _is_student(claims: dict[str, Any]) -> bool:
    """Only roles in this course count, and a student who also helps with it stays a student."""
    given = _list(claims, f"{CLAIM}roles")
    roles = {role.removeprefix(IN_THE_COURSE).lstrip("#/").partition("#")[0] for role in given}
    if TEST_USER in given or not roles & {"Learner", "Instructor"}:
        raise Refused("role", "someone clicked who neither studies nor teaches in that course")
    return "Learner" in roles


def _account(platform: Platform, claims: dict[str, Any]) -> Account:
    first, last = _text(claims, "given_name"), _text(claims, "family_name")
    return Account(
        files.digest(platform.issuer, claims["sub"]),
        platform.issuer,
        claims["sub"],
        first if first or last else _text(claims, "name"),
        last,
        _text(claims, "email") if claims.get("email_verified") is not False else "",
        _text(claims, f"{CLAIM}ext", "user_username"),
    )


def _assignment(claims: dict[str, Any]) -> str:
    """Moodle's activities have custom parameters. Canvas's have an address."""
    query = parse_qs(urlsplit(_text(claims, f"{CLAIM}target_link_uri")).query)
    return _text(claims, f"{CLAIM}custom", "assignment") or query.get("assignment", [""])[0]


def _column_url(claims: dict[str, Any]) -> str:
    address = _text(claims, GRADES, "lineitem")
    return address if SCORE_SCOPE in _list(claims, GRADES, "scope") and is_private(address) else ""


def read_click(platform: Platform, claims: dict[str, Any]) -> Click:
    if not (context := _text(claims, f"{CLAIM}context", "id")):
        raise Refused("context", "the click came from no course")
    account, link = _account(platform, claims), claims[f"{CLAIM}resource_link"]
    classroom = Classroom(
        files.digest(platform.issuer, platform.client_id, claims[f"{CLAIM}deployment_id"], context),
        platform.id,
        f"{_text(claims, f'{CLAIM}context', 'title') or 'Untitled'} (id {context})",
        f"{account.label} <{account.email}>" if account.email else account.label,
    )
    activity = Activity(
        files.digest(classroom.id, link["id"]),
        classroom.id,
        _text(link, "title") or _text(link, "id"),
        _assignment(claims),
        _column_url(claims),
    )
    return Click(account, _is_student(claims), classroom, activity)
