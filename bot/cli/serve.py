"""`recap serve` and `recap worker`."""

import atexit
import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from bot import logs, settings
from bot.cli.context import open_service
from bot.cli.processes import RESTART_AFTER_S, Supervisor, end_after, stop_with_parent
from bot.services.messaging import missed_messages
from bot.services.operations import startup, web_check
from bot.services.service import Service
from scoring.protocol import Protocol

if TYPE_CHECKING:
    from bot.web.server.gateway import Gateway

# SQLite has one writer, so a second process only takes turns with the first.
SQLITE_PROCESSES, POSTGRES_PROCESSES = 1, 2
# The web stops first, so that the worker sends the pages of the last replies. Heroku allows 30 s for both.
WEB_STOP_S, WORKER_STOP_S = 8, 15

log = logging.getLogger(__name__)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, envvar="PORT", show_default=True, show_envvar=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 behind another machine's proxy.")
@click.option(
    "--processes", type=click.IntRange(1), envvar="WEB_CONCURRENCY", help="Default: 1 on SQLite, 2 on PostgreSQL."
)
@click.option("--no-worker", is_flag=True, help="Serve the web alone, with `recap worker` running elsewhere.")
def serve(port: int, host: str, processes: int | None, no_worker: bool) -> None:
    """Run the web server and the scheduler."""
    with open_service() as service:
        address = _free_address(host, port)
        startup.check_backup_pager(service)
        startup.adopt_protocol(service)
        missed_messages.start_watching(service)
    processes = processes or (SQLITE_PROCESSES if service.database.path else POSTGRES_PROCESSES)
    run_server(
        partial(_configured_service, service.context.protocol), address, port, processes, with_worker=not no_worker
    )


@click.command()
def worker() -> None:
    """Run the scheduler and senders alone."""
    run_worker(open_service())


def _configured_service(protocol: Protocol) -> Service:
    """A process that is started again after a crash keeps the protocol, whatever has since been done to its file."""
    return Service(settings.load(settings.Settings), protocol=protocol)


def _free_address(host: str, port: int) -> str:
    """Granian would share the port with another copy of itself, which would then get half of the requests."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}. See --port and --host.") from None


def run_server(new_service: Callable[[], Service], address: str, port: int, processes: int, with_worker: bool) -> None:
    """Each process calls `new_service` for itself."""
    logs.configure()
    server = _web_server(address, port, processes)
    supervisor = Supervisor(partial(_supervised_worker, new_service), lambda: server.interrupt_signal)
    if with_worker:
        server.on_startup(supervisor.start)
    try:
        while True:
            # Granian gives up if a web process dies twice within seconds.
            with suppress(SystemExit):
                server.serve(target_loader=partial(_web_app, new_service, address, port), wrap_loader=False)
            if not server.interrupt_signal:
                log.error("The web server ended, and will be started again")
                time.sleep(RESTART_AFTER_S)
            if server.interrupt_signal:
                return
            server = _web_server(address, port, processes)
    finally:
        supervisor.stop()


def _web_server(address: str, port: int, processes: int) -> Any:
    from granian import Granian
    from granian.constants import Interfaces

    return Granian(
        "recap",
        address=address,
        port=port,
        interface=Interfaces.RSGI,
        workers=processes,
        websockets=False,
        log_dictconfig=logs.CONFIG,
        log_access=False,  # Paths and queries hold links to set a password, and searches for patients.
        respawn_failed_workers=True,
        workers_kill_timeout=WEB_STOP_S,
    )


def _web_app(new_service: Callable[[], Service], address: str, port: int) -> "Gateway":
    from bot.conversation.reader import warm_up
    from bot.web.app import create_app
    from bot.web.server.gateway import Gateway

    logs.configure()
    stop_with_parent(WEB_STOP_S)
    service = new_service()
    gateway = Gateway(create_app(service), service)
    warm_up()
    threading.Thread(target=web_check.keep_checking, args=[service, address, port], daemon=True).start()
    atexit.register(os._exit, 0)  # Granian's threads can abort the process if they outlive the interpreter.
    gc.freeze()  # Or every full collection would go through all that has been imported.
    sys.setswitchinterval(0.001)  # A reply waits this long, at each query, for a thread that is busy with an export.
    return gateway


def _supervised_worker(new_service: Callable[[], Service]) -> None:
    logs.configure()
    stop_with_parent(WORKER_STOP_S)
    try:
        run_worker(closing(new_service()))
    except Exception:
        # Left to multiprocessing, the exception would be printed with its message.
        log.exception("The worker failed")
        sys.exit(1)


def run_worker(opened: AbstractContextManager[Service]) -> None:
    from bot.services.operations.worker import working

    with opened as service:
        startup.check_backup_pager(service)
        startup.adopt_protocol(service)
        logs.configure()
        signals: list[int] = []
        for number in (signal.SIGTERM, signal.SIGINT):
            # A handler that took a lock, as Event.set does, could deadlock on a second signal.
            signal.signal(number, lambda received, _: signals.append(received))
        with working(service):
            log.info("The worker has started")
            while not signals:
                time.sleep(0.1)
            end_after(WORKER_STOP_S)
        log.info("The worker has stopped")
