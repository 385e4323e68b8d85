import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.demo.simulation.clock import Clock
from scheduler.runner import Job, Timer, running
from tests.support.servers import PATIENCE_S

START = datetime(2027, 1, 11, 9, tzinfo=UTC)


def runs(ticks_s, *, failing_s=(), **timing):
    """The seconds at which a job runs, when its timer ticks at those given."""
    clock, ran = Clock(START), []

    def run():
        ran.append((clock() - START).total_seconds())
        if ran[-1] in failing_s:
            raise ConnectionError

    timer = Timer(Job("job", run=run, **timing), clock)
    for second in ticks_s:
        clock.hold(START + timedelta(seconds=second))
        with suppress(ConnectionError):
            timer.tick()
    return ran


def test_a_job_runs_at_once_and_then_at_its_interval():
    assert runs(range(70), every_s=30) == [0, 30, 60]
    assert runs(range(70), every_s=60, first_after_s=5) == [5, 65]


def test_a_job_for_every_second_runs_at_a_tick_that_comes_early():
    assert runs([0.7, 1, 1.99, 3], every_s=1, failing_s=[1]) == [0.7, 1, 1.99, 3]


def test_a_job_that_fails_is_soon_tried_again():
    assert runs(range(400), every_s=300, failing_s=[0, 5]) == [0, 5, 10, 310]


def test_a_clock_put_back_does_not_hold_a_job_up():
    assert runs([0, -3600, -3599, -3570], every_s=30) == [0, -3600, -3570]


def test_intervals_are_measured_on_the_clock_given():
    clock, ran = Clock(START), threading.Semaphore(0)
    with running([Job("daily", 86_400, ran.release)], clock):
        assert ran.acquire(timeout=PATIENCE_S)
        clock.hold(START + timedelta(days=1))
        assert ran.acquire(timeout=PATIENCE_S)
