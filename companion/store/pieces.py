"""Reads one large JSON object a piece at a time, so that no file can take more than a few megabytes of memory."""

import codecs
import gzip
import json
import re
from collections.abc import Iterator
from typing import IO, Any

# In characters. An action takes about 8,000 and a box 45,000, or several times that when indented.
LARGEST_PIECE = 512 * 1024
LARGEST_WHOLE = 4 * 1024**3
BLANKS = re.compile(r"[ \t\r\n]*")


class Oversize(Exception):
    pass


class _Rejoined:
    """A file whose first bytes have been looked at. Standard input cannot be wound back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = head, rest

    def read(self, size: int) -> bytes:
        taken, self._head = self._head[:size], self._head[size:]
        return taken + self._rest.read(size - len(taken))

    def seek(self, offset: int) -> int:
        raise OSError("not seekable")


def _text(file: IO[bytes]) -> Iterator[str]:
    """Gzipped or not, in any encoding that JSON allows."""
    head = file.read(2)
    source = _Rejoined(head, file)
    read = gzip.GzipFile(fileobj=source, mode="rb").read if head == b"\x1f\x8b" else source.read
    chunk, total = read(LARGEST_PIECE), 0
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))("surrogatepass")
    while chunk:
        if (total := total + len(chunk)) > LARGEST_WHOLE:
            raise Oversize
        yield decoder.decode(chunk)
        chunk = read(LARGEST_PIECE)
    yield decoder.decode(b"", final=True)


class Pieces:
    """Raises `ValueError` for what is not JSON, and `Oversize` for too much of it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._chunks, self._held, self._at = _text(file), "", 0
        self._decoder = json.JSONDecoder()

    def _fill(self) -> bool:
        """Holds more than a whole piece ahead, or says False if the file ends sooner."""
        while len(self._held) - self._at <= LARGEST_PIECE:
            if (chunk := next(self._chunks, None)) is None:
                return False
            self._held, self._at = self._held[self._at :] + chunk, 0
        return True

    def _next_sign(self) -> str:
        self._fill()
        blanks = BLANKS.match(self._held, self._at)
        assert blanks
        if blanks.end() - self._at > LARGEST_PIECE:
            raise Oversize
        self._at = blanks.end()
        return self._held[self._at : self._at + 1]

    def _take(self, *signs: str) -> str:
        if (sign := self._next_sign()) not in signs:
            raise ValueError(f"expected one of {signs}")
        self._at += 1
        return sign

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._next_sign() == closing:
            self._at += 1
            return
        yield
        while self._take(",", closing) == ",":
            yield

    def value(self) -> Any:
        self._next_sign()
        more, start = self._fill(), self._at
        try:
            value, self._at = self._decoder.raw_decode(self._held, start)
        except json.JSONDecodeError as error:
            ran_out = error.pos - start > LARGEST_PIECE - 10 or error.msg.startswith("Unterminated")
            raise Oversize if more and ran_out else error from None
        if self._at - start > LARGEST_PIECE:
            raise Oversize
        return value

    def items(self) -> Iterator[Any]:
        """The values of the list that comes next."""
        return (self.value() for _ in self._entries("[", "]"))

    def keys(self) -> Iterator[str]:
        """The keys of the whole file's object. After each, read its `value` or its `items`."""
        for _ in self._entries("{", "}"):
            if not isinstance(key := self.value(), str):
                raise ValueError("a key is not text")
            self._take(":")
            yield key
        self._take("")
