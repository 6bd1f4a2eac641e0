"""Work on a designer's schema gives up, with TimeoutError, if it would take too long."""

import math
import re
import time
from functools import lru_cache

import regex

from deckwright.core import limits

_MOST_UNROLLED = 20_000
_REPEAT = re.compile(r"(\)?)(?:\{(\d+)|\+)")
_VERBOSE = re.compile(r"\(\?[\w-]*x")  # spaces and comments could hide a repeat
# What JavaScript, whose patterns these are, spells in its own way. Other escapes are passed over whole.
_JAVASCRIPT = re.compile(r"\\u\{([0-9A-Fa-f]{1,6})\}|\\c([A-Za-z])|\\k<(\w+)>|\\.")


class Meter:
    def __init__(self, seconds: float = limits.SCHEMA_SECONDS) -> None:
        self._deadline = time.thread_time() + seconds
        self._next_look = 0.0

    def earn(self) -> None:
        """One more card is reached."""
        self._deadline += limits.SCHEMA_MS_A_CARD / 1000

    def check(self) -> None:
        """The processor's clock is slow to read, and can't run ahead of the one on the wall."""
        if (now := time.monotonic()) >= self._next_look:
            if (left := self._deadline - time.thread_time()) < 0:
                raise TimeoutError
            self._next_look = now + left

    def matches(self, pattern: str, text: str) -> bool:
        self.check()
        return bool(compiled(pattern).search(text, timeout=limits.SCHEMA_SECONDS / 2))


@lru_cache(maxsize=128)
def compiled(rule: str) -> regex.Pattern[str]:
    """Compiling unrolls repeats and can't be stopped, so its work is bounded first."""
    rule = _JAVASCRIPT.sub(_in_python, rule)
    repeats = [
        (group, int(least.lstrip("0")[:9] or 1) + 1)
        for group, least in _REPEAT.findall(rule[:_MOST_UNROLLED])
    ]
    size = len(rule) + sum(times for group, times in repeats if not group)
    if (
        _VERBOSE.search(rule)
        or size * math.prod(times for group, times in repeats if group) > 10 * _MOST_UNROLLED
        or size > _MOST_UNROLLED
    ):
        raise TimeoutError
    return regex.compile(rule)


def _in_python(escape: re.Match[str]) -> str:
    if escape[1] or escape[2]:
        return f"\\U{int(escape[1], 16) if escape[1] else ord(escape[2]) % 32:08x}"
    return f"(?P={escape[3]})" if escape[3] else escape[0]
