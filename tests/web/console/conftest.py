import pytest

from tests.support.signing_in import signed_in


@pytest.fixture
def nurse(ward):
    return signed_in(ward)
