"""Drives the app as a person would, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager

from profiler.tui.app import ProfilerApp
from profiler.tui.background import Background, wait_for_jobs

PATIENCE = 120


class OnThreads(Background):
    """Spares each heavy job the start of a process, and lets it see what a test has patched."""

    run_in_process = Background.run


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def text(self):
        return "".join(strip.text.rstrip() + "\n" for strip in self.strips)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause(0.01)
        except TimeoutError:
            raise AssertionError(f"gave up waiting; the screen is:\n{self.text}") from None

    async def see(self, words):
        await self.until(lambda: words in self.text)

    async def miss(self, words):
        await self.until(lambda: words not in self.text)

    async def click(self, words, times=1):
        row, line = next((row, line) for row, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), row), times=times)
        await self.settle()

    async def choose(self, words):
        """Narrows the focused list to the rows with these words."""
        await self.press("slash")
        await self.type(words)
        await self.press("enter")

    async def settle(self):
        """Waits until no work is left and the screen has stopped changing."""
        last, calm = None, 0
        while calm < 2:
            await self.until(lambda: not self.busy)
            for screen in self.app.screen_stack:  # what timers would do a moment later
                for bar in screen.query("TopBar"):
                    bar.update()
            self.app.screen.refresh()
            await self.pilot.pause(0.02)
            shown = self.text
            last, calm = shown, calm + 1 if shown == last and not self.busy else 0

    @property
    def busy(self):
        return any(not worker.is_finished and worker.group != "_welcome_if_empty" for worker in self.app.workers)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.settle()

    @property
    def notices(self):
        return [notification.message for notification in self.app._notifications]


@asynccontextmanager
async def driving(size=(160, 45), project="", demo=False, background=OnThreads):
    async with ProfilerApp(str(project), demo, background()).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
    wait_for_jobs()
