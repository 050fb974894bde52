"""Whether pruning still pays: its rate beside the signs of harm, and a trial against unpruned sessions."""

from profiler.health.comparison import Comparison, Trial, trial
from profiler.health.rates import RateWarning, warnings
from profiler.health.retirement import Retirement, rules_to_retire
from profiler.health.totals import Day, NetSaving, daily, net_saving

__all__ = [
    "Comparison",
    "Day",
    "NetSaving",
    "RateWarning",
    "Retirement",
    "Trial",
    "daily",
    "net_saving",
    "rules_to_retire",
    "trial",
    "warnings",
]
