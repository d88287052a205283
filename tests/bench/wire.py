"""Just enough HTTP to count every byte, and light enough not to hide the server's share of a timing."""

import asyncio
from dataclasses import dataclass


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes
    # The request and the response, headers included.
    transferred: int


class Connection:
    """One keep-alive connection, opened when it is needed."""

    def __init__(self, port):
        self.port, self.reader, self.writer = port, None, None
        self.transferred = 0

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None

    def _counted(self, data):
        self.transferred += len(data)
        return data

    async def begin(self, method, path, headers, body=b""):
        """Sends a request, and returns the status and headers of its response."""
        if not self.reader or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.writer.write(self._counted("\r\n".join(lines).encode() + body))
        first, *rest = self._counted(await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return int(first.split()[1]), {name.lower(): value for name, _, value in (r.partition(": ") for r in rest)}

    async def chunks(self):
        while True:
            size = int(self._counted(await self.reader.readuntil(b"\r\n")), 16)
            chunk = self._counted(await self.reader.readexactly(size + 2))[:-2]
            if not chunk:
                return
            yield chunk

    async def ask(self, method, path, headers, body=b""):
        before = self.transferred
        try:
            status, found = await self.begin(method, path, headers, body)
            content = self._counted(await self.reader.readexactly(int(found["content-length"])))
        except BaseException:
            self.close()
            raise
        if found.get("connection") == "close":
            self.close()
        return Reply(status, found, content, self.transferred - before)
