# SPDX-License-Identifier: GPL-2.0
"""The solver, on made-up targets that need no simulator."""

from qlcbench.fit.solver import Fit, Parameter, Target


def target(drive, wanted, response):
    def measure(simulator):
        simulator.touched.add((drive, "read"))
        return response(simulator.changes[drive]["key"])

    return Target(drive, wanted, wanted, 0.02, drive, measure)


def test_a_value_that_steps_badly_does_not_hold_back_another():
    parameters = [Parameter(drive, "key", frozenset([drive]), ("read",), 100, 10000, 1000, 1)
                  for drive in ("smooth", "cornered")]
    fit = Fit([], parameters,
              [target("smooth", 1100, lambda value: value),
               target("cornered", 900, lambda value: value if value >= 1000 else 5000)], 1)
    fit.solve([1000, 1000], 1, 0.2)
    assert fit.values == [1000, 1000]
    fit.refine(0.2)
    assert fit.values == [1100, 1000]
