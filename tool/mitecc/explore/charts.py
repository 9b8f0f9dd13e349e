"""The charts of a choice. Each is None where there is nothing to draw."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import altair as alt

from mitecc.explore.candidates import Candidate
from mitecc.explore.choice import Choice, is_usable, pareto_front
from mitecc.explore.context import Point

Chart = alt.Chart | alt.LayerChart
_KINDS = {"library": "#1769aa", "paper's method": "#8c8c8c", "variable time": "#d1495b"}
_LEGEND = alt.Legend(orient="top")
_WHO = {"mitecc": "#1769aa", "best paper": "#8c8c8c", "micro-ecc": "#edae49"}


def _chart(points: Sequence[Point], title: str) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=list(points)), title=title, width=640, height=360)


def _present(field: str, colours: dict[str, str], points: Sequence[Point]) -> list[str]:
    return [name for name in colours if any(point[field] == name for point in points)]


def _colours(field: str, colours: dict[str, str], points: Sequence[Point]) -> alt.Color:
    shown = _present(field, colours, points)
    scale = alt.Scale(domain=shown, range=[colours[name] for name in shown])
    return alt.Color(f"{field}:N", scale=scale, title=None, legend=_LEGEND)


def _logarithmic(title: str) -> dict[str, Any]:
    scale = alt.Scale(type="log", nice=False, padding=24)
    return {"title": title, "scale": scale, "axis": alt.Axis(format="~s", gridOpacity=0.4)}


def _counts(*fields: str) -> list[alt.Tooltip]:
    return [alt.Tooltip(f"{field}:Q", format=",") for field in fields]


def _point(candidate: Candidate) -> Point:
    library, paper, variable = _KINDS
    return {
        "design": candidate.name,
        "label": candidate.name.removesuffix(", tuned"),
        "from": candidate.origin,
        "kind": library if is_usable(candidate) else variable if candidate.variable_time else paper,
        "ms": round(candidate.milliseconds, 2),
        "MHz": candidate.megahertz,
        "cycles": candidate.cycles,
        "flash": candidate.flash,
        "RAM": candidate.ram,
        "GE": candidate.area_ge,
    }


def _designs(candidates: Sequence[Candidate], title: str, *more: str) -> alt.Chart:
    points = list(map(_point, candidates))
    tooltip = [*(alt.Tooltip(f"{field}:N") for field in ("design", "from", "kind"))]
    tooltip += _counts("ms", "MHz", "cycles", "flash", "RAM", *more)
    marks: alt.Chart = _chart(points, title).mark_point(filled=True, size=70)
    colour = _colours("kind", _KINDS, points)
    kinds = alt.Scale(domain=_present("kind", _KINDS, points))
    shape = alt.Shape("kind:N", scale=kinds, title=None, legend=_LEGEND)
    return marks.encode(color=colour, shape=shape, tooltip=tooltip)


def area_against_time(choice: Choice, subject: str) -> Chart | None:
    front = pareto_front(choice.ranked)
    if not front:
        return None
    title = f"Area against time, with the library's Pareto front: {subject}"
    area = "Area in gate equivalents: synthesised logic, estimated memories"
    roomy = alt.Scale(zero=False, nice=False, padding=110)  # for the labels
    axes: dict[str, Any] = {
        "x": alt.X("GE:Q", title=area, scale=roomy, axis=alt.Axis(tickCount=8, gridOpacity=0.4)),
        "y": alt.Y("ms:Q", **{**_logarithmic("Time, ms"), "axis": alt.Axis(gridOpacity=0.4)}),
    }
    # The first label goes up, clear of the second. One level with the last goes a line lower.
    drops = [-5] + [19 if b.milliseconds > 0.9 * a.milliseconds else 8 for a, b in pairwise(front)]
    steps = [{**_point(each), "drop": drop} for each, drop in zip(front, drops, strict=True)]
    best = _chart(steps, title).encode(**axes)
    layers = [
        best.mark_line(interpolate="step-after", color=_KINDS["library"], strokeWidth=1),
        best.mark_text(align="right", dx=-7, dy=alt.ExprRef("datum.drop"), fontSize=10).encode(
            text="label:N"
        ),
        _designs([each for each in choice.ranked if each.area_ge], title, "GE").encode(**axes),
    ]
    if limit := choice.limits.milliseconds:
        rule = _chart([{"ms": limit, "label": f"limit, {limit:g} ms"}], title).encode(y=axes["y"])
        label = rule.mark_text(align="left", x=4, dy=-7, fontSize=10).encode(text="label:N")
        layers += [rule.mark_rule(strokeDash=[4, 3]), label]
    return alt.LayerChart(layer=layers)


def flash_against_cycles(choice: Choice, subject: str) -> Chart:
    return _designs(choice.ranked, f"Flash against cycles: {subject}").encode(
        x=alt.X("flash:Q", title="Flash, bytes", axis=alt.Axis(tickCount=8)),
        y=alt.Y("cycles:Q", **_logarithmic("Cycles")),
    )


def growth(points: Sequence[Point], operation: str) -> Chart | None:
    if not points:
        return None
    base = _chart(points, f"Growth with the curve's size: {operation}, tuned").encode(
        x=alt.X(
            "bits:Q",
            title="Bits of the group order",
            scale=alt.Scale(zero=False, nice=False, padding=20),
            axis=alt.Axis(tickCount=8),
        ),
        color=alt.Color("target:N", title=None, legend=_LEGEND),
    )
    tooltip = [alt.Tooltip("target:N"), alt.Tooltip("curve:N"), *_counts("bits", "cycles")]
    cycles = _logarithmic("Cycles")
    return alt.LayerChart(
        layer=[
            base.mark_line(strokeWidth=1).encode(y=alt.Y("mean(cycles):Q", **cycles)),
            base.mark_circle(size=60).encode(y=alt.Y("cycles:Q", **cycles), tooltip=tooltip),
        ]
    )


def comparison(points: Sequence[Point], subject: str) -> Chart | None:
    if not points:
        return None
    words = [alt.Tooltip(f"{field}:N") for field in ("target", "who", "detail")]
    base = _chart(points, f"Beside the peers and the papers: {subject}").encode(
        x=alt.X("cycles:Q", **_logarithmic("Cycles: fewer is better")),
        y=alt.Y("target:N", title=None, sort=None, axis=alt.Axis(grid=True, tickBand="extent")),
        yOffset=alt.YOffset("who:N", sort=list(_WHO)),
        tooltip=[*words, *_counts("cycles")],
    )
    dots = base.mark_circle(size=80, opacity=1).encode(color=_colours("who", _WHO, points))
    figures = base.mark_text(align="left", dx=8, fontSize=10)
    return alt.LayerChart(layer=[dots, figures.encode(text=alt.Text("cycles:Q", format=".3s"))])
