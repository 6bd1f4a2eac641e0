"""Whether cards and hands can be filled, and how often. The terms are in ../grid.py. Read in this order:

1. `search` finds one fill by backtracking. It serves any grid, but answers one question at a time.
2. `needs` lists every multiset of letters that fills a grid, so that later questions involve no words.
3. `odds` tests a card's needs against thousands of rolls at once.
4. `solver` gives exact answers for one card, and for one hand on one roll.
5. `subsets` tabulates which subsets of the dice fill each card, for thousands of hands and rolls at once.
6. `hands` uses those tables to tell how often hands are finished, and which ones can be.

Grids too open to list fall back on the search, and games of over 14 dice on solving roll by roll.
"""
