"""Run a command, and print what it took. This is small, as a child's peak starts from its parent's."""

import json
import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil

together = [0]  # bytes, now and then; pages that two processes share count twice


def weigh() -> None:
    while True:
        time.sleep(0.1)
        with suppress(psutil.Error):
            together.append(sum(each.memory_info().rss for each in psutil.Process().children(recursive=True)))


threading.Thread(target=weigh, daemon=True).start()
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = time.perf_counter() - start
used = resource.getrusage(resource.RUSAGE_CHILDREN)
cores = (used.ru_utime + used.ru_stime) / seconds
peak = max(used.ru_maxrss * (1 if sys.platform == "darwin" else 2**10), *together) / 2**20
print(json.dumps([seconds, peak, cores, done.returncode, done.stdout, done.stderr]))
