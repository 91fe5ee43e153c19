"""Calling a solver with the clock running, in the way that timeit does.

Calls come in batches, with the garbage collector off. Reading a lazy answer and freeing an answer are on the clock.
Making arguments and checking answers lie between batches.
"""

import gc
import pickle
from _thread import _count as thread_count
from contextlib import suppress
from os import getegid, geteuid
from time import perf_counter, process_time, thread_time
from typing import Any, Optional

from .errors import Refusal
from .laziness import evaluated, is_lazy
from .solver import Arguments, FlatCodec, Solver, batch_caller
from .values import can_change

BATCH_SECONDS = 2e-5  # reading the clock is then little of it
MOST_CALLS = 256
CACHED_BYTES = 16 << 10  # of a batch's fresh arguments or of its answers, as they are pickled


SHORT_CALL_SECONDS = 5e-3

MOST_NEW_ANSWERS = 512
NUMBERS = frozenset({int, float, bool, str})


def own_costs() -> tuple[float, float]:
    """What the clock shows for a batch, apart from its calls; and for doing nothing. Each is the least of a few."""
    caller, few, many = batch_caller(1, ""), 4, 36

    def clocked(calls: int) -> float:
        batch: list[Arguments] = [(0,)] * calls
        start = perf_counter()
        caller(bool, batch)
        return perf_counter() - start

    short, long = (min(clocked(calls) for _ in range(16)) for calls in (few, many))
    return max(short - few * (long - short) / (many - few), 0), min(-perf_counter() + perf_counter() for _ in range(16))


def other_threads_seconds() -> float:
    return process_time() - thread_time()


class Case:
    """An instance that the solver is called on."""

    __slots__ = "index", "packed", "table", "reused", "encoded", "number", "array"

    def __init__(self, index: int, packed: bytes) -> None:
        self.index, self.packed = index, packed
        self.table: Arguments = ()  # what the set-up returned, if there is one
        self.reused: Optional[Arguments] = None  # arguments that a call has left as they were
        self.encoded = b""  # the last answer that was sent to be checked
        self.number: Any = self  # that answer itself, if it is a number or a string
        self.array: Any = None  # or its type, shape and bytes, if it is an array

    def remember(self, encoded: bytes, result: Any) -> None:
        self.encoded, self.number = encoded, result if type(result) in NUMBERS else self
        plain = type(result).__name__ == "ndarray" and result.dtype.kind in "biufc"
        self.array = (type(result), result.dtype, result.shape, result.tobytes()) if plain else None

    def has_array(self, result: Any) -> bool:
        """It allocates nothing, so the next call finds the heap as the last one left it."""
        kind, dtype, shape, data = self.array
        alike = type(result) is kind and result.dtype == dtype and result.shape == shape
        return bool(alike and result.flags.c_contiguous and data.startswith(result))


