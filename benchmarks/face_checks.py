"""Run the command that is given, and print the processor time of its face checks over that of the rest."""

import time
from contextlib import suppress

from deckwright.cli.main import main
from deckwright.layout import faces

spent = 0.0


def add_timer(function):
    def timed(*arguments):
        global spent
        start = time.thread_time()
        result = function(*arguments)
        spent += time.thread_time() - start
        return result

    return timed


faces.collect_drawings = add_timer(faces.collect_drawings)
faces.FaceChecker.check = add_timer(faces.FaceChecker.check)
with suppress(SystemExit):
    main()
print(spent / (time.process_time() - spent))
