"""The site's key pair, with which it proves itself to platforms. It lies where no sandbox can read."""

import os
from dataclasses import dataclass

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from filelock import FileLock

from ...course.folders import Course
from ...errors import Problem

BITS = 2048
PEM = serialization.Encoding.PEM


@dataclass(frozen=True, repr=False)
class KeyPair:
    private: str
    public: str


def make_key_pair(course: Course) -> None:
    """One that exists is kept, since platforms know it."""
    path, draft = course.state / "lti.key", course.state / "lti.key.partial"
    with FileLock(course.state / "locks" / "lti-key"):
        if path.exists():
            return
        key = rsa.generate_private_key(65537, BITS)
        text = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
        draft.replace(path)


def key_pair(course: Course) -> KeyPair:
    path = course.state / "lti.key"
    try:
        text = path.read_bytes()
        # We made it, and checking it takes 50 ms, which a stranger could ask for at will.
        key = serialization.load_pem_private_key(text, None, unsafe_skip_rsa_key_validation=True)
    except (FileNotFoundError, ValueError):
        raise Problem(
            f"{path} is missing or damaged. Restore it from your backup; or remove it, run "
            "`bareme lti setup`, and give the platform the new key."
        ) from None
    public = key.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    return KeyPair(text.decode(), public.decode())
