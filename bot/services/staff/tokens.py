"""API tokens. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets
from collections.abc import Sequence

from bot.services.errors import NotFound
from bot.services.fields import free_text
from bot.services.service import Actor, Service
from bot.store import access
from bot.store.sql import Record


def create_token(service: Service, actor: Actor, name: str) -> str:
    name = free_text("name", name, required=True, limit=100)
    token = f"recap_{secrets.token_urlsafe(32)}"
    with service.transaction(actor) as tx:
        token_id = access.add_token(tx.db, name=name, digest=digest(token), created_at=tx.now)
        tx.audit("token.create", detail=f"token:{token_id}")
    return token


def revoke_token(service: Service, actor: Actor, name_or_id: str) -> int:
    """Every token of that name, or else the one with that number. Returns how many."""
    live = list_tokens(service)
    chosen = [row.id for row in live if row.name == name_or_id] or [row.id for row in live if str(row.id) == name_or_id]
    if not chosen:
        raise NotFound("There is no such token. `recap token list` shows them.")
    with service.transaction(actor) as tx:
        for token_id in chosen:
            access.revoke_token(tx.db, token_id, tx.now)
            tx.audit("token.revoke", detail=f"token:{token_id}")
    return len(chosen)


def list_tokens(service: Service) -> Sequence[Record]:
    with service.database.reading() as db:
        return access.live_tokens(db)


def token_holder(service: Service, token: str) -> Actor | None:
    with service.database.reading() as db:
        found = access.live_tokens(db, digest=digest(token))
    return Actor(f"token:{found[0].id}", f"{found[0].name} (API)") if found else None


def digest(token: str) -> str:
    # The token is random, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
