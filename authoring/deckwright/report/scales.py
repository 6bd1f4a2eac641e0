"""The scales of the report's charts."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from deckwright.core.charts import Bars, Scatter

WIDTH, HEIGHT, LEFT, BOTTOM, PAD = 640, 320, 46, 46, 18


def bar_scale(chart: Bars) -> Callable[[float], float]:
    """From a value to a percentage of the track. The scale always includes zero."""
    values = [
        0.0,
        chart.mark or 0.0,
        *(value for bar in chart.bars for value in (*bar.values, *(bar.interval or ()))),
    ]
    least, span = min(values), (max(values) - min(values)) or 1.0
    return lambda value: round(100 * (value - least) / span, 2)


def scatter_plot(chart: Scatter) -> dict[str, Any]:
    """Dots and ticks, placed in the picture's own units."""
    ups = [up for _, _, up in chart.points] or [1]
    least, most = min(ups), max(ups)
    step = (
        0.1
        if chart.shares
        else math.ceil(max((across for _, across, _ in chart.points), default=1) / 10) or 1
    )

    def x(across: float) -> float:
        return round(LEFT + across / (10 * step) * (WIDTH - LEFT - PAD), 1)

    def y(value: float) -> float:
        return round(
            HEIGHT - BOTTOM - (value - least + 0.5) / (most - least + 1) * (HEIGHT - BOTTOM - PAD), 1
        )

    dots, crowd = [], Counter[tuple[int, int]]()
    for name, across, up in chart.points:
        place = crowd[spot := (round(across / step * 6), up)] % 5  # dots that would hide each other fan out
        crowd[spot] += 1
        dots.append((name, across, up, x(across), y(up) + 6 * ((place + 1) // 2) * (-1) ** place))
    return {
        "dots": dots,
        "across": [(format(n * step, ".0%" if chart.shares else "g"), x(n * step)) for n in range(11)],
        "up": [(value, y(value)) for value in range(least, most + 1, 1 + (most - least) // 10)],
    }
