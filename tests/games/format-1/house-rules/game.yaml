format: 1
rules: dice-t
title: Huisregels
language: nl
hand: 2
players: {max: 2}
words: {file: nl.dic, familiar: bekend.txt, familiar_top: 4, ban_file: weg.txt, keep: [names]}
accept: [empty-hands, few-hands-possible]
