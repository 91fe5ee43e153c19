"""The interpreter's side of bench/worker/dialogue.h."""

import io
import os
import struct
import sys
from collections.abc import Iterator, Sequence
from typing import Any, Union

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


def serve(server: Server) -> None:
    prepare_interpreter()
    os.set_inheritable(CHANNEL, False)
    read, replies, pack = open(CHANNEL, "rb").read, open(CHANNEL, "wb", closefd=False), LENGTH.pack
    parts = [b"load"]
    while True:
        reply = [part.encode(errors="replace") if isinstance(part, str) else part for part in server.reply_to(parts)]
        replies.write(pack(sum(map(len, reply)) + (LENGTH.size + 1) * len(reply)))
        for part in reply:
            replies.writelines((pack(len(part)), part, b"\0"))
        replies.flush()
        reply = parts = []  # they may be large
        header = read(LENGTH.size)
        if not header:
            os._exit(0)  # without waiting for the user's threads
        (left,) = LENGTH.unpack(header)
        while left:
            (length,) = LENGTH.unpack(read(LENGTH.size))
            parts.append(read(length))
            left -= LENGTH.size + length + len(read(1))
