"""Drives the profiler through the demo, and saves its screens in docs/images. Needs the dev extras and Chromium.

.venv/bin/python scripts/screenshots.py
"""

import asyncio
import os
import re
import shutil
import sys
import tempfile

from environment import ROOT
from playwright.sync_api import sync_playwright

from termprune.cli.profiling import demo_home

sys.path.append(str(ROOT))
from tests.tui.driving import driving

IMAGES = ROOT / "docs/images"
SIZE = (160, 40)
# Rich leaves room between rows for a font that it loads from the web. This one's boxes and blocks fill the rows.
FONT = "text { font: 21px 'DejaVu Sans Mono', Menlo, monospace; clip-path: none; }"


async def tour(project: str) -> dict[str, str]:
    shots = {}
    async with driving(SIZE, project, demo=True) as person:

        def shoot(name: str) -> None:
            shots[name] = re.sub(r"@font-face \{.*?\}", "", person.app.export_screenshot(simplify=True), flags=re.S)

        shoot("overview")
        await person.press("2", "right")
        shoot("sessions")
        await person.press("3")
        await person.choose("sync-catalog")
        await person.press("escape")
        for _ in range(10):  # to a call that failed, whose error is kept
            if "[exit 1" not in person.text:
                await person.press("right_square_bracket")
        shoot("suggestions")
        await person.press("5")
        shoot("health")
    return shots


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("the screenshots are drawn by Chromium, which is not on PATH")
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = folder
        with demo_home() as project:
            shots = asyncio.run(tour(project))
        IMAGES.mkdir(exist_ok=True)
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            page = browser.new_page(viewport={"width": 1970, "height": 1000})
            for name, svg in shots.items():
                page.set_content(f"<style>body {{ margin: 0; }} {FONT}</style>{svg}")
                page.locator("svg").screenshot(path=IMAGES / f"{name}.png", omit_background=True)
                print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
