"""Changing views without harm to what users have built on them."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

_VIEWS = {
    "sqlite": "SELECT name, '', '' FROM sqlite_master WHERE type = 'view'",
    # With each grant, and in every schema, since DROP ... CASCADE reaches them all.
    "postgresql": """
        SELECT CAST(CAST(c.oid AS regclass) AS text), CAST(g.grantee AS regrole), g.privilege_type
        FROM pg_class c
        CROSS JOIN aclexplode(COALESCE(c.relacl, acldefault('r', c.relowner))) g
        WHERE c.relkind IN ('v', 'm') AND c.relpersistence <> 't'
    """,
}


def extend_view(connection: sa.Connection, name: str, query: str) -> None:
    """Give a view a new query, which begins with the columns of the old one. For revisions to call."""
    if connection.dialect.name == "sqlite":  # it has no grants, and finds a view by name at each use
        connection.exec_driver_sql(f"DROP VIEW {name}")
        connection.exec_driver_sql(f"CREATE VIEW {name} AS {query}")
    else:
        connection.exec_driver_sql(f"CREATE OR REPLACE VIEW {name} AS {query}")


@contextmanager
def keeping_views(connection: sa.Connection) -> Iterator[None]:
    """Fail, so that the transaction rolls back, if the work inside loses any view or a grant on one."""
    query = _VIEWS[connection.dialect.name]
    before = set(connection.exec_driver_sql(query))
    yield
    if lost := before - set(connection.exec_driver_sql(query)):
        names = ", ".join(sorted({name for name, _, _ in lost}))
        raise RuntimeError(
            f"the upgrade was undone, since it would lose these views or their grants: {names}"
        )
