"""Whether RECAP applies to a patient. Everyone enrolled before this was watched as having COVID-19."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("patients", sa.Column("diagnosis", sa.Text(), nullable=False, server_default="covid"))
