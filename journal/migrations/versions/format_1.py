"""The first format."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, String

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "account",
        Column("id", Integer, primary_key=True),
        Column("engine", String, nullable=False),
        Column("root", String, nullable=False),
        Column("username", String, nullable=False),
        Column("zone", String),
    )
    op.create_table(
        "game",
        Column("id", Integer, primary_key=True),
        Column("account_id", Integer, ForeignKey("account.id"), nullable=False),
        Column("name", String, nullable=False),
        Column("discarded", Boolean, nullable=False),
    )
    op.create_table(
        "entry",
        Column("seq", Integer, primary_key=True),
        Column("game_id", Integer, ForeignKey("game.id"), nullable=False, index=True),
        Column("at", Float, nullable=False),
        Column("kind", String, nullable=False),
        Column("subject", String),
        Column("body", String, nullable=False),
    )
    op.create_index("entry_by_time", "entry", ["game_id", "at"])
    op.create_index("entry_by_subject", "entry", ["game_id", "subject"])
    op.create_table(
        "sighting",
        Column("game_id", Integer, ForeignKey("game.id"), primary_key=True),
        Column("topic", String, primary_key=True),
        Column("post_id", String, primary_key=True),
        Column("written", Float, nullable=False),
        Column("seen", Float, nullable=False),
        Column("body", String, nullable=False),
    )
    op.create_index("sighting_by_time", "sighting", ["game_id", "topic", "written"])
    op.create_table(
        "note",
        Column("kind", String, primary_key=True),
        Column("scope", String, primary_key=True),
        Column("body", String, nullable=False),
    )
    op.create_table(
        "alert",
        Column("id", Integer, primary_key=True),
        Column("key", String, nullable=False, unique=True),
        Column("body", String, nullable=False),
    )
