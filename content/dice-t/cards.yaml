# yaml-language-server: $schema=../../schemas/cards.schema.json
# In a grid, _ takes a die, ? is wild, a letter is printed, and . is nothing.
# Up to three spaces across and five down, the spaces are large enough for real dice.
# A special card has a kind: bonus, lose, swap or reroll. count is the number of copies.
# Give new cards a set, such as `set: dinos`, and `deckwright pdf --set dinos` prints just those.
- id: c01
  points: 2
  grid: |
    ___
- id: c02
  points: 2
  grid: |
    _..
    _?G
    E..
- id: c03
  points: 2
  grid: |
    .G.
    ?__
    .T.
- id: c04
  points: 2
  grid: |
    D..
    _..
    ?A_
    _..
- id: c05
  points: 3
  grid: |
    ._.
    __?
    ._.
- id: c06
  points: 3
  grid: |
    .._
    ..I
    _O_
    .._
- id: c07
  points: 3
  grid: |
    H..
    _..
    S..
    ?__
- id: c08
  points: 3
  grid: |
    _..
    ___
- id: c09
  points: 3
  grid: |
    .._
    ___
    ..?
- id: c10
  points: 3
  grid: |
    .._
    ___
- id: c11
  points: 3
  grid: |
    __
    _.
    ?.
    _.
- id: c12
  points: 3
  grid: |
    ..O
    .._
    ___
- id: c13
  points: 3
  grid: |
    ..B
    .._
    ___
- id: c14
  points: 3
  grid: |
    .?.
    ._.
    ._.
    __?
- id: c15
  points: 3
  grid: |
    H..
    ___
    _..
- id: c16
  points: 3
  grid: |
    _..
    _..
    ?_Y
    ?..
    _..
- id: c17
  points: 3
  grid: |
    ..W
    .._
    ___
- id: c18
  points: 3
  grid: |
    _..
    __N
    _..
- id: c19
  points: 3
  grid: |
    .._
    .._
    ..?
    _CE
    .._
- id: c20
  points: 3
  grid: |
    _IM
    _..
    _..
    _..
- id: c21
  points: 3
  grid: |
    E..
    _..
    ___
- id: c22
  points: 4
  grid: |
    ___
    .._
    ..O
- id: c23
  points: 4
  grid: |
    _..
    E?_
    _.?
    .._
- id: c24
  points: 4
  grid: |
    ___
    ..E
    .._
    ..M
- id: c25
  points: 4
  grid: |
    _..
    _P_
    _..
- id: c26
  points: 4
  grid: |
    D.
    _.
    __
    _.
- id: c27
  points: 4
  grid: |
    _I_
    _..
    WA_
- id: c28
  points: 4
  grid: |
    .._
    .._
    R_D
    .._
- id: c29
  points: 4
  grid: |
    ..?
    .._
    J__
    ..E
    .._
- id: c30
  points: 4
  grid: |
    ._.
    .?.
    ?_O
    .._
    .._
- id: c31
  points: 4
  grid: |
    .L.
    ._.
    ___
- id: c32
  points: 4
  grid: |
    __?
    O._
    E._
- id: c33
  points: 5
  grid: |
    _..
    _..
    ?_A
    ._.
    .?.
- id: c34
  points: 5
  grid: |
    _..
    ?..
    __A
    ._.
    .?.
- id: c35
  points: 5
  grid: |
    L.G
    I._
    ___
    ?..
- id: c36
  points: 5
  grid: |
    B..
    __E
    N..
    _..
    SA_
- id: c37
  points: 5
  grid: |
    ___
    .?.
    _N.
    .D.
- id: c38
  points: 5
  grid: |
    .__
    .R.
    ._.
    _?.
- id: c39
  points: 5
  grid: |
    ?_.
    ._.
    .T.
    __?
- id: c40
  points: 5
  grid: |
    ._.
    ._.
    L__
    ..O
- id: c41
  points: 5
  grid: |
    ._.
    __?
    .G.
    ._?
- id: c42
  points: 5
  grid: |
    ?..
    _..
    __R
    ._.
    .T.
- id: bonus-1
  kind: bonus
  points: 1
- id: bonus-2
  kind: bonus
  points: 2
- id: lose-1
  kind: lose
  points: 1
- id: lose-2
  kind: lose
  points: 2
- id: swap
  kind: swap
  count: 2
- id: reroll
  kind: reroll
  count: 2
