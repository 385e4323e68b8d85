"""Working through the rows whose deadline has passed, beside other workers and without holding up replies."""

import time
from collections.abc import Callable, Sequence

from bot.services.service import Service, Transaction
from bot.store.sql import Query, Record

# SQLite has one writer. This lets the replies that queued behind a batch go before the next one.
BREATHER_S = 0.01


def sweep(
    service: Service,
    due: Query,
    batch: int,
    handle: Callable[[Transaction, Sequence[Record]], None],
) -> None:
    """`due` takes a parameter named `now`. `handle` must move each row's deadline on."""
    with service.database.reading() as db:
        if db.execute(due.limit(1), {"now": service.clock()}).first() is None:
            return
    locked = due.limit(batch).with_for_update(key_share=True, skip_locked=True)
    while True:
        with service.transaction() as tx:
            rows = tx.db.execute(locked, {"now": tx.now}).all()
            handle(tx, rows)
        if len(rows) < batch:
            return
        if service.database.path:
            time.sleep(BREATHER_S)
