"""A file or a download as text: unpacked, decoded and never more of it in memory than the limits allow."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

from summarizer.sources.decoding import LegacyDecoder, unicode_form
from summarizer.sources.drafts import Refusal, over_limit
from summarizer.sources.settings import SourceSettings
from summarizer.sources.text import storable

HEAD_BYTES = 65536  # enough to tell the format
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_LAYERS = 3  # a server may pack a packed file again
_GZIP_RATIO = 200  # news packs about 3 to 1


class Content:
    """Can be read any number of times. A fault in the bytes raises `Refusal`."""

    def __init__(
        self,
        open_bytes: Callable[[], IO[bytes]],
        location: str,
        settings: SourceSettings,
        *,
        charset: str | None = None,
        url: str | None = None,
    ) -> None:
        self._open_bytes = open_bytes
        self.location = location
        self.settings = settings
        self._charset = charset
        self.url = url  # against which links are resolved

    @classmethod
    def of_file(cls, path: Path, settings: SourceSettings) -> "Content":
        return cls(lambda: path.open("rb"), storable(str(path)), settings)

    @property
    def suffix(self) -> str:
        name = self.location.partition("?")[0] if self.url else self.location
        return Path(name.lower().removesuffix(".gz")).suffix

    @cached_property
    def head_bytes(self) -> bytes:
        head = b""
        with self._unpacked() as stream:
            try:
                while len(head) < HEAD_BYTES and (chunk := stream.read1(HEAD_BYTES - len(head))):
                    head += chunk
            except Refusal:
                if not head:  # otherwise the reader meets it in its place
                    raise
        return head

    @cached_property
    def head(self) -> str:
        text = self.head_bytes.decode(self._form, self._errors).replace("\r\n", "\n").replace("\r", "\n")
        return "\n".join(map(self._decoder().mend, text.split("\n")))

    def text(self, what: str, limit_setting: str) -> str:
        self.check_size(what, limit_setting)
        with self._decoded() as stream:
            return "".join(map(self._decoder().mend, stream))

    def lines(self) -> Iterator[str | Refusal]:
        """With their ends. A line that is too long to hold is passed over, and a refusal stands for it."""
        self.check_size("the file", "max_source_bytes")
        limit, decoder = self.settings.max_feed_bytes, self._decoder()
        with self._decoded() as stream:
            while line := stream.readline(limit + 1):
                if len(line) <= limit:
                    yield decoder.mend(line).lstrip("\ufeff")  # files that were joined keep their marks
                    continue
                while line and not line.endswith("\n"):
                    line = stream.readline(HEAD_BYTES)
                yield over_limit("the line", "max_feed_bytes", self.settings)

    def check_size(self, what: str, limit_setting: str) -> None:
        limit_setting = min(limit_setting, "max_source_bytes", key=partial(getattr, self.settings))
        limit = getattr(self.settings, limit_setting)
        with self._open_bytes() as stream:
            is_packed = stream.read(2) == _GZIP_MAGIC
            size = stream.seek(0, io.SEEK_END)
        if not is_packed:
            if size > limit:
                raise over_limit(what, limit_setting, self.settings)
            return
        if (plausible := max(_GZIP_RATIO * size, self.settings.max_feed_bytes)) < limit:
            what, limit_setting, limit = (
                f"{what}, packed over {_GZIP_RATIO} to 1",
                "max_feed_bytes",
                plausible,
            )
        size = 0
        with self._unpacked() as stream, suppress(Refusal):  # the reader meets a fault in its place
            while size <= limit and (chunk := stream.read1(1 << 20)):
                size += len(chunk)
        if size > limit:
            raise over_limit(f"once unpacked, {what}", limit_setting, self.settings)

    @cached_property
    def _form(self) -> str:
        return unicode_form(self.head_bytes, self.settings.encoding)

    @property
    def _errors(self) -> str:
        return "surrogateescape" if self._form == "utf-8-sig" else "replace"

    def _decoder(self) -> LegacyDecoder:
        return LegacyDecoder(self.head_bytes, chosen=self.settings.encoding, served_as=self._charset)

    @contextmanager
    def _decoded(self) -> Iterator[IO[str]]:
        with self._unpacked() as stream, io.TextIOWrapper(stream, self._form, self._errors) as text:
            yield text

    @contextmanager
    def _unpacked(self) -> Iterator[io.BufferedReader]:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(self._open_bytes())
            is_packed = stream.read(2) == _GZIP_MAGIC
            stream.seek(0)
            for _ in range(_GZIP_LAYERS):
                if is_packed:
                    stream = stack.enter_context(io.BufferedReader(_Gunzip(stream)))
                    is_packed = stream.peek(2).startswith(_GZIP_MAGIC)
            yield stream


class _Gunzip(io.RawIOBase):
    """Gives all that comes before a fault, then refuses."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=packed, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._file.read1(len(buffer))
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Refusal(
                "malformed", "the gzip data is damaged or breaks off; copy the file again"
            ) from None
        buffer[: len(chunk)] = chunk
        return len(chunk)
