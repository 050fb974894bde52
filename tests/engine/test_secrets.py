import json

import pytest

import termprune
from termprune.engine import secrets
from termprune.engine.secrets import MASK, mask
from termprune.engine.terminal import plain
from termprune.log.calls import Call
from termprune.log.outputs import CHUNK_BYTES
from termprune.pipeline import original, service
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.rulefiles.load import load_rulebook
from tests.engine.credentials import HARMLESS, LONG, MIXED, SECRETS
from tests.stored import everything_stored, failing_run, joined, passing, query, save

OWN_MASK = "pack: shop\nrules:\n  - {id: pin, action: mask, match: '^Pin is (\\d+)$', needs: [Pin]}\n"


@pytest.mark.parametrize("is_large", [False, True], ids=["by needed strings", "by one search"])
def test_each_form_of_credential_is_masked_and_lines_keep_their_numbers(monkeypatch, is_large):
    monkeypatch.setattr(secrets, "is_worth_compiling", lambda job, size: is_large)
    rulebook = load_rulebook()
    for form, secret in SECRETS:
        text = plain(form) + "\nend\n"
        masked = mask(text, rulebook)
        assert secret not in masked, form
        assert masked.count("\n") == text.count("\n") and masked.endswith("\nend\n"), form


@pytest.mark.parametrize(
    "line_form", ["    12→{}", "    12\t{}", "12: {}", "+{}", "conf/app.yml:12:{}", "api-1  | {}", "{}\r"], ids=repr
)
def test_what_stands_round_each_line_hides_nothing(line_form):
    rulebook = load_rulebook()
    for form, secret in SECRETS:
        assert secret not in mask(joined(map(line_form.format, plain(form).split("\n"))), rulebook), form


def test_text_inside_a_json_string_is_masked_as_that_text():
    rulebook = load_rulebook()
    for form, secret in SECRETS:
        once = json.dumps({"output": f"start\n{form}\nthe end\n"}, ensure_ascii=False)
        for text in (once, json.dumps({"text": once}, ensure_ascii=False)):
            assert secret not in mask(text, rulebook), form


def test_look_alikes_stay():
    rulebook = load_rulebook()
    assert [mask(text + "\n", rulebook) for text in HARMLESS] == [text + "\n" for text in HARMLESS]


def test_the_agent_reads_the_secret_but_no_file_holds_it(home):
    output = failing_run(f"ERROR cannot reach postgres://app:{MIXED}@db/app")
    result = termprune.prune(output, f"PGPASSWORD={MIXED} pytest", 1)
    termprune.show(result.id, grep=f"password={MIXED}")
    assert result.changed and MIXED in result.text
    assert MIXED.encode() not in everything_stored(home)
    assert "postgres://app:[masked]@db/app" in termprune.show(result.id, 101, 101).text


def test_a_shortened_line_does_not_store_a_secret_whose_name_was_cut_off(home):
    result = termprune.prune(failing_run(f"ERROR {'x ' * 900}API_KEY={MIXED * 20}"), "pytest", 1)
    assert MIXED in result.text and "API_KEY" not in result.text
    assert MIXED.encode() not in everything_stored(home)


def test_a_secret_that_arrives_in_pieces_is_masked(home):
    stream = termprune.Stream("./deploy.sh")
    for byte in failing_run(f"DB_PASSWORD=\x1b[1m{MIXED}\x1b[0m").encode():
        stream.feed(bytes([byte]))
    stream.finish(1)
    assert MIXED.encode() not in everything_stored(home)


def test_a_key_across_two_stored_chunks_is_masked(home):
    key = ["-----BEGIN PRIVATE KEY-----", *[LONG] * 40, "-----END PRIVATE KEY-----"]
    before = ["x" * 99] * (CHUNK_BYTES // 100 - 5)
    termprune.prune(joined([*before, *key, *before * 4]), "./deploy.sh", 0)
    assert LONG.encode() not in everything_stored(home)


def test_a_key_that_arrives_line_by_line_in_a_long_output_is_masked(home, monkeypatch):
    monkeypatch.setattr(original, "WHOLE_BYTES", 1000)
    capture = Capture(Call("api", command="./deploy.sh"), Options())
    for piece in (joined(passing(50)), "-----BEGIN PRIVATE KEY-----\n", *[LONG + "\n"] * 3, "name: TOKEN\n"):
        capture.feed(piece.encode())
        capture.update()
    capture.feed(f"value: {MIXED}\ndone\n".encode())
    assert termprune.show(capture.finish(0).id, 57).lines[0]["text"] == "done"
    assert MIXED.encode() not in everything_stored(home)


def test_a_view_of_json_records_without_their_keys_stores_no_secret(home):
    users = [{"id": number, "password": f"{MIXED}{number}", "active": True} for number in range(60)]
    result = termprune.prune(json.dumps(users, indent=2), "curl https://example.com/users", 0)
    assert result.changed and MIXED in result.text and MIXED.encode() not in everything_stored(home)


def test_no_checksum_depends_on_the_secret():
    for password in ("hunter2", "swordfish"):
        termprune.prune(f"DB_PASSWORD={password}\n", "./deploy.sh", 0)
    assert len(query("SELECT DISTINCT output_hash FROM calls")) == 1


def test_other_tools_store_no_text_and_a_masked_target(home):
    service.note_tool(Call("hook", tool="WebFetch", command=f"https://example.com/?token={MIXED}"), "the page's words")
    stored = everything_stored(home)
    assert b"example.com/?token=" in stored and MIXED.encode() not in stored and b"page's words" not in stored


def test_a_long_target_is_not_cut_inside_a_secret(home):
    termprune.prune("ok", tool="WebFetch", arguments={"url": f"https://app:{MIXED * 30}@example.com/"})
    assert MIXED.encode() not in everything_stored(home)


@pytest.mark.parametrize("other_file", ["", "pack: [broken"], ids=["alone", "beside a broken file"])
def test_an_own_mask_applies_to_any_line(home, other_file):
    save(home / "rules/shop.yaml", OWN_MASK)
    save(home / "rules/other.yaml", other_file)
    result = termprune.prune(joined([*passing(3), "Pin is 90817263", *passing(3)]), "./shop", 0)
    assert termprune.show(result.id, 4, 4).lines[0]["text"] == f"Pin is {MASK}"
