"""One output on its way through the engine's stages."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from termprune.engine import drafts
from termprune.engine.budgets import Budget, budget_for
from termprune.engine.kinds import Output, choose_kind, is_large
from termprune.engine.prefixes import with_remarks, without_prefixes
from termprune.engine.ranking.causes import Cause
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.rank import Ranking
from termprune.engine.ranking.reasons import Reason
from termprune.engine.ranking.select import select
from termprune.engine.render import render
from termprune.engine.reruns import Run
from termprune.engine.result import Draft, Request, Result, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.signals import ERROR, signals_for
from termprune.engine.terminal import has_controls, redrawn_lines, split_lines, without_progress, written_lines
from termprune.engine.tokens import estimate, is_gain

MIN_LOG_GAIN = (50, 0.15)  # tokens and share; a log that loses lines should be clearly shorter for it
DECORATION_BYTES_PER_TOKEN = 3
SHRINK_AT_LEAST = 0.9


class Sample(NamedTuple):
    """Stands for an output too large to hold: the numbers of the lines that were kept, and the size of the whole."""

    numbers: Sequence[int]
    total: int
    tokens: int


class Pruning:
    """With a `sample`, `text` holds only the sampled lines. `decoration` is the bytes of colour taken out of it."""

    def __init__(
        self, text: str, request: Request, rulebook: Rulebook, call_id: str, decoration: int, sample: Sample | None
    ) -> None:
        self.text, self.request, self.rulebook, self.call_id = text, request, rulebook, call_id
        self.decoration, self.sifted = decoration, sample is not None
        self.command = rulebook.classify(request.command)
        self.packs = rulebook.packs_for(self.command, text)
        self.lines = split_lines(text)
        size = len(self.lines)
        self.numbers, self.total, self.tokens_raw = sample or Sample(range(1, size + 1), size, estimate(text))
        overwritten = "\r" in text or "\x1b" in text
        self.tokens_visible = estimate("\n".join(self.lines)) if overwritten and not sample else self.tokens_raw
        output = Output(self.lines, request.exit_code, self.tokens_visible, self.sifted)
        self.kind = choose_kind(self.command, self.packs, rulebook, output)
        self.remarks: dict[int, str] = {}

    @property
    def ranks(self) -> bool:
        return not self.kind.content and self.rulebook.is_on("ranker")

    @cached_property
    def rows(self) -> list[Row]:
        return list(map(Row, self.numbers, self.lines))

    @cached_property
    def marked(self) -> MarkedLines:
        if self.kind.content:
            signals = signals_for(self.kind.content_packs or self.packs, self.rulebook)
            return MarkedLines(
                self.numbers, without_prefixes(self.lines)[0], self.total, signals, as_written=self.lines
            )
        numbers, (texts, remarks) = self.numbers, without_prefixes(self.lines)
        self.remarks = {numbers[at]: remark for at, remark in remarks.items()}
        redrawn = redrawn_lines(self.text) if self.ranks and not self.sifted else set()
        formats = [pack for pack in self.packs if pack.formats and self.rulebook.is_on(pack.name)]
        if formats and self.ranks and "{" in self.text:
            from termprune.engine.formats import unfold

            if unfolded := unfold(texts, formats):
                numbers = [numbers[row.number - 1] for row in unfolded]
                texts = [row.text.replace("\n", " ") for row in unfolded]
        signals = signals_for(self.packs, self.rulebook)
        return MarkedLines(numbers, texts, self.total, signals, redrawn, self.sifted)

    @property
    def failed(self) -> bool:
        return self.marked.error_lines > 0 if self.request.exit_code is None else self.request.exit_code != 0

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.marked, self.failed)

    @property
    def causes(self) -> list[Cause]:
        """The causes of the output's errors, in order."""
        return self.ranking.failures

    @cached_property
    def run(self) -> Run | None:
        """A log's errors beside those of the check's last run. Content may be only a part of them, so it has none."""
        if not (self.ranks and not self.sifted and self.request.earlier and self.rulebook.is_on("repeats")):
            return None
        return Run(self.command, self.causes, self.marked.texts, self.request.earlier) if self.causes else None

    def result(self) -> Result:
        view = self._best_view()
        return view._replace(program=self.kind.program, run=self.run.checksums(view.draft) if self.run else ())

    def _best_view(self) -> Result:
        whole = Result(self.call_id, self.text, None, self.tokens_raw, self.tokens_raw, {}, self.kind.family)
        if self.command.fetches or self.command.wrapped or not self.lines:
            return whole
        budget, limit = self.request.budget, self.request.limit
        result = self._finished(self._draft(budget))
        while budget != 1 and (share := self._share_that_fits(result)) < 1:  # markers are known only once rendered
            budget = max(int(min(budget or result.tokens, result.tokens) * min(share, SHRINK_AT_LEAST)), 1)
            result = self._finished(self._draft(budget))
        if not self._pays(result) and self.rulebook.is_on("content") and not self.sifted:
            result = self._finished(Draft(self._content_rows(), [], numbered=False))
        fits = not limit or len(result.text) <= limit
        return result if fits and self._pays(result) else whole._replace(error_lines=result.error_lines)

    def _share_that_fits(self, result: Result) -> float:
        budget, limit = self.request.budget, self.request.limit
        in_limit = limit / len(result.text) if limit and (self.ranks or is_large(self.tokens_raw)) else 1
        return min(in_limit, budget / result.tokens if budget and self.ranks else 1)

    def _draft(self, budget: int | None) -> Draft:
        request = self.request
        if self.run and self.run.last and (remark := self.run.remark()):
            draft = select(Ranking(self.marked, self.failed, self.run.known), self._budget(budget), set(request.pinned))
            draft = draft._replace(opening=remark, since=self.run.last.id)
        elif self.ranks:
            draft = select(self.ranking, self._budget(budget), set(request.pinned))
        elif not self.kind.content:
            draft = drafts.apply_rules(self.marked, numbered=True)
            draft = draft if draft.omitted else Draft(self.rows, [], numbered=False)
        else:
            draft = self._content(budget or request.budgets.get(self.kind.family))
        if draft.numbered and self.remarks:
            draft = draft._replace(rows=with_remarks(draft.rows, self.remarks))
        if self.rulebook.is_on("repeats") and not self.sifted and request.earlier:
            from termprune.engine.repeats import fold

            only_text = self.kind.content and not any(step.noisy for step in self.command.steps)
            errors = [] if only_text else self._headlines()
            draft = fold(draft, request, errors)
        return draft

    def _headlines(self) -> set[int]:
        return {
            number for number, action in zip(self.marked.numbers, self.marked.actions, strict=True) if action == ERROR
        }

    @property
    def _prints_source(self) -> bool:
        return self.kind.content and any(step.reads for step in self.command.steps)

    def _content_rows(self) -> list[Row]:
        """A control character in content is part of it, unless it belongs to a progress bar."""
        if not self.kind.content or not has_controls(self.text):
            return self.rows
        lines = written_lines(self.text)
        is_file = self._prints_source and not any(step.noisy for step in self.command.steps)
        return list(map(Row, count(1), lines if is_file else map(without_progress, lines)))

    def _content(self, budget: int | None) -> Draft:
        draft = Draft(self._content_rows(), [], numbered=False)
        has_run_tests = is_large(self.tokens_visible) and any(step.family == "test" for step in self.command.steps)
        counted = self.ranking.repeated_reports() if has_run_tests and self.rulebook.is_on("ranker") else ()
        if self.kind.content_packs or counted:
            draft = drafts.apply_rules(self.marked, numbered=True)
            needs_cutting = is_large(estimate("\n".join(row.text for row in draft.rows)))
            if self._prints_source or needs_cutting or counted or len(draft.rows) * 2 > len(self.rows):
                draft = drafts.apply_rules(self.marked, numbered=False, counted=counted)
        if draft.numbered or not self.rulebook.is_on("content"):
            return draft
        from termprune.engine.content import compact

        return compact(draft, self.command, self.rulebook, budget)

    def _finished(self, draft: Draft) -> Result:
        cut = not self.sifted and any("…" in row.text and row.text != self.lines[row.number - 1] for row in draft.rows)
        text = render(draft, self.total, self.request.exit_code, self.call_id, cut)
        # Every id counts the same, so that its random letters cannot decide whether a view pays.
        tokens = estimate(text.replace(f"termprune show {self.call_id or 'ID'}", "termprune show abcd"))
        errors = 0 if self.kind.content else self.marked.error_lines
        rules = self._savings(draft, self.tokens_raw - tokens)
        overflowed = self.ranks and self._overflows(draft)
        return Result(self.call_id, text, draft, self.tokens_raw, tokens, rules, self.kind.family, errors, overflowed)

    def _overflows(self, draft: Draft) -> bool:
        allowed = self._budget(self.request.budget)
        is_unstructured = self.kind.family in ("unknown", "logs") or not self.marked.error_lines
        lost_strong_lines = sum(reason < Reason.CONTEXT for reason in self.ranking.reasons.of) > len(draft.rows)
        return self.tokens_visible > allowed.ceiling and (is_unstructured or lost_strong_lines)

    def _budget(self, tokens: int | None) -> Budget:
        # A CI job or a script may have failed outside the tool whose output we recognise.
        is_script = self.marked.failed_steps or (self.failed and self.command.family == "unknown")
        family = "unknown" if is_script else self.kind.family
        return budget_for(family, self.failed, self.request._replace(budget=tokens))

    def _pays(self, result: Result) -> bool:
        assert result.draft is not None
        if result.draft.numbered:
            least, share = MIN_LOG_GAIN
            return self.tokens_visible - result.tokens >= max(least, self.tokens_visible * share)
        if result.text.count("\n") > self.total or result.draft.omitted:
            return is_gain(self.tokens_visible, result.tokens)
        cleans = self.rulebook.is_on("content")
        before = self.tokens_raw + self.decoration // DECORATION_BYTES_PER_TOKEN if cleans else self.tokens_visible
        return is_gain(before, result.tokens)

    def _savings(self, draft: Draft, saved: int) -> dict[str, int]:
        """Shares the saving among the rules by the size of what each omitted."""
        sizes: Counter[str] = Counter()
        for gap in draft.omitted:
            lines = gap.last - gap.first + 1
            sizes[gap.rule] += lines if self.sifted else lines + sum(map(len, self.lines[gap.first - 1 : gap.last]))
        if not sizes:
            sizes["ranker" if draft.numbered else "content"] = 1
        return {rule: saved * size // sizes.total() for rule, size in sizes.items()}

    def explain_lines(self) -> dict[int, str]:
        """Returns, by number, what the rules and the ranker made of each line."""
        marked = self.marked
        explained = {}
        for at, rule in enumerate(marked.rules):
            said = [self.ranking.reasons.explain(at)] if self.ranks else []
            said += [f"{rule.id} ({rule.action}): {rule.reason}"] if rule.id else []
            if said:
                explained[marked.numbers[at]] = " ".join(said)
        return explained
