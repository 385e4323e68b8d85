"""API tokens. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets
from collections.abc import Sequence

from sqlalchemy import insert, select, update

from bot.services.errors import NotFound
from bot.services.fields import free_text
from bot.services.service import Actor, Service
from bot.store.sql import Record
from bot.store.tables import tokens

_LIVE = tokens.c.revoked_at.is_(None)


def create_token(service: Service, actor: Actor, name: str) -> str:
    name = free_text("name", name, required=True, limit=100)
    token = f"recap_{secrets.token_urlsafe(32)}"
    with service.transaction(actor) as tx:
        added = insert(tokens).values(name=name, digest=digest(token), created_at=tx.now).returning(tokens.c.id)
        tx.audit("token.create", detail=f"token:{tx.db.scalar(added)}")
    return token


def revoke_token(service: Service, actor: Actor, name_or_id: str) -> int:
    """Every token of that name, or else the one with that number. Returns how many."""
    live = list_tokens(service)
    chosen = [row.id for row in live if row.name == name_or_id] or [row.id for row in live if str(row.id) == name_or_id]
    if not chosen:
        raise NotFound("There is no such token. `recap token list` shows them.")
    with service.transaction(actor) as tx:
        tx.db.execute(update(tokens).where(tokens.c.id.in_(chosen)).values(revoked_at=tx.now))
        for token_id in chosen:
            tx.audit("token.revoke", detail=f"token:{token_id}")
    return len(chosen)


def list_tokens(service: Service) -> Sequence[Record]:
    with service.database.reading() as db:
        return db.execute(
            select(tokens.c.id, tokens.c.name, tokens.c.created_at).where(_LIVE).order_by(tokens.c.id)
        ).all()


def token_holder(service: Service, token: str) -> Actor | None:
    with service.database.reading() as db:
        row = db.execute(select(tokens).where(tokens.c.digest == digest(token), _LIVE)).first()
    return Actor(f"token:{row.id}", f"{row.name} (API)") if row else None


def digest(token: str) -> str:
    # The token is random, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
