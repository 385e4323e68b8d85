"""Error pages that say what to do next."""

from flask import Response, render_template, request
from werkzeug.exceptions import HTTPException

FOR_MACHINES = ("/twilio/", "/api/")
PAGES = {
    400: ("That could not be understood", "Nothing was saved. Go back, reload the page and try again."),
    403: ("You cannot do that", "Your role does not allow it."),
    404: ("Page not found", "Check the address. The patient may also have been erased."),
    405: ("That did not work", "This address cannot be opened by itself. Nothing was changed."),
    413: ("That is too large", "Nothing was saved. Go back and send something smaller."),
    500: (
        "Something went wrong on our side",
        "Check whether what you did was saved before you try again. If a patient is waiting, ring them, "
        "and tell whoever runs the service.",
    ),
}


def explain(error: HTTPException) -> HTTPException | Response:
    if request.path.startswith(FOR_MACHINES) or error.response is not None:
        return error
    status = error.code or 500
    heading, advice = PAGES.get(status, (error.name, error.description))
    if status < 500 and error.description != type(error).description:
        advice = error.description
    # The fault may be the database, without which we cannot tell who is signed in.
    page = render_template("console/error.html", heading=heading, advice=advice, anonymous=status >= 500)
    return Response(page, status, error.get_headers())
