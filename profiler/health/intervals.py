"""95% intervals for the difference between two groups."""

from collections.abc import Sequence
from statistics import fmean, variance

Z = 1.959964  # the normal distribution's 97.5th percentile


def of_means(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """Welch's interval, which does not take the groups to be equally spread."""
    one, two = variance(first) / len(first), variance(second) / len(second)
    difference = fmean(first) - fmean(second)
    if one + two == 0:
        return difference, difference
    freedom = (one + two) ** 2 / (one**2 / (len(first) - 1) + two**2 / (len(second) - 1))
    margin = _student(freedom) * (one + two) ** 0.5
    return difference - margin, difference + margin


def of_shares(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """Agresti and Caffo's interval, which holds also when every task of a group succeeded."""
    one, two = ((sum(group) + 1) / (len(group) + 2) for group in (first, second))
    margin = Z * (one * (1 - one) / (len(first) + 2) + two * (1 - two) / (len(second) + 2)) ** 0.5
    return max(one - two - margin, -1), min(one - two + margin, 1)


def _student(freedom: float) -> float:
    """Fisher's expansion of the t quantile: within 0.001 from 9 degrees of freedom up."""
    terms = ((Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384)
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
