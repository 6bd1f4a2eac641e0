# yaml-language-server: $schema=../../schemas/tiles.schema.json
# A tile is a letter (A), a group that stays together (CH), or a choice of those (B/G).
# count is the number of copies, and `pin: true` keeps `deckwright tune` from changing a tile.
- {text: A, count: 5}
- {text: E, count: 5}
- {text: I, count: 3}
- {text: O, count: 4}
- {text: U, count: 2}
- {text: C, count: 2}
- {text: D, count: 2}
- {text: H}
- {text: L, count: 3}
- {text: M}
- {text: N, count: 3}
- {text: P, count: 2}
- {text: R, count: 4}
- {text: S, count: 3}
- {text: T, count: 4}
- {text: B/G, count: 2}
- {text: F/M}
- {text: H/K}
- {text: V/W/Y}
- {text: J/Q/U}
- {text: S/X/Z}
- {text: ER}
- {text: IN/ON}
- {text: CH/SH/TH}
