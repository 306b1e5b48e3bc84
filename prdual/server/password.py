"""The generated password of the managed server."""

import hashlib
import secrets
import shutil

from prdual.server.home import Home

USER = "neo4j"
# Fixed by Neo4j's credential format.
_HASH_ROUNDS = 1024


def ensure_password(home: Home) -> None:
    """Gives a stopped server a password, unless it has one."""
    if home.password.is_file() and home.password.stat().st_size:
        home.password.chmod(0o600)
        return
    # The system database holds only the login, and Neo4j makes it anew: a lost password costs no data.
    for kind in ("databases", "transactions"):
        shutil.rmtree(home.data / kind / "system", ignore_errors=True)
    set_password(home, secrets.token_hex(16))


def set_password(home: Home, password: str) -> None:
    """Takes effect when Neo4j makes its system database."""
    (home.data / "dbms").mkdir(parents=True, exist_ok=True)
    (home.data / "dbms" / "auth.ini").write_text(f"{USER}:{_credential(password)}:\n", encoding="ascii")
    home.password.touch(mode=0o600)
    home.password.write_text(password, encoding="ascii")


def read_password(home: Home) -> str:
    return home.password.read_text(encoding="ascii").strip()


def _credential(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` would write, without two seconds of starting Java."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}"
