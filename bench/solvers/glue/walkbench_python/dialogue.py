"""The interpreter's side of bench/worker/dialogue.h."""

import io
import os
import struct
import sys
from collections.abc import Iterator, Sequence
from typing import Any, Callable, Union

from .errors import ReadsInput, describe

CHANNEL = 3
LENGTH = struct.Struct("=Q")
RECURSION_LIMIT = 300_000  # past any judge's input, yet endless recursion gets there within a check's timeout

Reply = Sequence[Union[str, bytes]]


class Server:
    """A request calls the method of its name, with its words. That returns the parts of the reply."""

    def __init__(self) -> None:
        self.parts: Iterator[bytes] = iter(())

    def payload(self) -> bytes:
        """Takes the next part of the message."""
        return next(self.parts)

    def load(self) -> Reply:
        raise NotImplementedError

    def explain(self, error: BaseException) -> str:
        return describe(error)

    def reply_to(self, parts: list[bytes]) -> Reply:
        self.parts = iter(parts)
        reply: list[Union[str, bytes]] = [b"ok"]
        try:
            for request in self.parts:
                verb, *words = request.decode().split()
                reply += getattr(self, verb)(*words)
        except BaseException as error:
            return ["memory" if isinstance(error, MemoryError) else "failed", self.explain(error)]
        return reply


class NoInput(io.RawIOBase):
    """Standard input. It is empty while a file is loaded, since a test below a solution may read it."""

    allowed = False

    def readable(self) -> bool:
        return True

    def readinto(self, _: Any) -> int:
        if NoInput.allowed:
            return 0
        raise ReadsInput


def prepare_interpreter() -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.stdin = io.TextIOWrapper(io.BufferedReader(NoInput()))


def send(reply: Reply) -> None:
    pieces: list[bytes] = []
    for part in reply:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        pieces += LENGTH.pack(len(data)), data, b"\0"
    message = b"".join((LENGTH.pack(sum(map(len, pieces))), *pieces))
    sent = os.write(CHANNEL, message)
    while sent < len(message):
        sent += os.write(CHANNEL, memoryview(message)[sent:])


def receive(read: Callable[[int], bytes]) -> list[bytes]:
    header = read(LENGTH.size)
    if not header:
        os._exit(0)  # without waiting for the user's threads
    message, parts, end = read(*LENGTH.unpack(header)), [], -1
    while end + 1 < len(message):
        start = end + 1 + LENGTH.size
        end = start + LENGTH.unpack_from(message, end + 1)[0]
        parts.append(message[start:end])
    return parts


def serve(server: Server) -> None:
    prepare_interpreter()
    os.set_inheritable(CHANNEL, False)
    read = open(CHANNEL, "rb").read
    send(server.reply_to([b"load"]))
    while True:
        send(server.reply_to(receive(read)))
