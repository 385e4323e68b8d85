"""Where a sign-in comes from, for throttling."""

import secrets
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from flask import current_app, request
from itsdangerous import Signer
from werkzeug import Response

from bot.services.staff.tokens import digest

KNOWN_FOR = timedelta(days=365)


def source_of(email: str) -> str:
    """A browser that has signed in to this account before has tries of its own, whoever shares its address."""
    mark = request.cookies.get(_cookie_name(email), "")
    return mark.partition(".")[0] if _signer(email).validate(mark) else _address()


def mark_as_known(response: Response, email: str) -> None:
    mark = _signer(email).sign(secrets.token_hex(16)).decode()
    response.set_cookie(
        _cookie_name(email), mark, KNOWN_FOR, path="/sign-in", secure=_behind_proxy(), httponly=True, samesite="Lax"
    )


def _cookie_name(email: str) -> str:
    # One for each account, since a ward's computer is shared.
    return f"recap-known-{digest(email)[:8]}"


def _signer(email: str) -> Signer:
    return Signer(current_app.config["SECRET_KEY"], salt=f"known browser of {email}")


def _behind_proxy() -> bool:
    """We do not serve https ourselves."""
    return bool(current_app.config["SESSION_COOKIE_SECURE"])


def _address() -> str:
    # The proxy adds the last entry. Any before it are the client's own words.
    forwarded = request.headers.get("X-Forwarded-For", "") if _behind_proxy() else ""
    try:
        address = ip_address(forwarded.rpartition(",")[2].strip())
    except ValueError:
        return request.remote_addr or ""
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
