"""Downloads wait on disk for their turn, in one nameless file that not even a killed job leaves behind."""

import io
import tempfile
import threading

Pieces = list[tuple[int, int]]  # offsets and lengths


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._lock = threading.Lock()

    def add(self, data: bytes) -> tuple[int, int]:
        with self._lock:
            offset, rest = self._file.seek(0, io.SEEK_END), memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
        return offset, len(data)

    def open(self, pieces: Pieces) -> io.BytesIO:
        joined = io.BytesIO()
        for offset, length in pieces:
            with self._lock:
                self._file.seek(offset)
                joined.write(self._file.read(length))
        joined.seek(0)
        return joined

    def close(self) -> None:
        self._file.close()
