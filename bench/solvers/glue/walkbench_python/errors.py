"""Telling the user's code from the rest, and describing its exceptions."""

import linecache
import os
import re
import sys
import traceback
from functools import cache

OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
PYTHON_2 = "xrange raw_input unicode long".split()
LONGEST_MESSAGE = 850  # the harness keeps 1024 bytes, with words of its own


class Refusal(Exception):
    """A rule is broken. The text is all that the user needs to see."""


class ReadsInput(BaseException):
    """It is no Exception, so that a solver's own handler does not hide it."""


@cache
def is_users(filename: str) -> bool:
    """Whether the file is neither ours nor installed. A package in editable mode is the user's."""
    library = os.path.dirname(os.__file__)
    installed = filename.startswith((OURS + os.sep, library + os.sep)) or re.search("/(site|dist)-packages/", filename)
    return os.path.isabs(filename) and not installed


def cause_of(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, ReadsInput):
        return "it reads standard input, but a function gets its input as arguments"
    if isinstance(error, SystemExit):
        return f"it called exit({'' if error.code is None else repr(error.code)[:100]}) instead of returning"
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message[:300]}" if message else type(error).__name__


def advice_on(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"; {sys.executable} lacks it, so install it, activate its environment, or set PYTHON="
    if isinstance(error, AttributeError) and re.match(r"'list' .* '(val|next|left|right)'", str(error)):
        return "; a parameter gets a node only if it is declared as one, as in root: TreeNode"
    if isinstance(error, NameError) and any(f"'{name}'" in str(error) for name in PYTHON_2):
        return "; that is Python 2, but it is run as Python 3"
    return ""


def source_line(filename: str, number: int) -> str:
    return linecache.getline(filename, number).strip()[:160]


def users_traceback(frames: list[tuple[str, int, str]], room: int) -> str:
    """As Python prints it. A frame that comes again is shown once, and the earliest go if there is no room."""
    lines = [
        f'\n    File "{os.path.basename(file)}", line {number}, in {name}\n      {source_line(file, number)}'
        for file, number, name in reversed(dict.fromkeys(reversed(frames)))
    ]
    while sum(len(line.encode(errors="replace")) for line in lines) > max(room, 0):
        del lines[0]
    return "\n  Traceback (most recent call last):" + "".join(lines) if lines else ""


def describe(error: BaseException) -> str:
    """One line, with the user's last line that led to it, and then the user's part of the traceback."""
    walked = ((frame.f_code, number) for frame, number in traceback.walk_tb(error.__traceback__))
    frames = [(code.co_filename, number or 0, code.co_name) for code, number in walked if is_users(code.co_filename)]
    place = frames[-1][:2] if frames else None
    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        place = error.filename or "", error.lineno or 0
    text = cause_of(error)
    if place:
        text += f" ({os.path.basename(place[0])}, line {place[1]}: {source_line(*place)})"
    text = " ".join((text + advice_on(error)).split())
    return text + users_traceback(frames, LONGEST_MESSAGE - len(text.encode(errors="replace")))