class Timer:
    def __init__(self, solver: Solver, codec: FlatCodec) -> None:
        self.solver, self.codec = solver, codec
        self.batch_cost, self.clock_cost = own_costs()
        self.call_seconds = 1.0
        self.most_calls = 0  # in a batch, once that is known
        self.seconds = self.cpu_seconds = 0.0
        self.new_answers: list[tuple[int, bytes]] = []

    def now(self) -> float:
        return perf_counter()

    def fresh(self, case: Case) -> Arguments:
        arguments: Arguments = pickle.loads(case.packed)
        return case.table + (self.solver.with_nodes(arguments) if self.solver.nodes else arguments)

    def call(self, batch: list[Arguments]) -> tuple[list[Any], float]:
        caller, callee = batch_caller(len(batch[0]), self.solver.method), self.solver.callee
        caller(callee, [])  # so that our own code is in the cache
        start = perf_counter()
        results = caller(callee, batch)
        seconds = perf_counter() - start
        seconds = max(seconds - self.batch_cost, seconds / 4)
        if any(map(is_lazy, set(map(type, results)))):
            lazy = [i for i, result in enumerate(results) if is_lazy(type(result))]
            start = perf_counter()
            for i in lazy:
                results[i] = evaluated(results[i])
            seconds += perf_counter() - start - self.clock_cost
        return results, seconds

    def call_once(self, arguments: Arguments) -> tuple[Any, float]:
        """With the garbage collector on, and between the marks of bench/meters/callgrind.h."""
        caller, callee, batch = batch_caller(len(arguments), self.solver.method), self.solver.callee, [arguments]
        geteuid()
        start = perf_counter()
        (result,) = caller(callee, batch)
        if type(result) is not list and is_lazy(type(result)):
            result = evaluated(result)
        seconds = perf_counter() - start
        getegid()
        return result, seconds

    def encode(self, case: Case, result: Any, arguments: Arguments) -> tuple[bytes, float]:
        return self.codec.encode(result, arguments[len(case.table) :], case.packed)

    def is_unchanged(self, case: Case, arguments: Arguments) -> bool:
        if self.solver.nodes:  # a solution may hang marks on them
            return False
        with suppress(Refusal):
            now = self.codec.packer.pack(arguments[len(case.table) :])
            same = now == case.packed or now == self.codec.packer.pack(pickle.loads(case.packed))
            return same and not self.codec.packer.met_library
        return False

    def answers_outlast_calls(self, cases: list[Case]) -> bool:
        """They do not if the solver writes them all into one buffer."""
        batch = [self.fresh(cases[0])]
        (first,), _ = self.call(batch)
        self.encode(cases[0], first, batch[0])  # which uses up any iterator inside it
        before, _ = self.encode(cases[0], first, batch[0])
        (second,), _ = self.call([self.fresh(cases[1])])
        owners = [result if getattr(result, "base", None) is None else result.base for result in (first, second)]
        shared = cases[0] is not cases[1] and can_change(first) and owners[0] is owners[1]
        return not shared and self.encode(cases[0], first, batch[0])[0] == before

    def next_batch(self, ring: list[Case], start: int, calls: int) -> list[Case]:
        size = min(calls, int(BATCH_SECONDS / self.call_seconds) + 1, self.most_calls or MOST_CALLS)
        cases = ring[start : start + size]
        if size > 1 and not self.most_calls:
            self.most_calls = MOST_CALLS if self.answers_outlast_calls(cases) else 1
        if not all([case.reused for case in cases]):
            size = CACHED_BYTES // len(cases[0].packed) + 1
        size = min(size, CACHED_BYTES // (len(cases[0].encoded) + 1) + 1)
        return cases[: min(size, self.most_calls or 1)]

    def check(self, cases: list[Case], batch: list[Arguments], results: list[Any]) -> float:
        """Queues the answers that differ from the last for their instance. Returns any time that was the solver's."""
        seconds = 0.0
        if not NUMBERS.issuperset(map(type, results)) or results != [case.number for case in cases]:
            for case, arguments, result in zip(cases, batch, results):
                if case.array and case.has_array(result):
                    continue
                encoded, lazy_seconds = self.encode(case, result, arguments)
                seconds += lazy_seconds
                if encoded != case.encoded:
                    if not case.encoded and self.is_unchanged(case, arguments):
                        case.reused = arguments
                    case.remember(encoded, result)
                    self.new_answers.append((case.index, encoded))
        return seconds

    def time_batch(self, cases: list[Case], before: Optional[Case]) -> None:
        may_wait = self.call_seconds > BATCH_SECONDS
        batch = [case.reused or self.fresh(case) for case in cases]
        collecting = gc.isenabled()
        gc.disable()
        if before and before.reused and before.number is before and self.call_seconds < SHORT_CALL_SECONDS:
            self.call([before.reused])  # so that this batch follows a call, and not a check that has used the cache
        cpu = process_time() if may_wait else 0
        results, seconds = self.call(batch)
        others = other_threads_seconds() if thread_count() else 0  # they may still be filling an answer in
        cpu = process_time() - cpu if may_wait else seconds
        cpu = cpu if abs(cpu - seconds) > BATCH_SECONDS else seconds  # a smaller gap comes from reading two clocks
        later = self.check(cases, batch, results)
        later += max(other_threads_seconds() - others, 0) if others else 0
        start = perf_counter()
        del results
        later += max(perf_counter() - start - self.clock_cost, 0)
        if collecting:
            gc.enable()
        self.call_seconds = max((seconds + later) / len(cases), 1e-9)
        self.seconds += self.call_seconds * len(cases)
        self.cpu_seconds += cpu + later

    def time(self, cases: list[Any], first: int, calls: int, most_seconds: float) -> int:
        """Cycles through the cases, and returns the number of calls, which is at least 1."""
        ring = cases * (MOST_CALLS // len(cases) + 2)
        end, done = perf_counter() + most_seconds, 0
        self.seconds = self.cpu_seconds = 0
        self.new_answers = []
        before = None  # so that a single call is the only one
        while done < calls and (done == 0 or (perf_counter() < end and len(self.new_answers) < MOST_NEW_ANSWERS)):
            batch = self.next_batch(ring, (first + done) % len(cases), calls - done)
            self.time_batch(batch, before)
            before, done = batch[-1], done + len(batch)
        return done
