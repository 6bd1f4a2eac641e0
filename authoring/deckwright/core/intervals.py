"""How sure a sampled share is."""

from math import sqrt


def wilson(share: float, trials: float, deviations: float) -> tuple[float, float]:
    """Its interval, which is still wide enough where the share is near 0 or 1."""
    weight = deviations**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return centre - half, centre + half
