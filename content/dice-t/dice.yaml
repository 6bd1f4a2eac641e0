# yaml-language-server: $schema=../../schemas/dice.schema.json
# One player's dice, six letters on each. `pin: true` keeps `deckwright tune` from changing a die.
- faces: AAEEIO
- faces: AEEIOU
- faces: AEIOOU
- faces: AAEEIO
- faces: BDLNST
- faces: CDMRST
- faces: FGLNRT
- faces: HLPRST
- faces: BDKNSW
- faces: CGMPTY
- faces: FHJNRV
- faces: EQSWXZ
