"""Enrolling a file of referrals: first a plan, which changes nothing, and then a batch at a time.

Each batch commits by itself, so that replies are not held up. One that is cut short is finished by running it again.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO, NamedTuple

from sqlalchemy import Connection
from stdnum.gb import nhs

from bot.conversation.names import known_as
from bot.conversation.state import Channel
from bot.exchange.referrals.referral_file import Conventions, Referrals
from bot.exchange.tables.dates import DateOrder
from bot.exchange.tables.table import Row, TableError
from bot.exchange.tables.writing import Sheet
from bot.services.errors import Refused
from bot.services.fields import phone_number, printable
from bot.services.patients import care_plan, enrol
from bot.services.patients.details import OLDEST_AGE, Details, parse
from bot.services.patients.matching import claims, holding, rule
from bot.services.patients.matching import rows as matching_rows
from bot.services.patients.matching.claims import Claim, Finding
from bot.services.patients.matching.known import Known, Referral, referral
from bot.services.patients.matching.verdicts import Outcome, Verdict
from bot.services.patients.reaching import needs_an_interpreter
from bot.services.service import Actor, Service, Transaction
from bot.services.sweep import BREATHER_S
from bot.settings import Settings
from bot.store import patients
from bot.store import referrals as held_store
from scheduler.window import last_day, local_date

BATCH = 250
# A row whose care plan opens a task takes about as long to store as this many others.
WEIGHT_OF_A_TASK = 10
TASKS_IN_A_BATCH = BATCH // WEIGHT_OF_A_TASK
MAX_NAME_SHOWN = 80
ABOUT_CALLS = {
    Channel.TELEPHONE: "Rows that ask for calls by staff: {:,}. Staff must ring them, and take consent.",
    Channel.VOICE: "Rows that ask for automated calls or give a landline: {:,}. They get automated calls.",
    "interpreter": "Rows whose language automated calls cannot speak: {:,}. Staff will ring with an interpreter.",
}


class Remark(NamedTuple):
    row: int
    column: str
    text: str

    def __str__(self) -> str:
        return f"Row {self.row}{f', {self.column!r}' if self.column else ''}: {self.text}."


@dataclass(slots=True)
class Plan:
    order: DateOrder
    notices: list[str]
    understood: dict[int, Details] = field(default_factory=dict)
    """By row number, duplicates and held rows included."""
    names: dict[int, str] = field(default_factory=dict)
    """Whom each row is about, even one with faults."""
    duplicates: list[Remark] = field(default_factory=list)
    held: list[Remark] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    obstacle: str | None = None
    """Why the ward cannot take these patients now, whatever the file says."""
    heading: Callable[[str], str] = str
    referrals: dict[int, Referral] = field(default_factory=dict)
    compared_to: int = 0
    """The id of the last patient with whom the rows have been compared."""
    claims: rule.Index[Claim] = field(default_factory=rule.Index)
    findings: list[Finding] = field(default_factory=list)
    """The patients and held referrals whom the file may be ruling out."""

    def add(self, row: int, verdict: Verdict) -> None:
        remarks = {Outcome.PASSED_OVER: self.duplicates, Outcome.HELD: self.held, Outcome.FAULT: self.faults}
        remarks[verdict.outcome].append(Remark(row, self.heading(verdict.field), verdict.cause()))

    def with_patient(self, remark: Remark) -> str:
        return f"{remark} Patient: {name}" if (name := self.names.get(remark.row)) else str(remark)

    @property
    def new(self) -> dict[int, Details]:
        left_out = {remark.row for remark in (*self.duplicates, *self.held, *self.faults)}
        return {row: details for row, details in self.understood.items() if row not in left_out}

    @property
    def ruled_out(self) -> list[Remark]:
        return [Remark(found.claim.row, found.claim.heading, str(found)) for found in self.findings]

    @property
    def to_check(self) -> int:
        """How many patients and held referrals the import asks staff to check."""
        return len({(found.patient_id, found.held_id) for found in self.findings if found.is_news})

    @property
    def bad_rows(self) -> int:
        return len({fault.row for fault in self.faults})


def plan_import(
    service: Service,
    source: Path | IO[bytes],
    name: str,
    order: DateOrder | None = None,
    progress: Callable[[Sequence[Row]], Iterable[Row]] = iter,
) -> Plan:
    """Raises Refused for a fault in the file as a whole."""
    settings, now = service.settings, service.clock()
    today = local_date(now, settings.recap_timezone)
    earliest_birth = today - timedelta(days=365.25 * (OLDEST_AGE + 1))
    conventions = Conventions(
        settings.recap_region,
        today,
        earliest_birth,
        order,
        service.context.protocol.spo2.repeat_at_most,
        settings.recap_timezone,
    )
    try:
        referrals = Referrals(source, name, conventions)
        plan = Plan(conventions.order, referrals.notices, heading=referrals.heading)
        for row in progress(referrals.rows):
            _add_row(service, plan, referrals, row, now)
    except TableError as error:
        raise Refused(str(error)) from None
    if undated := sum(details.onset_date is None for details in plan.understood.values()):
        plan.notices.append(f"Rows with no onset date: {undated:,}. For those, today counts as the first day.")
    days = service.context.protocol.window.days
    if late := sum(last_day(details.onset_date or today, days) < today for details in plan.understood.values()):
        plan.notices.append(f"Rows with an onset over {days} days ago: {late:,}. {enrol.late_referral(days)}")
    if guarded := sum(map(_needs_confirming, plan.understood.values())):
        plan.notices.append(f"Rows with a care plan that a clinician must confirm within an hour: {guarded:,}.")
    plan.notices += _about_calls(plan.understood.values(), settings)
    plan.names = {row: details.name for row, details in plan.understood.items()}
    plan.referrals = {row: referral(settings, details) for row, details in plan.understood.items()}
    with service.database.reading() as db:
        _match(db, plan, referrals, settings, now)
        try:
            if adding := len(plan.new):
                enrol.check_capacity(db, settings, adding)
        except Refused as refusal:
            plan.obstacle = str(refusal)
    return plan


def _about_calls(rows: Iterable[Details], settings: Settings) -> list[str]:
    counts: Counter[str] = Counter()
    for (channel, language), count in Counter((each.channel, each.language) for each in rows).items():
        counts["interpreter" if needs_an_interpreter(channel, language, settings) else channel] += count
    return [notice.format(counts[way]) for way, notice in ABOUT_CALLS.items() if counts[way]]


def _add_row(service: Service, plan: Plan, referrals: Referrals, row: Row, now: datetime) -> None:
    if row.fault:
        plan.faults.append(Remark(row.number, "", row.fault))
        return
    given, faults = referrals.read(row)
    try:
        details = parse(given, service.settings, now)
        care_plan.check_usual_spo2(details.usual_spo2, service.context.protocol.spo2)
    except Refused as refusal:
        faults = refusal.faults | faults
    if faults:
        plan.faults += [Remark(row.number, referrals.heading(name), cause) for name, cause in faults.items()]
    else:
        plan.understood[row.number] = details


def _whom(plan: Plan, referrals: Referrals, row: Row, region: str) -> rule.Person:
    """Whom a row that is not to be enrolled is about, as far as it says. Adds their name to the plan."""
    given = referrals.identify(row)
    name = plan.names[row.number] = " ".join(printable(given["name"]).split())[:MAX_NAME_SHOWN]
    phones = []
    for phone in given["phones"]:
        with suppress(ValueError):
            phones.append(phone_number(phone, region))
    nhs_number = "".join(filter(str.isdigit, given.get("nhs_number") or ""))
    born, sex = given.get("date_of_birth") or rule.UNKNOWN_BIRTH, given.get("sex") or rule.UNKNOWN_SEX
    # A mistyped NHS number would make them somebody else.
    return rule.person(name, born, sex, nhs_number if nhs.is_valid(nhs_number) else None, *phones)


def _match(db: Connection, plan: Plan, referrals: Referrals, settings: Settings, now: datetime) -> None:
    """A row that is settled by what we know already takes no part in the comparison of rows."""
    rows, region = {row.number: row for row in referrals.rows}, settings.recap_region
    faulty = {n: _whom(plan, referrals, row, region) for n, row in rows.items() if n not in plan.understood}
    unusable = {n: who for n, who in faulty.items() if who.name and who.born != rule.UNKNOWN_BIRTH}
    claimed = [claims.claim(settings, each, _whom(plan, referrals, each.row, region)) for each in referrals.rulings]

    def headings(one: int, other: int, fields: list[str]) -> list[str]:
        return referrals.headings_that_differ(rows[one], rows[other], fields)

    plan.compared_to = patients.highest_id(db)
    known = Known(db, list(plan.referrals.values()), now)
    found = {row: verdict for row, each in plan.referrals.items() if (verdict := known.verdict(each))}
    open_rows = {r: each for r, each in plan.referrals.items() if r not in found or found[r].outcome is Outcome.HELD}
    for row, verdict in matching_rows.judge(open_rows, unusable, claimed, headings).items():
        if row not in found or verdict.outcome is not Outcome.HELD:
            found[row] = verdict
    for row, each in plan.referrals.items():
        if stopped := found.get(row) or known.take_place(each):
            plan.add(row, stopped)
    plan.faults.sort(key=lambda fault: fault.row)
    if claimed:
        plan.claims = rule.Index((each, each.who) for each in claimed)
        findings = [*claims.about_patients(db, claimed), *claims.about_held(held_store.held(db), plan.claims)]
        plan.findings = sorted(findings, key=lambda found: (not found.is_news, found.claim.row))


def carry_out(service: Service, actor: Actor, plan: Plan, *, skip_bad_rows: bool = False) -> list[int]:
    """Returns the ids of the patients enrolled. `plan` gains a remark on any row that a colleague has overtaken."""
    untold = " Staff have not yet been told whom the file rules out." if plan.to_check else ""
    if plan.faults and not skip_bad_rows:
        advice = f"Correct the rows with faults ({plan.bad_rows:,}), or choose to skip them."
        raise Refused(f"Nobody was enrolled. {advice}{untold}")
    if plan.obstacle:
        raise Refused(plan.obstacle + untold)
    _tell_staff(service, actor, plan)
    held = {remark.row for remark in plan.held}
    batches = _batches({row: plan.understood[row] for row in sorted({*plan.new, *held})})
    ids: list[int] = []
    for rows in batches:
        if rows is not batches[0]:
            _let_replies_in(service)
        try:
            with service.transaction(actor) as tx:
                added = _store(tx, plan, rows, held)
                if rows is batches[-1]:
                    left = f"{len(plan.duplicates)} duplicate, {plan.bad_rows} skipped, {len(plan.held)} held"
                    tx.audit("import", detail=f"{len(ids) + len(added)} enrolled, {left}")
        except Refused as refusal:
            raise Refused(f"{refusal} Enrolled so far: {len(ids):,}. Then import the file again.") from None
        ids += added
    return ids


def _tell_staff(service: Service, actor: Actor, plan: Plan) -> None:
    """Before anybody is enrolled, so that a failure there cannot keep a death from them."""
    news = [found for found in plan.findings if found.is_news]
    for start in range(0, len(news), TASKS_IN_A_BATCH):
        batch = news[start : start + TASKS_IN_A_BATCH]
        with service.transaction(actor) as tx:
            held_store.lock(tx.db)
            claims.tell_of_patients(tx, list(dict.fromkeys(found.claim for found in batch)))
            claims.mark_held(tx, {found.held_id for found in batch if found.held_id}, plan.claims)
        _let_replies_in(service)


def _let_replies_in(service: Service) -> None:
    if service.database.path:
        time.sleep(BREATHER_S)


def _batches(rows: dict[int, Details]) -> list[list[int]]:
    batches: dict[int, list[int]] = {}
    weight = 0
    for row, details in rows.items():
        batches.setdefault(weight // BATCH, []).append(row)
        weight += WEIGHT_OF_A_TASK if _needs_confirming(details) else 1
    return list(batches.values())


def _needs_confirming(details: Details) -> bool:
    return any(getattr(details, name) for name in care_plan.GUARDED)


def _store(tx: Transaction, plan: Plan, rows: Sequence[int], held: set[int]) -> list[int]:
    """Looks again under the lock, since somebody else may have enrolled or erased one of these since the plan."""
    held_store.lock(tx.db)
    known = Known(tx.db, [plan.referrals[row] for row in rows if row not in held], tx.now, plan.compared_to)
    is_up_to_date = patients.highest_id(tx.db) == plan.compared_to
    to_enrol, to_hold = [], []
    for row in rows:
        each = plan.referrals[row]
        if row in held:
            to_hold.append(each)
        elif verdict := known.verdict(each) or known.take_place(each):
            plan.add(row, verdict)
            if verdict.outcome is Outcome.HELD:
                to_hold.append(each)
        else:
            to_enrol.append(each.details)
    ids = enrol.admit(tx, to_enrol) if to_enrol else []
    claims.mark_held(tx, holding.hold(tx, to_hold), plan.claims)
    if ids and is_up_to_date:
        plan.compared_to = ids[-1]
    return ids


def greeting(details: Details) -> str:
    """What our messages will call them."""
    return known_as(details.name, details.preferred_name)


def as_understood(service: Service, plan: Plan) -> Sheet:
    """Under the API's field names, with the defaults filled in, and then what each patient will be called."""
    now = service.clock()
    rows = ({"phone": d.phone, **enrol.columns(d, service.context, now)} for d in plan.understood.values())
    # Programs count columns, so a new one goes at the end.
    fields = [*(name for name in Details.model_fields if name != "diagnosis"), "known_as", "diagnosis"]
    headings = ["greeting" if name == "known_as" else name for name in fields]
    return Sheet("referrals", headings, ([row[name] for name in fields] for row in rows))
