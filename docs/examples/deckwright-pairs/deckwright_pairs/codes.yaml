bad-pair: {severity: error, meaning: "Two cards share no symbol, or more than one.", remedy: "Change a symbol on one of them, or run `deckwright generate`."}
repeated-symbol: {severity: error, meaning: A card shows one symbol twice., remedy: Change one.}
