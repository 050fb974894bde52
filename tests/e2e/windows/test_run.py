import json
import re

CAUSE = "ValueError: the ledger does not balance"
BUILD = f"""
for number in range(1, 3001):
    print("{CAUSE}" if number == 1500 else f"compiling unit {{number}} of the project")
raise SystemExit(3)
"""


def test_a_failure_is_pruned_with_its_exit_code(windows):
    (windows.project / "build.py").write_text(BUILD)
    view = windows.termprune("run", "--", "python", "build.py", status=3)
    assert f"1500| {CAUSE}\n" in view and "[exit 3;" in view
    assert "77| compiling unit 77 " in windows.termprune("show", re.search(r"termprune show (\w+)", view)[1], "77")


def test_arguments_arrive_as_given(windows):
    words = ["a b", "", "%PATH%", "*", 'say "hi"', "a&b", "C:\\folder\\", "--raw", "é"]
    script = "import sys, json; print(json.dumps(sys.argv[1:]))"
    assert json.loads(windows.termprune("run", "--", "python", "-c", script, *words)) == words


def test_one_argument_is_a_line_for_cmd_and_a_batch_file_needs_no_extension(windows):
    (windows.project / "npm.cmd").write_text("@echo npm %1\r\n@exit /b 4\r\n")
    assert windows.termprune("run", "--", "echo one&& echo two").split() == ["one", "two"]
    assert windows.termprune("run", "--", "npm", "test", status=4) == "npm test\r\n"


def test_a_redirect_gets_raw_bytes(windows):
    (windows.project / "build.py").write_text(BUILD)
    windows.start("cmd", "/c", "termprune run -- python build.py > build.log")
    assert (windows.project / "build.log").read_bytes().count(b"\r\n") == 3000


def test_the_exit_code_of_a_crash_keeps_all_its_bits(windows):
    crash = "import ctypes; ctypes.windll.kernel32.ExitProcess(0xC0000005)"
    script = f"import subprocess; print(hex(subprocess.call(['termprune', 'run', '--', 'python', '-c', {crash!r}])))"
    assert windows.python(script) == "0xc0000005\n"


def test_ctrl_c_arrives_once_and_the_clean_up_is_shown(windows):
    (windows.project / "patient.py").write_text("""
import signal, time
got = []
signal.signal(signal.SIGINT, lambda *_: got.append(1))
open("ready", "w").close()
while not got:
    time.sleep(0.01)
time.sleep(0.5)
print("cleaned up after", len(got))
raise SystemExit(7)
""")
    script = """
import ctypes, os, signal, subprocess, time
ctypes.windll.kernel32.FreeConsole()
assert ctypes.windll.kernel32.AllocConsole()
signal.signal(signal.SIGINT, lambda *_: None)
run = subprocess.Popen("termprune run -- python patient.py", stdout=subprocess.PIPE, text=True)
while not os.path.exists("ready") and run.poll() is None:
    time.sleep(0.05)
os.kill(0, signal.CTRL_C_EVENT)  # as the key does, to every process of the console
print(run.communicate()[0].strip(), "and exited", run.returncode)
"""
    assert windows.python(script) == "cleaned up after 1 and exited 7\n"


def test_a_process_left_in_the_background_does_not_hold_the_command(windows):
    (windows.project / "server.py").write_text("""
import os, time
for _ in range(600):
    if not os.path.exists("go"):
        time.sleep(0.1)
print("serving")
""")
    (windows.project / "start.py").write_text("import subprocess, sys; subprocess.Popen([sys.executable, 'server.py'])")
    script = """
import re, subprocess, time, termprune
remark = termprune.run(["python", "start.py"]).text
open("go", "w").close()
for _ in range(300):
    try:
        print(termprune.show(re.search(r"termprune show (\\w+)", remark)[1]).text, end="")
        break
    except termprune.TermpruneError:
        time.sleep(0.1)
"""
    assert windows.python(script).splitlines() == ["1| serving"]


def test_the_api_stops_a_command_at_its_timeout(windows):
    script = """
import termprune
done = termprune.run(["python", "-uc", "print('started'); import time; time.sleep(60)"], timeout=2)
print(done.timed_out, done.text.split()[0])
"""
    assert windows.python(script) == "True started\n"
