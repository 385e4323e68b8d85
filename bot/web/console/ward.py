"""The ward list: every patient, searched and filtered."""

from typing import Annotated

from flask import Blueprint, render_template

from bot.services.records.viewing import note_list
from bot.store import listing, ward_list, worklist
from bot.store.ward_list import Search
from bot.web.access import Right, current_actor, needs
from bot.web.console.pagination import Pagination
from bot.web.context import service
from bot.web.forms import Form, one_of

MAX_SEARCH_CHARS = 200

blueprint = Blueprint("ward", __name__)


class Filters(Form):
    q: str = ""
    group: Annotated[str, one_of(ward_list.GROUPS)] = Search().group
    level: Annotated[str, one_of(ward_list.LEVELS)] = Search().level
    order: Annotated[str, one_of(ward_list.ORDERS)] = Search().order


@blueprint.get("/ward")
@needs(Right.READ)
def show() -> str:
    wanted = Filters.read_or_abort()
    search = Search(wanted.q[:MAX_SEARCH_CHARS], wanted.group, wanted.level, wanted.order)
    with service().database.reading() as db:
        ids = ward_list.matching_ids(db, search)
        pagination = Pagination.requested(len(ids))
        shown = ids[pagination.start : pagination.end]
        patients = ward_list.patients(db, shown)
        latest = listing.latest_check_ins(db, shown)
        alerts = worklist.about(db, patients)
    note_list(service(), current_actor(), "patient", shown)
    return render_template(
        "console/ward.html",
        search=search,
        values={"q": search.text, "group": search.group, "level": search.level, "order": search.order},
        groups=ward_list.GROUPS,
        pagination=pagination,
        patients=patients,
        latest=latest,
        alerts=alerts,
    )
