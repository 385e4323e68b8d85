from urllib.parse import urlsplit

import pyotp

from tests.support.browser import both_widths, browsing, check
from tests.support.signing_in import PASSWORD, next_code, sign_in_browser


def press(page, name):
    page.get_by_role("button", name=name).click()


@both_widths
def test_an_admin_adds_a_gp_who_sets_up_an_account_and_is_later_woken(ward, screen):
    ward.admit().says("no", "88 100")
    with browsing(ward, screen=screen) as page:
        page.goto("/staff")
        sign_in_browser(page, ward, "admin")
        page.get_by_label("Name", exact=True).fill("Dr Lee")
        page.get_by_label("Email address").fill("lee@example.org")
        page.get_by_label("Clinician:").check()
        press(page, "Add and get their link")
        check(page)
        page.get_by_label("Mobile number").fill("07700 900013")
        press(page, "Add and get their link")
        check(page, "link")
        link = urlsplit(page.inner_text("#link")).path

        page.goto("/staff/1")
        page.get_by_text("Remove a leaver").click()
        check(page)
        page.goto("/rota")
        page.get_by_label("Clinician").select_option(label="Dr Lee")
        page.get_by_label("End").fill("2027-01-12T08:00")
        press(page, "Add the shift")
        check(page)
        assert "Dr Lee" in page.inner_text("#ladder tbody tr")
        page.goto("/audit")
        check(page)
        press(page, "Sign out")
        page.wait_for_url("/sign-in")

        page.goto(link)
        check(page, "set-up")
        app = pyotp.TOTP(page.inner_text("#key").replace(" ", ""))
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_label("Code", exact=True).fill(app.now())
        press(page, "Finish and sign in")
        press(page, "Sign out")
        page.wait_for_url("/sign-in")

        page.goto("/alerts/1")
        check(page)
        assert page.inner_text("h1") == "Sign in to see alert 1"
        page.get_by_label("Email address").fill("lee@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Code").fill(next_code(app))
        page.keyboard.press("Enter")
        page.wait_for_url("/alerts/1")
