"""The site's own requests to a platform: for its public keys, and to give it a mark."""

import math
import time
from datetime import UTC, datetime
from typing import Any, Final

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from ...errors import Problem
from ...records.access.lti import Delivery, Platform
from .keys import KeyPair

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
SECONDS_TO_ANSWER = 10
KEYS_LAST, KEYS_LAST_AT_LEAST = 3600, 10
HINTS = {
    400: "the student may no longer be enrolled there",
    401: "the tool may no longer be allowed to send marks",
    403: "the tool may no longer be allowed in this course",
    404: "the activity may have been deleted",
    409: "it holds a mark with a later date; if this lasts, compare the two machines' clocks",
    422: "the student may have left, or the activity be unpublished or closed",
}


class PlatformDown(Problem):
    """No other request to this platform would do better for now."""


class _Session(requests.Session):
    """Faults are told in our own words, since a reply may repeat a token."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = "Bareme"

    def request(self, *words: Any, **options: Any) -> requests.Response:
        options |= {"timeout": SECONDS_TO_ANSWER, "allow_redirects": False}
        try:
            response = super().request(*words, **options)
        except requests.RequestException as error:
            raise PlatformDown(f"the platform cannot be reached ({type(error).__name__})") from None
        # The library would take a redirection, as to a page of maintenance, for a success.
        if response.is_redirect or response.status_code in (429, 502, 503, 504):
            raise PlatformDown(f"the platform is not available (HTTP {response.status_code})")
        return response


class PublicKeys:
    """Platforms change their keys, so one that is not known makes us ask again, though not at any rate."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, list[dict[str, Any]]]] = {}

    def of(self, platform: Platform, key_id: object) -> list[dict[str, Any]]:
        fetched, keys = self._kept.get(platform.keys_url, (-math.inf, []))
        is_known = any(key.get("kid") == key_id for key in keys)
        if time.monotonic() - fetched >= (KEYS_LAST if is_known else KEYS_LAST_AT_LEAST):
            try:
                with _Session() as session:
                    keys = [dict(key) for key in session.get(platform.keys_url).json()["keys"]]
            except (ValueError, KeyError, TypeError):
                raise PlatformDown(f"{platform.keys_url} gives no set of keys") from None
            self._kept[platform.keys_url] = time.monotonic(), keys
        return keys


class Connection(ServiceConnector):
    """Holds its own access token: the library's cache mixes up two registrations of one platform."""

    def __init__(self, platform: Platform, keys: KeyPair) -> None:
        registration = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
        registration.set_auth_token_url(platform.token_url).set_tool_private_key(keys.private)
        super().__init__(registration.set_tool_public_key(keys.public), _Session())
        self._token: str | None = None

    def close(self) -> None:
        self._requests_session.close()

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._token = access_token

    def _sign_in(self) -> None:
        try:
            self.get_access_token([SCORE_SCOPE])
        except LtiServiceException as error:
            raise PlatformDown(
                f"the platform gives no access (HTTP {error.response.status_code}): check that it has the "
                "key that `bareme lti setup` prints, and lets the tool send marks"
            ) from None
        except (KeyError, TypeError):
            raise PlatformDown("the platform's reply holds no access token") from None

    def send(self, delivery: Delivery, column_url: str, subject: str) -> None:
        grade = Grade().set_user_id(subject).set_timestamp(datetime.now(UTC).isoformat("T", "milliseconds"))
        grade.set_activity_progress("Completed").set_grading_progress("Pending")
        if delivery.score is not None and delivery.out_of:
            grade.set_score_given(delivery.score).set_score_maximum(delivery.out_of)
            grade.set_grading_progress("FullyGraded")
        self._sign_in()
        try:
            AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": column_url}).put_grade(grade)
        except LtiServiceException as error:
            if (status := error.response.status_code) == 401:
                self._token = None
            hint = f": {HINTS[status]}" if status in HINTS else ""
            raise Problem(f"the platform refused it (HTTP {status}){hint}") from None
        except requests.JSONDecodeError:
            raise Problem("the platform answered with a page, and not with a receipt") from None
