"""Twilio's requests to the service: signed, and retried only as the URL's fragment asks."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl, urldefrag, urlencode, urlsplit
from xml.etree import ElementTree

import urllib3
from twilio.request_validator import RequestValidator

from bot.demo.twilio.faults import Faults

Post = Callable[[str, dict[str, str], dict[str, str]], tuple[int, str]]
"""(url, form, headers) -> (status, body). Raise ConnectionRefusedError or TimeoutError to fail so."""

LOOPBACK_HOSTS = frozenset({"127.0.0.1", "::1", "localhost"})
MAX_RETRIES = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class WebhookResponse:
    status: int | None
    """None when the service gave no answer."""
    body: str = ""

    def twiml(self) -> ElementTree.Element | None:
        ok = self.status is not None and 200 <= self.status < 300
        return parse_twiml(self.body) if ok else None


def parse_twiml(text: str) -> ElementTree.Element | None:
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError:
        return None
    return root if root.tag == "Response" else None


class Webhooks:
    def __init__(self, account_sid: str, auth_token: str, post: Post | None) -> None:
        self.faults = Faults()
        self._common = {"AccountSid": account_sid, "ApiVersion": "2010-04-01"}
        self._signer = RequestValidator(auth_token)
        self._post = post
        self._pool = urllib3.PoolManager(maxsize=64, retries=False)

    def notify(self, url: str, fields: dict[str, str]) -> WebhookResponse:
        """Post an event, which the faults may drop or repeat."""
        if self.faults.happens(self.faults.drop_webhook):
            return WebhookResponse(None)
        if self.faults.happens(self.faults.repeat_webhook):
            self.request(url, fields)
        return self.request(url, fields)

    def request(self, url: str, fields: dict[str, str]) -> WebhookResponse:
        url, fragment = urldefrag(url)
        options = {"rc": "1", "rp": "ct", "ct": "5000", "rt": "15000", "tt": "15000"}
        options.update(parse_qsl(fragment))
        retried = set(options["rp"].replace("all", "ct,rt,4xx,5xx").split(","))
        timeout = urllib3.Timeout(connect=int(options["ct"]) / 1000, read=int(options["rt"]) / 1000)
        give_up = time.monotonic() + int(options["tt"]) / 1000
        form = self._common | fields
        headers = {"X-Twilio-Signature": self._signer.compute_signature(url, form)}
        for _ in range(1 + min(int(options["rc"]), MAX_RETRIES)):
            answer, outcome = self._try(url, form, headers, timeout)
            if outcome not in retried or time.monotonic() > give_up:
                break
        return answer

    def close(self) -> None:
        self._pool.clear()

    def _try(
        self, url: str, form: dict[str, str], headers: dict[str, str], timeout: urllib3.Timeout
    ) -> tuple[WebhookResponse, str]:
        """The answer, and the name that a retry policy has for how it went."""
        try:
            if self._post:
                status, body = self._post(url, form, headers)
            else:
                status, body = self._over_http(url, form, headers, timeout)
        except (ConnectionRefusedError, urllib3.exceptions.ConnectTimeoutError):
            return WebhookResponse(None), "ct"
        except (OSError, urllib3.exceptions.HTTPError):
            return WebhookResponse(None), "rt"
        return WebhookResponse(status, body), f"{status // 100}xx"

    def _over_http(
        self, url: str, form: dict[str, str], headers: dict[str, str], timeout: urllib3.Timeout
    ) -> tuple[int, str]:
        # Pretend traffic must never reach a real service through a setting left over from production.
        if (host := urlsplit(url).hostname) not in LOOPBACK_HOSTS:
            log.warning("The Twilio stand-in posts only to this machine, not to %s", host)
            raise ConnectionRefusedError
        response = self._pool.urlopen(
            "POST",
            url,
            body=urlencode(form),
            headers=headers | {"Content-Type": "application/x-www-form-urlencoded"},
            timeout=timeout,
            redirect=False,
        )
        return response.status, response.data.decode(errors="replace")
