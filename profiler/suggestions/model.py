"""A proposed change of rules, with the evidence for it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from profiler.clustering import Sample

Kind = Literal["pack", "feature", "learned", "quiet", "retire"]
Risk = Literal["low", "medium", "high"]


@dataclass(frozen=True)
class LearnedRule:
    id: str
    action: str
    pattern: str
    template: str
    samples: tuple[str, ...]
    tokens: int  # in the lines of its type


@dataclass(frozen=True)
class Suggestion:
    id: str
    kind: Kind
    title: str
    reason: str
    rule_text: str  # the YAML file that is previewed, and that an approval writes
    saved_tokens: int = 0  # beyond the rules in force
    calls: int = 0
    estimated: bool = False  # scaled up from a sample
    risk: Risk = "low"
    risk_reason: str = ""
    samples: tuple[Sample, ...] = ()
    call_ids: tuple[str, ...] = ()  # to preview, best first
    project: str = ""  # where most of the saving is
    program: str = ""
    rules: tuple[LearnedRule, ...] = ()
    instruction: str = ""  # the same advice, as a line for the agent's instructions file
    saved_usd: float | None = None  # None where the calls' cost is not known

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
