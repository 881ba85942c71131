# SPDX-License-Identifier: GPL-2.0
"""Finds the settings with which the model best meets a set of targets.

Everything is in logarithms, so errors are ratios. A target's miss counts in units of its
doubt, and only linearly once it is large, so that one odd figure cannot drag the rest.
Each parameter is also drawn to its prior, where it stays if no target depends on it.

A step solves the linearised problem within a radius. The simulator is noisy and has
corners, so no step is undone: a parameter that turns back has its radius halved instead.
Slopes come from sketches, which exact runs correct.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
from scipy.optimize import least_squares  # type: ignore[import]

from .simulator import Changes, Simulator

Vector = npt.NDArray[np.float64]
Rows = Sequence[int]

PROBE = 0.12
FIRST_RADIUS = 0.5
# A fit that leaves a curve out starts from the whole fit, and keeps its slopes.
LEFT_OUT_STEPS = 4
FOLDS = 10


@dataclass(frozen=True)
class Parameter:
    name: str
    key: str
    profiles: frozenset[str]
    # The requests that it acts on: read, write or both.
    ways: tuple[str, ...]
    low: float
    high: float
    prior: float
    # The standard deviation of its logarithm, before any target is seen.
    doubt: float


@dataclass(frozen=True)
class Target:
    name: str
    low: float
    high: float
    doubt: float
    curve: str
    measure: Callable[[Simulator], float]


class Fit:
    def __init__(self, program: Sequence[str], parameters: Sequence[Parameter],
                 targets: Sequence[Target], workers: int,
                 announce: Callable[[str], None] = lambda stage: None) -> None:
        self.parameters = parameters
        self.targets = targets
        self._program = program
        self._workers = workers
        self._announce = announce
        self._all = range(len(targets))
        self._low, self._high, self._prior = (
            np.log([getattr(parameter, end) for parameter in parameters])
            for end in ("low", "high", "prior"))
        self._x: Vector = self._prior
        self._slopes: Vector = np.zeros((len(targets), len(parameters)))
        self._correction: Vector = np.zeros(len(targets))
        self._touched: list[set[tuple[str, str]]] = [set() for _ in targets]

    @property
    def values(self) -> list[int]:
        return [_whole(x) for x in self._x]

    @property
    def changes(self) -> Changes:
        return self._changes(self._x)

    def solve(self, start: Sequence[float], steps: int,
              first_radius: float = FIRST_RADIUS) -> float:
        """Returns the cost. The sketches are corrected at the start, so solve twice."""
        self._x = x = np.clip(np.log(start), self._low, self._high)
        radius, last_step = np.full(len(x), first_radius), np.zeros(len(x))
        self._correction = self._measure(x, self._all, False) - self._measure(x, self._all)
        least_cost = math.inf
        for number in range(steps + 1):
            sketched = self._measure(x, self._all)
            if (cost := self._cost(x, sketched, self._all)) < least_cost:
                self._x, least_cost = x, cost
            if number < steps:
                self._announce("fitting")
                self._slopes = self._slopes_at(x, sketched)
                x, radius, last_step = self._advance(x, sketched, self._all, radius, last_step)
        return least_cost

    def refine(self, radius: float) -> None:
        """After solve(): takes those parts of one more step that each lower the cost.

        Near the best values, the noise in a few targets can outweigh all that a whole step gains.
        """
        self._announce("refining")
        sketched = self._measure(self._x, self._all)
        wanted = self._advance(self._x, sketched, self._all, np.full(len(self._x), radius),
                               np.zeros(len(self._x)))[0]
        for column, parameter in enumerate(self.parameters):
            x, tried, rows = self._x.copy(), sketched.copy(), self._moved_by(parameter)
            x[column] = wanted[column]
            tried[rows] = self._measure(x, rows)
            if self._cost(x, tried, self._all) < self._cost(self._x, sketched, self._all):
                self._x, sketched = x, tried

    def modelled(self) -> list[float]:
        return list(np.exp(self._measure(self._x, self._all, sketch=False)))

    def predict_left_out(self) -> list[float]:
        """Each target's value under settings that were fitted without its curve."""
        predicted = np.zeros(len(self.targets))
        for left_out in self._folds():
            self._announce("predicting what is left out")
            # Other drives' targets cannot move these, and need not be run.
            kept = [row for row in self._related(left_out) if row not in left_out]
            x = self._x
            radius, last_step = np.full(len(x), 2 * FIRST_RADIUS), np.zeros(len(x))
            for _ in range(LEFT_OUT_STEPS):
                x, radius, last_step = self._advance(x, self._measure(x, kept), kept, radius,
                                                     last_step)
            predicted[left_out] = self._measure(x, left_out, sketch=False)
        return list(np.exp(predicted))

    def doubts(self) -> list[float]:
        """What is left of each parameter's doubt, now that the targets are known."""
        return list(np.sqrt(np.diag(self._covariance())))

    def doubt_of(self, targets: Sequence[Target]) -> list[float]:
        """How uncertain the fitted settings leave other measurements, in logarithms."""
        other = Fit(self._program, self.parameters, targets, self._workers)
        slopes = other._slopes_at(self._x, other._measure(self._x, other._all))
        return list(np.sqrt(np.diag(slopes @ self._covariance() @ slopes.T)))

    def _covariance(self) -> Vector:
        weighted = self._slopes / np.array([[target.doubt] for target in self.targets])
        return np.linalg.inv(weighted.T @ weighted +
                             np.diag([parameter.doubt ** -2 for parameter in self.parameters]))

    def _folds(self) -> list[list[int]]:
        """Curves are dealt out in turn, so that like ones seldom go missing together."""
        curves = list(dict.fromkeys(target.curve for target in self.targets))
        return [[row for row in self._all if self.targets[row].curve in curves[first::FOLDS]]
                for first in range(min(FOLDS, len(curves)))]

    def _moved_by(self, parameter: Parameter) -> list[int]:
        acts_on = {(profile, way) for profile in parameter.profiles for way in parameter.ways}
        return [row for row in self._all if self._touched[row] & acts_on]

    def _related(self, rows: Iterable[int]) -> list[int]:
        related, count = set(rows), 0
        while len(related) > count:
            count = len(related)
            for moved in map(self._moved_by, self.parameters):
                if related.intersection(moved):
                    related.update(moved)
        return sorted(related)

    def _changes(self, x: Vector) -> Changes:
        changes: dict[str, dict[str, int]] = {}
        for parameter, value in zip(self.parameters, x):
            for profile in parameter.profiles:
                changes.setdefault(profile, {})[parameter.key] = _whole(value)
        return changes

    def _measure(self, x: Vector, rows: Rows, sketch: bool = True) -> Vector:
        changes = self._changes(x)

        def one(row: int) -> float:
            simulator = Simulator(self._program, changes, sketch, self._touched[row])
            # A job that completes nothing is far off, but must have a logarithm.
            return math.log(max(self.targets[row].measure(simulator), self.targets[row].low / 1e3))

        with ThreadPoolExecutor(self._workers) as pool:
            return np.array(list(pool.map(one, rows)))

    def _slopes_at(self, x: Vector, sketched: Vector) -> Vector:
        slopes = np.zeros((len(self.targets), len(x)))
        for column, parameter in enumerate(self.parameters):
            rows = self._moved_by(parameter)
            value = _whole(x[column])
            step = max(1, round(value * PROBE))
            probe = x.copy()
            probe[column] = math.log(value + step if value + step <= parameter.high
                                     else max(1, value - step))
            span = math.log(_whole(probe[column]) / value)
            slopes[rows, column] = (self._measure(probe, rows) - sketched[rows]) / span
        return slopes

    def _residuals(self, x: Vector, sketched: Vector, rows: Rows) -> Vector:
        """The targets' misses, then the parameters' distances from their priors."""
        targets = [self.targets[row] for row in rows]
        modelled = sketched + self._correction[list(rows)]
        nearest = np.clip(modelled, np.log([target.low for target in targets]),
                          np.log([target.high for target in targets]))
        misses = (modelled - nearest) / [target.doubt for target in targets]
        # Their squares are the loss 2 (sqrt(1 + miss^2) - 1).
        softened = misses * np.sqrt(2 / (np.sqrt(1 + misses ** 2) + 1))
        return np.concatenate(
            (softened, (x - self._prior) / [parameter.doubt for parameter in self.parameters]))

    def _cost(self, x: Vector, sketched: Vector, rows: Rows) -> float:
        return float(np.sum(self._residuals(x, sketched, rows) ** 2))

    def _advance(self, x: Vector, sketched: Vector, rows: Rows, radius: Vector,
                 last_step: Vector) -> tuple[Vector, Vector, Vector]:
        slopes = self._slopes[list(rows)]
        step = least_squares(
            lambda step: self._residuals(x + step, sketched + slopes @ step, rows),
            np.zeros(len(x)), ftol=1e-4,
            bounds=(np.maximum(self._low - x, -radius) - 1e-9,
                    np.minimum(self._high - x, radius) + 1e-9)).x
        turned = step * last_step < 0
        radius = np.where(turned, np.maximum(np.abs(last_step) / 2, radius / 8), radius)
        step = np.clip(step, -radius, radius)
        return np.clip(x + step, self._low, self._high), radius, step


def _whole(logarithm: float) -> int:
    """To three digits, which is more than any figure supports."""
    return round(float(f"{math.exp(logarithm):.3g}"))
