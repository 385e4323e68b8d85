"""`api` is a client with a token. It checks every answer against the OpenAPI description."""

import pytest
from jsonschema import Draft202012Validator

from bot.services.service import OPERATOR
from bot.services.staff.tokens import create_token
from bot.web.api.routing import OPERATIONS

PREFIX = "/api/v1"
MARY = {
    "name": "Mary Jones",
    "phone": "+447700900600",
    "channel": "sms",
    "date_of_birth": "1956-06-01",
    "sex": "female",
    "hypertension": False,
    "onset_date": "2027-01-06",
    "timezone": "Europe/London",
    "has_oximeter": True,
}


class Api:
    def __init__(self, ward):
        self.ward = ward
        self.headers = {"Authorization": f"Bearer {create_token(ward.service, OPERATOR, 'Surgery')}"}
        self.description = ward.client.get(f"{PREFIX}/openapi.json").json
        self.mary = dict(MARY)

    def send(self, method, path, expect, **request):
        path = PREFIX + path.removeprefix(PREFIX)
        response = self.ward.client.open(path, method=method, headers=self.headers, **request)
        assert response.status_code == expect, response.text
        endpoint, _ = self.ward.app.url_map.bind("").match(path.partition("?")[0], method)
        for operation in OPERATIONS:
            if endpoint == f"api.{operation.view.__name__}":
                described = self.description["paths"][PREFIX + operation.path][method.lower()]["responses"]
                schema = described[str(expect)]["content"][response.mimetype]["schema"]
                validator = Draft202012Validator(
                    schema | {"components": self.description["components"]},
                    format_checker=Draft202012Validator.FORMAT_CHECKER,
                )
                validator.validate(response.json)
        return response.json

    def get(self, path, expect=200):
        return self.send("GET", path, expect)

    def post(self, path, expect=200, **body):
        return self.send("POST", path, expect, json=body)

    def patch(self, path, expect=200, **body):
        return self.send("PATCH", path, expect, json=body)

    def enrol(self, expect=201, **details):
        return self.post("/patients", expect, **MARY | details)

    def audited(self):
        return [(row.action, row.patient_id) for row in self.ward.rows("audit", actor="token:1")]


@pytest.fixture
def api(ward):
    return Api(ward)
