"""One hand and roll: our solver against OR-Tools CP-SAT, on the same questions.

Building CP-SAT's model counts, and listing each slot's words doesn't. Likewise our first row leaves out
listing each card's needs, which is done once; the second counts it.
"""

import random
import time
from collections import Counter
from itertools import compress

import deckwright
from benchmarks.measure import Bench

_QUESTIONS = 100


def solve(bench: Bench) -> None:
    """Time both solvers on random hands and rolls, and check that their scores agree."""
    from ortools.sat.python import cp_model

    game, chance = deckwright.load(bench.dice_t), random.Random(1)
    model = game.model
    questions = [
        ([card for card, _ in chance.sample(model.crosswords, 3)], "".join(map(chance.choice, model.dice)))
        for _ in range(_QUESTIONS)
    ]
    # Each side prepares each card once. Ours does so when first asked, so the first pass is timed apart.
    tables = {
        card: [_find_words(model, pattern) for pattern in grid.patterns] for card, grid in model.crosswords
    }
    passes = []
    for _ in range(2):
        start = time.perf_counter()
        ours = [
            deckwright.solve(game, cards=[card.id for card in hand], roll=roll)["points"]
            for hand, roll in questions
        ]
        passes.append((time.perf_counter() - start) / _QUESTIONS)
    start = time.perf_counter()
    theirs = [_solve_with_cp_sat(cp_model, hand, roll, tables) for hand, roll in questions]
    each = (time.perf_counter() - start) / _QUESTIONS
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    result = (
        f"{passes[1] * 1000:.2f} ms, {each / passes[1]:.0f}× faster than CP-SAT ({each * 1000:.0f} ms); "
        f"{same} of {_QUESTIONS} answers agree"
    )
    bench.row("One hand and roll", result, "50×, all agree", each / passes[1] >= 50 and same == _QUESTIONS)
    bench.row(
        "The same, counting each card's first listing",
        f"{passes[0] * 1000:.2f} ms, {each / passes[0]:.0f}× faster",
    )


def _find_words(model, pattern: str) -> list[str]:
    return list(compress(model.words.of_length(len(pattern)).words, model.words.match(pattern)))


def _solve_with_cp_sat(cp_model, hand: list, roll: str, tables: dict) -> int:
    """Return the best score, with a Boolean for each word that the roll could spell in each slot."""
    problem, showing = cp_model.CpModel(), Counter(roll)
    wanted: dict[str, list] = {letter: [] for letter in showing}
    score = 0
    for card in hand:
        grid, filled = card.grid, problem.new_bool_var("")
        score += card.points * filled
        at_space: dict[int, dict[str, list]] = {}
        for slot, words in zip(grid.slots, tables[card], strict=True):
            dice = [i for i, space in enumerate(slot) if grid.marks[space] == "_"]
            chosen = {
                word: problem.new_bool_var("") for word in words if all(word[i] in showing for i in dice)
            }
            problem.add(sum(chosen.values()) == filled)
            for i, space in enumerate(slot):
                by_letter: dict[str, list] = {}
                for word, variable in chosen.items():
                    by_letter.setdefault(word[i], []).append(variable)
                if space in at_space:  # a crossing, where both words must have the same letter
                    for letter in sorted(by_letter.keys() | at_space[space].keys()):
                        problem.add(sum(by_letter.get(letter, [])) == sum(at_space[space].get(letter, [])))
                    continue
                at_space[space] = by_letter
                if i in dice:
                    for letter, variables in by_letter.items():
                        wanted[letter] += variables
    for letter, variables in wanted.items():
        problem.add(sum(variables) <= showing[letter])
    problem.maximize(score)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False  # on problems this small it costs more than it saves
    if solver.solve(problem) != cp_model.OPTIMAL:
        raise RuntimeError("CP-SAT didn't finish")
    return round(solver.objective_value)
