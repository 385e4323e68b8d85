import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pyotp
import pytest

from bot.services.service import OPERATOR
from bot.services.staff import accounts
from tests.support.signing_in import PASSWORD, account, next_code
from tests.support.ward import PUBLIC_URL


@pytest.fixture
def link(ward, wall_clock):
    return accounts.issue_link(ward.service, OPERATOR, ward.staff["Dr Okafor"]).removeprefix(PUBLIC_URL)


def app_from(page):
    return pyotp.TOTP(re.search(r'id="key"[^>]*>([^<]+)', page.text)[1].replace(" ", ""))


def test_a_link_sets_up_an_account_once(ward, link, visitor, wall_clock):
    app = app_from(visitor(ward).get(link))
    client = visitor(ward)
    assert client.fill(link, password=PASSWORD, again=PASSWORD, code=app.at(wall_clock.now)).location == "/"
    assert client.is_in
    assert visitor(ward).get(link).status_code == 404
    assert accounts.sign_in(ward.service, "okafor@example.org", PASSWORD, app.at(wall_clock.now)) is None
    assert accounts.sign_in(ward.service, "okafor@example.org", PASSWORD, next_code(app))
    stored = str([ward.rows(table) for table in ("credentials", "sessions", "audit")])
    assert not any(secret in stored for secret in (PASSWORD, app.secret, link.rpartition("/")[2]))


def test_a_link_expires_and_a_new_one_replaces_it(ward, link, wall_clock):
    newer = accounts.issue_link(ward.service, OPERATOR, ward.staff["Dr Okafor"]).removeprefix(PUBLIC_URL)
    wall_clock.wait(hours=47)
    assert [ward.client.get(path).status_code for path in (link, newer)] == [404, 200]
    wall_clock.wait(hours=1)
    assert "has expired" in ward.client.get(newer).text


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"password": "elevenchars", "again": "elevenchars"}, "password"),
        ({"password": "a" * 20, "again": "a" * 20}, "password"),
        ({"password": "Okafor@example.org", "again": "Okafor@example.org"}, "password"),
        ({"again": "something else"}, "again"),
        ({"code": ""}, "code"),
    ],
)
def test_a_fault_in_setting_up_is_named_and_keeps_the_same_key(ward, link, visitor, wall_clock, typed, field):
    client = visitor(ward)
    app = app_from(client.get(link))
    page = client.fill(link, **{"password": PASSWORD, "again": PASSWORD, "code": app.at(wall_clock.now)} | typed)
    assert re.findall(r'id="(\w+)-fault"', page.text) == [field]
    assert app_from(page).secret == app.secret
    assert not client.is_in


def test_the_open_forms_need_a_csrf_token_too(ward, doctor, visitor, wall_clock):
    client = visitor(ward)
    assert doctor.signs_in(client, csrf_token="guess").status_code == 400
    link = accounts.issue_link(ward.service, OPERATOR, doctor.id).removeprefix(PUBLIC_URL)
    code = app_from(client.get(link)).at(wall_clock.now)
    assert client.post(link, data={"password": PASSWORD, "again": PASSWORD, "code": code}).status_code == 400
    assert not client.is_in


def test_signing_in_returns_to_the_page_that_was_asked_for(ward, doctor, visitor):
    client = visitor(ward)
    door = client.get("/rota?a=1&b=2").location
    assert doctor.signs_in(client, door, password="a slip").status_code == 400
    assert doctor.signs_in(client, door).location == "/rota?a=1&b=2"


def test_signing_in_never_leads_to_another_site(ward, doctor, visitor):
    client = visitor(ward)
    assert doctor.signs_in(client, "/sign-in?next=//other.example").location == "/"
    for target in ("https://other.example", "/\\other.example", "/\t/other.example", "javascript:x", "/a\r\nb: c", ""):
        assert client.get(f"/sign-in?{urlencode({'next': target})}").location == "/"


def test_what_a_phone_adds_to_typing_is_forgiven(ward, doctor, visitor):
    code = next_code(doctor.totp)
    assert (
        doctor.signs_in(visitor(ward), email=" Okafor@Example.org ", code=f"{code[:3]} {code[3:]}").status_code == 303
    )


def test_every_failure_looks_the_same_and_is_audited_without_what_was_typed(ward, doctor, visitor, link):
    email, totp = account(ward, name="Dr Singh")
    client, code = visitor(ward), next_code(totp)
    tries = [
        ("my secret\x00@example.org", PASSWORD, code),
        ("okafor@example.org", PASSWORD, code),
        (email, "my secret", code),
        (email, PASSWORD, "my secret ٣"),
    ]
    pages = [client.fill("/sign-in", email=e, password=p, code=c) for e, p, c in tries]
    assert len({(page.status_code, re.sub(r'value="[^"]*"', "", page.text)) for page in pages}) == 1
    assert not client.is_in
    assert [row.detail for row in ward.rows("audit", action="sign_in.fail")] == [
        "no such account",
        "staff:1 wrong password",
        "staff:2 wrong password",
        "staff:2 wrong code",
    ]


def test_a_code_works_once_even_when_two_arrive_together(ward, doctor):
    code = next_code(doctor.totp)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: accounts.sign_in(ward.service, doctor.email, PASSWORD, code), range(4))
    assert sum(result is not None for result in results) == 1


@pytest.mark.parametrize(("seconds_out", "works"), [(-60, False), (-30, True), (30, True), (60, False)])
def test_a_phones_clock_may_be_a_little_out(ward, doctor, wall_clock, seconds_out, works):
    wall_clock.wait(minutes=10)
    code = doctor.totp.at(wall_clock.now.timestamp() + seconds_out)
    assert bool(accounts.sign_in(ward.service, doctor.email, PASSWORD, code)) == works


def test_the_database_is_no_use_without_the_secret_key(doctor, make_ward):
    copy = make_ward(clinicians=0, secret_key="another-key-that-is-long-enough")
    assert accounts.sign_in(copy.service, doctor.email, PASSWORD, next_code(doctor.totp)) is None
    assert accounts.directory(copy.service)[0][1] is accounts.Standing.NEEDS_LINK


@pytest.mark.parametrize("url", [PUBLIC_URL, "http://127.0.0.1:8000"])
def test_cookies_are_secure_whenever_the_public_address_is(doctor, make_ward, visitor, url):
    response = doctor.signs_in(visitor(make_ward(clinicians=0, public_url=url)))
    https = url.startswith("https")
    cookies = response.headers.getlist("Set-Cookie")
    assert [("; Secure" in c, "HttpOnly" in c, "SameSite=Lax" in c) for c in cookies] == [(https, True, True)] * 2
    assert ("Strict-Transport-Security" in response.headers) == https
