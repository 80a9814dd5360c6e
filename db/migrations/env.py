"""Alembic's entry point. `db.migrations.upgrade` hands it a connection inside a transaction."""

from alembic import context

from db.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
