"""Real PostgreSQL servers for tests. Import the fixtures where they are needed."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from db.database import Database

PASSWORD = "hunter2"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def programs():
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (installed and installed[-1])
    if not initdb:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL's server programs")
    return Path(initdb).resolve().parent


class Server:
    """A server of the test's own on loopback, which it may stop and start."""

    def __init__(self, folder):
        self.folder, self.port, self.programs = Path(folder), free_port(), programs()
        self.url = f"postgresql://tester:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        options = "--username=tester --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --locale=C"
        self._run("initdb", "--no-sync", *options.split())

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_server():
    # Not under tmp_path, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="bluepencil-postgresql-") as folder:
        server = Server(folder)
        server.start()
        try:
            yield server
        finally:
            if (server.folder / "data/postmaster.pid").exists():
                server.crash()


@pytest.fixture
def own_server():
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def postgresql_url():
    if url := os.environ.get("BLUEPENCIL_TEST_POSTGRESQL"):
        yield url
        return
    with running_server() as server:
        yield server.url


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    if request.param == "sqlite":
        yield Database(f"sqlite:///{tmp_path}/news.db")
        return
    name = f"test_{uuid.uuid4().hex}"
    url = Database(request.getfixturevalue("postgresql_url")).url
    with sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield Database(url.set(database=name).render_as_string(hide_password=False))
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
