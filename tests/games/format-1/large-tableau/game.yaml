format: 1
rules: tidbit
title: Cuadro
language: es
tableau: 4
plurals: true
rounds: 1
