"""The two halves of a click: we send the browser to the platform, and it comes back with a signed token.

The browser keeps a secret in a cookie, and the nonce is made from that secret. So a token serves only in
the browser that asked for it, and nothing is stored for someone who has proven nothing.
"""

import secrets
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import jwt
from flask import redirect, request
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.exception import LtiException
from pylti1p3.tool_config.dict import ToolConfDict
from werkzeug.wrappers import Response

from ... import files
from ...records.access.lti import LtiRecords, Platform
from .calling import PlatformDown, PublicKeys

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
SECONDS_TO_COME_BACK = 600
NO_COOKIE = "the browser came back late, twice, or without its cookie"
# A platform whose clock is a second ahead of ours issues its tokens in the future.
CHECKS: Any = {"verify_aud": False, "verify_iat": False, "require": ["exp", "iat", "sub"]}

public_keys = PublicKeys()


class Refused(Exception):
    """`kind` is one of a few words. `reason` is for the teacher, and never holds a token."""

    def __init__(self, kind: str, reason: str) -> None:
        self.kind, self.reason = kind, reason


def cookie(state: str) -> dict[str, Any]:
    """It has to come along with the platform's POST. Each click has its own, as several tabs may be open."""
    name, path = f"bareme-lti-{files.digest(state)[:16]}", f"{request.script_root}/lti/"
    return {"key": name, "path": path, "secure": True, "httponly": True, "samesite": "None"}


def begin(records: LtiRecords, asked: Mapping[str, str], launch_url: str) -> Response:
    issuer, client = asked.get("iss", ""), asked.get("client_id")
    found = [p for p in records.all(Platform, issuer=issuer) if p.client_id == client or not client]
    if found[1:]:
        found = [p for p in found if asked.get("lti_deployment_id") in p.deployments.splitlines()]
    if len(found) != 1:
        raise Refused(
            "registration", f"issuer {issuer!r:.99} and client {client!r:.99} fit no single registration"
        )
    (platform,), state = found, secrets.token_urlsafe(16)
    secret = f"{platform.id}.{secrets.token_urlsafe(32)}"
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": state,
        "nonce": files.digest(state, secret),
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
    }
    response = redirect(platform.login_url + ("&" if "?" in platform.login_url else "?") + urlencode(query))
    response.set_cookie(value=secret, max_age=SECONDS_TO_COME_BACK, **cookie(state))
    return response


def _check_parties(platform: Platform, claims: dict[str, Any]) -> None:
    """The library looks at the first audience alone."""
    if claims.get("iss") != platform.issuer:
        raise Refused("issuer", f"the token's issuer is not {platform.issuer}")
    client = platform.client_id
    if claims.get("aud") not in (client, [client]) or claims.get("azp", client) != client:
        raise Refused("audience", f"the token's audience is not the client id {client}")


def _check_with_the_library(platform: Platform, key_id: object) -> None:
    registration: Any = {
        "client_id": platform.client_id,
        "auth_login_url": platform.login_url,
        "auth_token_url": platform.token_url,
        "key_set": {"keys": [key for key in public_keys.of(platform, key_id) if key.get("kty") == "RSA"]},
        "deployment_ids": platform.deployments.splitlines(),
    }
    launch = FlaskMessageLaunch(FlaskRequest(), ToolConfDict({platform.issuer: [registration]}))
    launch.set_auto_validation(False).set_jwt_verify_options(CHECKS)
    steps = (
        ("format", launch.validate_jwt_format),
        ("registration", launch.validate_registration),
        ("signature", launch.validate_jwt_signature),
        ("deployment", launch.validate_deployment),
        ("message", launch.validate_message),
    )
    for kind, step in steps:
        try:
            step()
        except (LtiException, jwt.PyJWTError, AttributeError, TypeError) as error:
            if isinstance(error.__cause__, jwt.ExpiredSignatureError):
                raise Refused("expiry", "the token has expired; if this recurs, compare the clocks") from None
            raise Refused(kind, f"the token's {kind} is refused: {error!s:.200}") from None
    if not launch.is_resource_launch():
        raise Refused("message", "only plain links are supported: turn off content selection (deep linking)")


def finish(records: LtiRecords) -> tuple[Platform, dict[str, Any]]:
    """The claims of the token that has just been posted, once all is checked."""
    state, token = request.form.get("state", ""), request.form.get("id_token", "")
    secret = request.cookies.get(cookie(state)["key"], "")
    if not (platform := records.get(Platform, secret.partition(".")[0])):
        raise Refused("state", NO_COOKIE)
    if error := request.form.get("error"):
        raise Refused("platform", f"{platform.id} answered {error!r:.99}")
    try:
        header, claims = (
            jwt.get_unverified_header(token),
            jwt.decode(token, options={"verify_signature": False}),
        )
    except jwt.PyJWTError:
        raise Refused("format", "what came is no token") from None
    if claims.get("nonce") != files.digest(state, secret):
        raise Refused("nonce", "the token was made for another click")
    _check_parties(platform, claims)
    try:
        _check_with_the_library(platform, header.get("kid"))
    except PlatformDown as fault:
        raise Refused("keys", f"the keys of {platform.id} could not be read: {fault}") from None
    if not records.spend(claims["nonce"], float(claims["exp"]) + SECONDS_TO_COME_BACK):
        raise Refused("replay", "the token had already been used")
    return platform, claims
