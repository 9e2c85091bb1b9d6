"""What LTI has to remember: platforms, their courses and activities, and who their accounts are here."""

import sqlite3
import time
from dataclasses import astuple, dataclass, fields
from typing import Any, Self, TypeVar

from ...course.folders import Course
from ..gradebook import SECONDS_TO_WAIT_FOR_A_LOCK

TABLES = """PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS platform (
    id TEXT PRIMARY KEY, issuer TEXT, client_id TEXT, deployments TEXT,
    login_url TEXT, token_url TEXT, keys_url TEXT);
CREATE TABLE IF NOT EXISTS classroom (
    id TEXT PRIMARY KEY, platform TEXT REFERENCES platform ON DELETE CASCADE,
    title TEXT, first_visitor TEXT, is_accepted INTEGER);
CREATE TABLE IF NOT EXISTS activity (
    id TEXT PRIMARY KEY, classroom TEXT REFERENCES classroom ON DELETE CASCADE,
    title TEXT, assignment TEXT, column_url TEXT);
CREATE TABLE IF NOT EXISTS account (
    id TEXT PRIMARY KEY, issuer TEXT, subject TEXT, first_name TEXT, last_name TEXT, email TEXT,
    username TEXT, student TEXT, student_name TEXT, student_email TEXT, reason TEXT,
    is_staff INTEGER, is_teacher INTEGER, is_barred INTEGER);
CREATE TABLE IF NOT EXISTS member (
    id TEXT PRIMARY KEY, classroom TEXT REFERENCES classroom ON DELETE CASCADE,
    account TEXT REFERENCES account, is_student INTEGER);
CREATE TABLE IF NOT EXISTS delivery (
    id TEXT PRIMARY KEY, activity TEXT REFERENCES activity ON DELETE CASCADE, account TEXT REFERENCES account,
    assignment TEXT, student TEXT, score REAL, out_of REAL,
    is_sent INTEGER, tries INTEGER, next_try REAL, fault TEXT, doubt TEXT);
CREATE TABLE IF NOT EXISTS refusal (id TEXT PRIMARY KEY, reason TEXT, at REAL);
CREATE TABLE IF NOT EXISTS nonce (value TEXT PRIMARY KEY, ends REAL);"""


@dataclass(frozen=True)
class Platform:
    """One registration, under the name that the teacher gave it. `deployments` has one id a line."""

    id: str
    issuer: str
    client_id: str
    deployments: str
    login_url: str
    token_url: str
    keys_url: str


@dataclass(frozen=True)
class Classroom:
    """A course of the platform's. Any teacher there may be able to add the tool, so ours must accept it."""

    id: str
    platform: str
    title: str
    first_visitor: str
    is_accepted: bool = False


@dataclass(frozen=True)
class Activity:
    """A link in a classroom. `column_url` is its column in the platform's gradebook, if we may write it."""

    id: str
    classroom: str
    title: str
    assignment: str
    column_url: str


@dataclass(frozen=True)
class Account:
    """Someone on a platform. `reason` says why they are this `student`, or why they are nobody yet.

    The student's name and email are those of the day of the tie, since an id may pass to someone else.
    """

    id: str
    issuer: str
    subject: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    username: str = ""
    student: str = ""
    student_name: str = ""
    student_email: str = ""
    reason: str = ""
    is_staff: bool = False
    is_teacher: bool = False
    is_barred: bool = False

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        return self.name or self.email or self.username or f"account {self.subject}"


@dataclass(frozen=True)
class Member:
    id: str
    classroom: str
    account: str
    is_student: bool


@dataclass(frozen=True)
class Delivery:
    """The mark that a platform should hold. With no `score`, one that was sent is to be taken back.

    `fault` says why it was not sent, and `doubt` why it may no longer be the right one.
    """

    id: str
    activity: str
    account: str
    assignment: str
    student: str
    score: float | None = None
    out_of: float | None = None
    is_sent: bool = False
    tries: int = 0
    next_try: float = 0
    fault: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Refusal:
    """The latest click that was refused for one kind of reason."""

    id: str
    reason: str
    at: float


Row = TypeVar("Row", Platform, Classroom, Activity, Account, Member, Delivery, Refusal)


def is_in_use(course: Course) -> bool:
    return any((course.state / name).exists() for name in ("lti.key", "lti.db"))


class LtiRecords:
    """Each class above is a table, with its fields for columns. No token is ever kept."""

    def __init__(self, course: Course) -> None:
        path = course.state / "lti.db"
        self._db = sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)
        self._db.executescript(TABLES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._db.close()

    def all(self, kind: type[Row], **values: Any) -> list[Row]:
        where = "".join(f" AND {column} = ?" for column in values)
        rows = self._db.execute(f"SELECT * FROM {kind.__name__} WHERE true{where}", [*values.values()])
        return [kind(*row) for row in rows]

    def get(self, kind: type[Row], id: str) -> Row | None:
        return next(iter(self.all(kind, id=id)), None)

    def save(self, row: Row) -> Row:
        if self.get(type(row), row.id) != row:
            names = [field.name for field in fields(row)]
            self._db.execute(
                f"INSERT INTO {type(row).__name__} VALUES ({', '.join('?' * len(names))}) "
                f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in names[1:])}",
                astuple(row),
            )
        return row

    def remove(self, row: Row) -> None:
        """With all that hangs from it."""
        self._db.execute(f"DELETE FROM {type(row).__name__} WHERE id = ?", [row.id])

    def retry_now(self) -> None:
        self._db.execute("UPDATE delivery SET next_try = 0 WHERE NOT is_sent")

    def spend(self, nonce: str, ends: float) -> bool:
        """False if it has been used before. It is remembered for as long as its token is valid."""
        self._db.execute("DELETE FROM nonce WHERE ends < ?", [time.time()])
        return bool(self._db.execute("INSERT OR IGNORE INTO nonce VALUES (?, ?)", [nonce, ends]).rowcount)
