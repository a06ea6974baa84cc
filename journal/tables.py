"""The journal's tables: the accounts, their games, each game's append-only entries, and the daemon's working state."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class Account(SQLModel, table=True):
    """This is the host's account on one board. His password is stored elsewhere."""

    id: int = Field(default=None, primary_key=True)
    engine: str
    root: str
    username: str
    zone: str | None = None  # The board shows him its times in this zone, if its pages name none.


class GameRow(SQLModel, table=True):
    __tablename__ = "game"

    id: int = Field(default=None, primary_key=True)
    account_id: int = Field(foreign_key="account.id")
    name: str
    discarded: bool = False  # A discarded game keeps its entries, and its name is free again.


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"
    __table_args__ = (Index("entry_by_time", "game_id", "at"), Index("entry_by_subject", "game_id", "subject"))

    seq: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    at: float
    kind: str
    subject: str | None = None  # The entry is about this post, message or draft.
    body: str


class SightingRow(SQLModel, table=True):
    __tablename__ = "sighting"
    __table_args__ = (Index("sighting_by_time", "game_id", "topic", "written"),)

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    topic: str = Field(primary_key=True)
    post_id: str = Field(primary_key=True)
    written: float
    seen: float
    body: str


class PageRow(SQLModel, table=True):
    __tablename__ = "page"

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    topic: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    newest: float
    pending: bool
    body: str


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"

    kind: str = Field(primary_key=True)
    scope: str = Field(primary_key=True)
    body: str


class AlertRow(SQLModel, table=True):
    __tablename__ = "alert"

    id: int = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    body: str
