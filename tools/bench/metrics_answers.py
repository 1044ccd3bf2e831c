"""Compares qe's answer to a range query with a server's. See docs/reference/benchmarks.md."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

Points = dict[float, float]
Matrix = dict[str, Points]


@dataclass(frozen=True)
class Standard:
    tolerance: float  # Relative.
    keeps_names: bool = True
    skipped_seconds: int = 0
    compares_means: bool = False


POINT_BY_POINT = Standard(1e-9)
# VictoriaMetrics keeps some metric names that Prometheus drops.
WITHOUT_NAMES = Standard(1e-9, keeps_names=False)
# Its rate starts from the sample before the window, and does not extrapolate.
ON_AVERAGE = Standard(0.02, keeps_names=False, skipped_seconds=600, compares_means=True)


def _matrix(body: str | bytes, since: int, standard: Standard) -> Matrix:
    matrix = {}
    for series in json.loads(body)["data"]["result"]:
        if not standard.keeps_names:
            series["metric"].pop("__name__", None)
        points = {time: float(value) for time, value in series["values"] if time >= since}
        matrix[json.dumps(series["metric"], sort_keys=True)] = points
    return matrix


def _by_rank(matrix: Matrix) -> Matrix:
    """Which of two series that tie is among the top is left open."""
    steps = defaultdict(list)
    for points in matrix.values():
        for time, value in points.items():
            steps[time].append(value)
    ranks: Matrix = defaultdict(dict)
    for time, values in steps.items():
        for rank, value in enumerate(sorted(values, reverse=True), 1):
            ranks[f"rank {rank}"][time] = value
    return ranks


def _distance(a: float, b: float) -> float:
    if a == b or (math.isnan(a) and math.isnan(b)):
        return 0
    return abs(a - b) / max(abs(a), abs(b)) if math.isfinite(a - b) else math.inf


def judge(query: str, start: int, own: str, other: bytes, standard: Standard) -> str:
    """Either "within" and the greatest relative distance, or the first difference."""
    ours, theirs = (_matrix(b, start + standard.skipped_seconds, standard) for b in (own, other))
    if query.startswith("topk"):
        ours, theirs = _by_rank(ours), _by_rank(theirs)
    if lone := ours.keys() ^ theirs.keys():
        return f"only one has {min(lone)}"
    greatest = 0.0
    for name, points in ours.items():
        if lone_times := points.keys() ^ theirs[name].keys():
            return f"only one has {name} at {min(lone_times)}"
        pairs = {f"at {time}": (value, theirs[name][time]) for time, value in points.items()}
        if standard.compares_means and points:
            pairs = {"on average": (fmean(points.values()), fmean(theirs[name].values()))}
        for where, (a, b) in pairs.items():
            greatest = max(greatest, _distance(a, b))
            if greatest > standard.tolerance:
                return f"{name} {where} is {a}, and there {b}"
    return f"within {greatest:.0e}" if greatest else "within 0"
