"""Dice-T: a race to fill small crosswords with letter dice."""
