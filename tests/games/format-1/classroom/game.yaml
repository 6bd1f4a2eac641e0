format: 1
rules: dice-t
title: Classroom
hand: 1
letter_case: lower
variant: standard
players: {max: 2}
rounds: 1
words: {file: scored.txt, min_score: 30, keep: [acronyms, abbreviations, possessives]}
print: {rolls: 4, seed: 7, worksheets: 1, answers: true, score_pads: 0, marks: crop}
