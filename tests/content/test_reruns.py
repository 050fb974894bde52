import termprune
from tests.stored import joined, passing


def errors(count, shift=0):
    return [
        f"src/m{n % 7}.ts({n + shift},5): error TS2722: Cannot invoke 'handler{n}', which is possibly 'undefined'."
        for n in range(1, count + 1)
    ]


def checked(command, lines, session="s"):
    return termprune.prune(joined(lines), command, 1, session=session)


def report(name, printed="", line=10, wrong="assert total == 2"):
    body = [f"    step_{n} = prepare_{name}({n})" for n in range(4)]
    return [
        f"_____ test_{name} _____",
        *body,
        printed,
        f"E   {wrong}",
        "",
        f"t.py:{line}: AssertionError",
    ]


def test_a_rerun_says_what_changed_whatever_the_edit_and_the_line_numbers():
    first = checked("npx tsc", errors(90))
    new = "src/cart.ts(31,9): error TS2551: Property 'observer' does not exist on type 'Cart'."
    lines = checked("sed -i s/a/b/ src/m1.ts && tsc", [*errors(60, shift=3), new]).text.splitlines()
    assert lines[0] == f"[since {first.id}: 30 gone, 1 new, 60 unchanged]"
    assert f"61| {new}" in lines and sum("TS2722" in line for line in lines) == 1


def test_another_check_or_session_or_context_is_not_compared():
    checked("tsc", errors(90))
    assert "[since" not in checked("tsc -p other", errors(80)).text
    assert "[since" not in checked("cd api && tsc", errors(80)).text
    assert "[since" not in checked("tsc", errors(80), session="other").text
    termprune.note_compaction("s")
    assert "[since" not in checked("tsc", errors(80)).text


def test_a_part_of_the_output_is_not_compared():
    checked("tsc", errors(90))
    assert "[since" not in checked("tsc | head -40", errors(40)).text


def test_a_value_is_not_taken_for_a_line_number():
    checked("pytest -v", [*passing(99), *report("a", "    cart = (1,2)")])
    assert "1 changed" in checked("pytest -v", [*passing(99), *report("a", "    cart = (1,3)")]).text


def test_a_failure_whose_details_changed_is_shown_again():
    checked("pytest -v", [*passing(99), *report("a"), *report("b", wrong="KeyError: 7"), "2 failed, 99 passed in 1.0s"])
    again = [
        *passing(99),
        *report("a", line=12),
        *report("b", "    cart = [7]", wrong="KeyError: 7"),
        "2 failed, 99 passed in 1.2s",
    ]
    text = checked("pytest -v", again).text
    assert "0 gone, 0 new, 1 changed, 1 unchanged]" in text and "cart = [7]" in text
    assert "assert total == 2" in text and "prepare_a(2)" not in text
