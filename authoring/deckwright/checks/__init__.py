"""The checks that a designer writes in game.yaml: counts, totals, references, and the odds of a draw or roll.

`reading` binds each check to its deck when the game is loaded, with `selecting`, `grouping` and `wants`.
`judging` then judges them all: `counting` handles counts, totals and references, and `odds` handles draws and
rolls. Where odds fail, `search` looks for nearby counts that would pass, and `fixes` turns those into edits
and measures them afresh.
"""
