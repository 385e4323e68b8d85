"""Queueing the daily prompts, by sweeping for the patients whose time has come."""

from collections import defaultdict
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from sqlalchemy import Text, bindparam, cast, literal, select, update

from bot.services.messaging.turn_results import paced_lane
from bot.services.service import Service, Transaction
from bot.services.sweep import sweep
from bot.store import households
from bot.store.outbox import Delivery, Kind, Priority
from bot.store.sql import Record, insert_new
from bot.store.tables import outbox, patients
from scheduler.window import due_slot, next_prompt

BATCH = 2000

_DUE = (
    select(patients.c.id, patients.c.timezone, patients.c.prompt_times, patients.c.channel)
    .where(patients.c.next_prompt_at <= bindparam("now"))
    .order_by(patients.c.next_prompt_at)
)


def queue_prompts(service: Service) -> None:
    sweep(service, _DUE, BATCH, _queue)


def _queue(tx: Transaction, due: Sequence[Record]) -> None:
    groups = defaultdict(list)
    for patient_id, *schedule in due:
        groups[tuple(schedule)].append(patient_id)
    for (timezone, stored_times, channel), ids in groups.items():
        zone, times = ZoneInfo(timezone), households.prompt_times(stored_times)
        # Written into the statement: as thousands of parameters they would cost more than the rows do.
        these = patients.c.id.in_(bindparam("ids", ids, literal_execute=True))
        if slot := due_slot(tx.now, times, zone):
            same_for_all = {
                "kind": Kind.PROMPT,
                "channel": channel,
                "lane": paced_lane(channel),
                "priority": Priority.BULK,
                "status": Delivery.PENDING,
                "urgent": False,
                "attempts": 0,
                "created_at": tx.now,
                "send_at": tx.now,
                "expires_at": slot.expires_at,
            }
            rows = select(
                f"{Kind.PROMPT}:{slot.name}:" + cast(patients.c.id, Text),
                patients.c.id,
                patients.c.phone_id,
                *(literal(value, outbox.c[name].type) for name, value in same_for_all.items()),
            ).where(these, patients.c.ends_at > slot.at)
            columns = ["key", "patient_id", "phone_id", *same_for_all]
            tx.db.execute(insert_new(tx.db.dialect.name, outbox).from_select(columns, rows))
            tx.queued = True
        tx.db.execute(update(patients).where(these).values(next_prompt_at=next_prompt(tx.now, times, zone)))
