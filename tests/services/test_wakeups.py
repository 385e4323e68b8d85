import socket
import threading
from contextlib import closing

import pytest

from bot.services.wakeups import Wakeups
from tests.support.servers import REDIS_SERVER, Redis, eventually


@pytest.mark.skipif(not REDIS_SERVER, reason="redis-server is not installed")
def test_redis_carries_wake_ups_and_does_so_again_after_a_crash():
    with Redis() as redis, closing(Wakeups(redis.url)) as web, closing(Wakeups(redis.url)) as worker:
        woken = worker.listen()
        assert eventually(lambda: web.wake() or woken.is_set())
        redis.crash()
        web.wake()
        redis.start()
        woken = worker.listen()
        assert eventually(lambda: web.wake() or woken.is_set())


def test_a_reply_never_waits_on_a_hung_redis(make_ward, monkeypatch):
    connect, callers = socket.socket.connect, []

    def note_caller(self, address):
        if address == hung.getsockname():
            callers.append(threading.current_thread())
        return connect(self, address)

    with socket.create_server(("127.0.0.1", 0)) as hung:
        monkeypatch.setattr(socket.socket, "connect", note_caller)
        ward = make_ward(redis_url=f"redis://127.0.0.1:{hung.getsockname()[1]}")
        woken = ward.service.wakeups.listen()
        assert "999" in ward.admit().says("chest pain")
        assert woken.is_set()
        assert ward.pages()
        assert threading.current_thread() not in eventually(lambda: callers)
