"""Alembic's entry point. `journal.database` hands it a connection that is already in a transaction."""

from alembic import context
from sqlmodel import SQLModel

context.configure(context.config.attributes["connection"], target_metadata=SQLModel.metadata, render_as_batch=True)
context.run_migrations()
