"""The geometry of an agent's charts: one column a turn, in a box of 1000 by 100."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from gg_core import Band
from gg_lab.figures import compact, dollars, duration, number
from gg_lab.report.timeline import Step, Thread

WIDTH, HEIGHT = 1000, 100
MAX_LABELS = 12
MAX_COLUMNS_WITH_GAPS = 120


@frozen
class Layer:
    name: str
    path: str


@frozen
class Plot:
    title: str
    top: str
    middle: str
    layers: Sequence[Layer]


@frozen
class Column:
    step: int
    label: str
    """The turn's label, which is empty where the axis has no room for it."""
    tip: str
    failed: bool


@frozen
class Chart:
    window: Plot
    others: Sequence[Plot]
    columns: Sequence[Column]


def chart_of(thread: Thread) -> Chart | None:
    if not thread.turns:
        return None
    kinds = ("turn", "opening", "inherited")
    shown = {index: step for index, step in enumerate(thread.steps) if step.kind in kinds}
    steps = list(shown.values())
    bands = [{band.value: step.bands.get(band, 0) for band in Band} for step in steps]
    others = (
        _plot("Tokens", [_tokens(step) for step in steps], compact),
        _plot("Cost", [{"cost": _cost(step) or 0} for step in steps], lambda usd: f"${usd:g}"),
        _plot("Time", [_times(step) for step in steps], lambda ms: f"{ms / 1000:g} s"),
    )
    every = _round_up(max(len(steps) / MAX_LABELS, 1), (1, 2, 5))
    columns = []
    for index, step in shown.items():
        turn = step.replied.turn if step.replied else 0
        label = "" if turn % every else str(turn or "start")
        columns.append(Column(index, label, _tip(step), bool(step.turn and step.turn.error)))
    window = _plot("Window by band, in estimated tokens", bands, compact)
    return Chart(window, [plot for plot in others if plot.layers], columns)


def _plot(
    title: str, columns: Sequence[Mapping[str, float]], label: Callable[[float], str]
) -> Plot:
    top = _round_up(
        max(sum(column.values()) for column in columns), (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8)
    )
    width = WIDTH / len(columns)
    gap = width * 0.08 if len(columns) <= MAX_COLUMNS_WITH_GAPS else 0
    floors = [float(HEIGHT)] * len(columns)
    layers = []
    for name in columns[0]:
        bars = []
        for index, column in enumerate(columns):
            if height := column[name] / top * HEIGHT:
                floors[index] -= height
                left, right = index * width + gap, (index + 1) * width - gap
                bars.append(f"M{left:.2f} {floors[index]:.2f}H{right:.2f}v{height:.2f}H{left:.2f}z")
        if bars:
            layers.append(Layer(name, "".join(bars)))
    return Plot(title, label(top), label(top / 2), layers)


def _round_up(value: float, steps: Sequence[float]) -> float:
    """Rounds up to a number that reads well on an axis."""
    if value <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next(m * power for m in (*steps, 10, 20) if m * power >= value)


def _tokens(step: Step) -> dict[str, float]:
    usage = step.replied.usage if step.replied else None
    return {
        "cached": usage.cache_read_tokens if usage else 0,
        "input": max(usage.input_tokens - usage.cache_read_tokens, 0) if usage else 0,
        "output": usage.output_tokens if usage else 0,
    }


def _cost(step: Step) -> float | None:
    return step.replied.usage.cost if step.replied else None


def _times(step: Step) -> dict[str, float]:
    return {
        "model": step.replied.model_ms if step.replied else 0,
        "compiling": step.turn.compile_ms if step.turn else 0,
        "running": step.turn.duration_ms if step.turn else 0,
    }


def _tip(step: Step) -> str:
    lines = [f"Turn {step.replied.turn}" if step.replied else "Before the first turn"]
    lines += [f"{band}: {number(tokens)}" for band, tokens in step.bands.items()]
    if step.replied:
        tokens, time = sum(_tokens(step).values()), sum(_times(step).values())
        lines.append(f"{number(tokens)} tokens, {dollars(_cost(step))}, {duration(time)}")
    return "\n".join(lines)
