# yaml-language-server: $schema=schemas/cards.schema.json
# In a grid, _ takes a die, ? is wild, a letter is printed, and . is nothing.
# Up to three spaces across and five down, the spaces are large enough for real dice.
# A special card has a kind: bonus, lose, swap or reroll. count is the number of copies.
- id: c01
  points: 1
  grid: |
    ___
    .?.
    .O.
- id: c02
  points: 1
  grid: |
    P_T
    ..O
    .._
    .._
- id: c03
  points: 1
  grid: |
    _..
    ?__
    _..
- id: c04
  points: 1
  grid: |
    _..
    U..
    _..
    ?__
- id: c05
  points: 1
  grid: |
    .._
    ..?
    ___
- id: c06
  points: 1
  grid: |
    _..
    ??_
    M._
    .._
- id: c07
  points: 1
  grid: |
    _?_
    .._
    ._?
- id: c08
  points: 2
  grid: |
    _
    _
    _
    _
- id: c09
  points: 2
  grid: |
    ?..
    I..
    ___
    _..
- id: c10
  points: 1
  grid: |
    ._.
    ?_C
    ._.
- id: c11
  points: 2
  grid: |
    .R
    __
    ._
    .?
- id: c12
  points: 2
  grid: |
    .O.
    ?_?
    ._.
    ._.
- id: c13
  points: 2
  grid: |
    .?.
    _U_
    ._?
- id: c14
  points: 2
  grid: |
    ._.
    ?_.
    ._.
    .?_
- id: c15
  points: 3
  grid: |
    _..
    ___
- id: c16
  points: 3
  grid: |
    ._.
    B?_
    .L.
    .M_
- id: c17
  points: 3
  grid: |
    ___
    ?..
    _..
    R..
- id: c18
  points: 3
  grid: |
    _..
    _..
    __Y
- id: c19
  points: 3
  grid: |
    ._
    ._
    __
- id: c20
  points: 4
  grid: |
    ..?
    .._
    __D
    .._
    ..?
- id: c21
  points: 4
  grid: |
    .._
    ..?
    E__
    ..E
    .._
- id: c22
  points: 4
  grid: |
    _
    I
    _
    _
    _
- id: c23
  points: 4
  grid: |
    ._
    .L
    _O
    ._
    .S
- id: c24
  points: 4
  grid: |
    ..A
    P__
    _..
    Y..
- id: c25
  points: 4
  grid: |
    .._
    _D?
- id: c26
  points: 4
  grid: |
    .?
    ._
    __
    .L
- id: c27
  points: 4
  grid: |
    .__
    .H.
    _?_
- id: c28
  points: 5
  grid: |
    ._.
    _A_
    ._.
    .?.
    ._.
- id: c29
  points: 5
  grid: |
    ._.
    ._.
    .?.
    ._.
    W_T
- id: c30
  points: 5
  grid: |
    ._.
    ._.
    _AR
    .N.
    ._.
- id: c31
  points: 5
  grid: |
    B_N
    _..
    _..
    _..
    ?..
- id: c32
  points: 5
  grid: |
    .S.
    BA_
    .F.
    G__
- id: c33
  points: 5
  grid: |
    _..
    _LL
    ?..
    _..
    D..
- id: c34
  points: 6
  grid: |
    .S
    ._
    ._
    __
    .S
- id: c35
  points: 6
  grid: |
    ?_P
    _..
    __.
- id: c36
  points: 6
  grid: |
    H?_
    ..?
    ..M
    ..O
    .._
- id: c37
  points: 6
  grid: |
    _..
    _._
    ?__
- id: c38
  points: 6
  grid: |
    A_E
    ._.
    .I.
    ._.
    ._.
- id: c39
  points: 6
  grid: |
    __
    _.
    ?_
    _.
- id: c40
  points: 6
  grid: |
    ?__
    ._.
    .D.
    _E.
- id: c41
  points: 6
  grid: |
    ._.
    ._.
    .M.
    S__
- id: c42
  points: 6
  grid: |
    ___
    H..
    _..
- kind: bonus
  points: 2
- kind: bonus
  points: 3
- kind: lose
  points: 1
- kind: lose
  points: 2
- kind: swap
  count: 2
- kind: reroll
  count: 2
