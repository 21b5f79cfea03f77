"""The unguessable key in each page's link. All come from one secret, which is kept beside the save."""

import hmac
import json
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from racedsl.diagnostics.problems import fault
from racedsl.files.save_files import explaining

_KEY_BYTES = 18
_OPENING = b'{"secret":'


class Role(NamedTuple):
    sort: Literal["gm", "seat", "screen"]
    seat: str = ""


THE_GMS, THE_SCREENS = Role("gm"), Role("screen")


@dataclass(frozen=True)
class Keys:
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    port: int | None = None
    """Where the game was last served, so that open pages find it again."""

    def sign(self, *words: str) -> str:
        digest = hmac.digest(self.secret.encode(), json.dumps(words).encode(), "sha256")
        return urlsafe_b64encode(digest[:_KEY_BYTES]).decode()

    def key_of(self, role: Role) -> str:
        return self.sign("key", *role)

    def keep_beside(self, save: Path, port: int) -> None:
        """They are not in the save itself, which people pass around."""
        path = _beside(save)
        with explaining("write", path):
            if path.exists() and not _OPENING.startswith(path.read_bytes()[: len(_OPENING)]):
                title = f'I won\'t write over "{path}": racedsl did not write it'
                raise fault(title, hint="move it, so that this game's links can be kept there")
            path.unlink(missing_ok=True)
            with open(
                path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)
            ) as file:
                json.dump({"secret": self.secret, "port": port}, file)


def keys_beside(save: Path) -> Keys | None:
    with suppress(OSError, ValueError, TypeError):
        keys = Keys(**json.loads(_beside(save).read_bytes()))
        if len(bytes.fromhex(keys.secret)) >= _KEY_BYTES and keys.port in range(1, 65536):
            return keys
    return None


def _beside(save: Path) -> Path:
    return save.with_name(f"{save.name}.keys")
