# yaml-language-server: $schema=../../schemas/cards.schema.json
# In a grid, _ takes a die, ? is wild, a letter is printed, and . is nothing.
# Up to three spaces across and five down, the spaces are large enough for real dice.
# A special card has a kind: bonus, lose, swap or reroll. count is the number of copies.
- id: c01
  points: 2
  grid: |
    _?_
    .._
    .._
- id: c02
  points: 2
  grid: |
    ?_.
    _..
    Y?_
- id: c03
  points: 2
  grid: |
    .?.
    ._.
    ___
- id: c04
  points: 2
  grid: |
    _..
    _..
    __?
- id: c05
  points: 2
  grid: |
    ._.
    ___
    .G.
- id: c06
  points: 2
  grid: |
    ?.?
    ___
    .._
- id: c07
  points: 2
  grid: |
    _..
    _?W
    _..
- id: c08
  points: 2
  grid: |
    ?..
    A..
    _?_
    _..
    _..
- id: c09
  points: 2
  grid: |
    ?_
    ._
    ._
    ._
- id: c10
  points: 2
  grid: |
    _
    _
    _
    Y
- id: c11
  points: 2
  grid: |
    __T
    _..
    _..
- id: c12
  points: 2
  grid: |
    ?__
    .U.
    .T.
    _?_
- id: c13
  points: 3
  grid: |
    ._.
    ___
- id: c14
  points: 3
  grid: |
    ._.
    _??
    .G.
    __.
- id: c15
  points: 3
  grid: |
    _??
    _..
    K..
    _..
- id: c16
  points: 3
  grid: |
    S__
    ._.
    ._.
    .S.
- id: c17
  points: 4
  grid: |
    P?_
    .._
    A__
- id: c18
  points: 3
  grid: |
    ?..
    R..
    _..
    __Y
    _..
- id: c19
  points: 4
  grid: |
    B..
    __E
    _..
    _..
- id: c20
  points: 4
  grid: |
    ___
    .U.
    ._.
- id: c21
  points: 4
  grid: |
    ._.
    .L.
    ?_?
    ._.
    ._.
- id: c22
  points: 4
  grid: |
    ._
    __
    .E
    ._
- id: c23
  points: 4
  grid: |
    .._
    .._
    J__
- id: c24
  points: 4
  grid: |
    ._.
    ._.
    .T.
    _I_
    .?.
- id: c25
  points: 4
  grid: |
    _..
    _LL
    _..
    _ON
    ?..
- id: c26
  points: 3
  grid: |
    .._
    ?O_
    ..I
    .._
    ..E
- id: c27
  points: 4
  grid: |
    S..
    H__
    _..
    E..
    _..
- id: c28
  points: 4
  grid: |
    ._
    ._
    .?
    ._
    O_
- id: c29
  points: 5
  grid: |
    .._
    ..R
    ?__
    ..S
    .._
- id: c30
  points: 4
  grid: |
    ._.
    .?.
    .?.
    .H.
    __M
- id: c31
  points: 5
  grid: |
    __?
    ..R
    _A_
    ..?
- id: c32
  points: 4
  grid: |
    _..
    FO_
    .D.
    ._.
    .?.
- id: c33
  points: 5
  grid: |
    .V
    .?
    ._
    __
    ._
- id: c34
  points: 5
  grid: |
    ..D
    _H_
    ?._
    .._
- id: c35
  points: 5
  grid: |
    _E_
    I..
    _..
    E..
    _..
- id: c36
  points: 5
  grid: |
    ..B
    ?_R
    .._
    ?R_
    .._
- id: c37
  points: 5
  grid: |
    __
    _.
    _.
    L.
- id: c38
  points: 5
  grid: |
    A..
    _IC
    P._
    ..?
    .._
- id: c39
  points: 5
  grid: |
    ._
    ._
    __
    .W
- id: c40
  points: 5
  grid: |
    _..
    R__
- id: c41
  points: 5
  grid: |
    __.
    .__
    .L.
    .L.
- id: c42
  points: 5
  grid: |
    ._.
    _H.
    _?_
    .Y.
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
