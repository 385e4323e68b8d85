"""What `recap protocol check` prints, a line at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from bot.conversation.context import Context
from bot.conversation.events import Attention
from bot.conversation.reader import read
from bot.conversation.reader.reply import Intent
from bot.services.operations import startup
from bot.services.protocol import in_words, replay, sample
from bot.store import protocols
from scoring.answers import Level
from scoring.protocol import Protocol, built_in


def without_a_database(context: Context) -> list[str]:
    return _report(context, built_in(), ["There is no database yet, so there is nothing to replay."])


def against_the_ward(db: Connection, context: Context, patients: int, most_listed: int | None) -> list[str]:
    """The protocol in force is the one that the service last started with, whatever its file now says."""
    startup.latest_protocol(db, context.protocol)
    in_force = next(reversed(protocols.all_adopted(db)), built_in())
    result = replay.replay(db, replace(context, protocol=in_force), context, patients)
    return _report(context, in_force, list(_replayed(result, context.protocol, in_force, most_listed)))


def _report(context: Context, in_force: Protocol, replayed: list[str]) -> list[str]:
    said = sample.conversation(context, datetime.now(context.zone).date())
    parts = {
        f"What differs from {in_force.version}, which is in force": list(_differences(in_force, context.protocol)),
        "A sample stay": [_laid_out(who, text) for who, text in said],
        "Past check-ins, replayed": replayed,
        "Warnings": list(_warnings(context.protocol)),
    }
    return [line for heading, lines in parts.items() if lines for line in ("", heading, "=" * len(heading), *lines)][1:]


def _differences(old: Protocol, new: Protocol) -> Iterator[str]:
    heading = None
    for each in in_words.differences(old, new):
        if each.heading != heading:
            yield (heading := each.heading)
        if each.old and each.new:
            yield f"  {each.label} ({each.key})\n    was: {each.old}\n    now: {each.new}"
        else:
            yield f"  {'Added' if each.new else 'Removed'}. {each.label}: {each.new or each.old}"
    if heading is None:
        yield "Nothing."
    if old.window != new.window:
        yield "Patients who are already enrolled keep their last day and their times."
    if new.questions:
        yield "A question that has no translation for a patient's language is asked in English."


def _warnings(protocol: Protocol) -> Iterator[str]:
    """A danger sign or a command is heard in any message, even in the words of an option."""
    for answer in (answer for own in protocol.questions for answer in own.answers()):
        reply, typed = (
            read(None, answer.text),
            f'If a patient types "{answer.text}" ({answer.name}) and not its number,',
        )
        if reply.danger and answer.level is not Level.EMERGENCY:
            yield f"{typed} we hear a danger sign, and treat it as an emergency."
        elif reply.possible_signs and answer.level is not Level.EMERGENCY:
            yield f"{typed} we ask whether it is an emergency."
        elif reply.intent in (Intent.STOP, Intent.HELP, Intent.URGENT):
            yield f"{typed} it may be taken as the command {reply.intent.upper()}."


def _laid_out(who: str | None, text: str) -> str:
    return f"  {who + ':':<15}" + text.replace("\n", "\n" + " " * 17) if who else f"\n{text}"


def _replayed(result: replay.Replay, new: Protocol, old: Protocol, most_listed: int | None) -> Iterator[str]:
    if not result.check_ins:
        yield "There are none yet."
        return
    yield f"{result.check_ins:,} check-ins of the latest {result.patients:,} patients, judged under each protocol."
    yield "Both assume that each alert is closed before the next check-in, so look at the change and not the totals.\n"
    yield f"  {'':<20}{'In force':>10}{'This file':>11}{'Change':>8}"
    for attention, label in zip(Attention, ("Pages", "Tasks", "Lines of the round"), strict=True):
        was, now = result.old[attention], result.new[attention]
        yield f"  {label:<20}{was:>10,}{now:>11,}{now - was:>+8,}"
    yield from _moves(result.moves, new, most_listed)
    if result.unanswered:
        names = ", ".join(sorted(result.unanswered))
        yield f"\nThere are no past answers to {names}, so what that would raise is not counted."
    if result.reworded:
        names = ", ".join(sorted(result.reworded))
        yield f"\nSome past answers to {names} are no longer options, so they keep the level that they had."
    if new.window.times != old.window.times or new.window.days > old.window.days:
        yield "\nCheck-ins that other prompt times or a longer stay would add or save are not counted."


def _moves(moves: list[replay.Move], new: Protocol, most_listed: int | None) -> Iterator[str]:
    if not moves:
        yield "\nNobody would move level."
        return

    def level(judgement: replay.Judgement | None) -> str:
        return (judgement.level or "not known") if judgement else f"not asked, after day {new.window.days}"

    yield f"\n{len(moves):,} check-ins, of {len({move.patient_id for move in moves}):,} patients, would move level:"
    for (was, now), count in Counter((level(move.old), level(move.new)) for move in moves).most_common():
        yield f"  {count:>6,}  from {was} to {now}"
    listed = sorted((move for move in moves if move.new or move.gravity), key=lambda move: -move.gravity)
    yield "\nWho, the gravest first:" if listed else ""
    for move in listed[:most_listed]:
        yield f"  Patient {move.patient_id}, day {move.day}: {level(move.old)} to {level(move.new)} ({move.why})"
    if most_listed and listed[most_listed:]:
        yield f"  and {len(listed) - most_listed:,} more. Add --all to list them."
