"""The `termprune` command."""

import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(50_000)  # a hook is over before it has made garbage worth collecting
    _put_our_modules_first()
    if sys.platform == "win32":  # a pipe or file would get a legacy code page, which cannot hold most characters
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    from termprune.cli.quick import run_quickly

    status = run_quickly(*sys.argv[1:])
    if status is None:
        from termprune.cli.root import root

        root(prog_name="termprune")
    else:
        print(end="", flush=True)
        os._exit(status)  # an agent is waiting, and Python would take 3 ms to tidy up


def _put_our_modules_first() -> None:
    """Searches PYTHONPATH last and the working folder never, since either may hold a `profiler/` or a `yaml.py`."""
    ours = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    working = os.getcwd() if os.path.exists(os.curdir) and os.stat(os.curdir).st_nlink else os.sep
    given = {os.path.normpath(os.path.join(working, entry)) for entry in os.getenv("PYTHONPATH", "").split(os.pathsep)}
    kept = [entry for entry in sys.path if entry == ours or entry not in ("", working)]
    sys.path[:] = sorted(kept, key=lambda entry: entry != ours and entry in given)


if __name__ == "__main__":
    main()
