import pytest

from tests.faults.run import fault_run
from tests.support.servers import PG_CTL, REDIS_SERVER


@pytest.mark.long
@pytest.mark.skipif(not REDIS_SERVER, reason="redis-server is not installed")
@pytest.mark.parametrize(
    "database",
    ["sqlite", pytest.param("postgres", marks=pytest.mark.skipif(not PG_CTL, reason="PostgreSQL is not installed"))],
)
def test_nothing_is_lost_or_doubled_while_everything_breaks(database, tmp_path):
    report = fault_run(tmp_path, postgres=database == "postgres", patients=60, rounds=1, speed=15, seed=1)
    assert report.failures == {}
    assert all(report.counts.values()), report.counts
