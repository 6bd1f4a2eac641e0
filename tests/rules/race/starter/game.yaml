format: 1
rules: race
title: Race
