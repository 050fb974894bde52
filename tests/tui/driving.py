"""Drives the app as a person would, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager

from textual._context import visible_screen_stack
from textual.events import Key
from textual.keys import _character_to_key

from profiler.tui.app import ProfilerApp
from profiler.tui.background import Background, wait_for_jobs

PATIENCE = 30
QUIET_ROUNDS = 3  # a message may pass through several widgets before it starts any work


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
        visible_screen_stack.set(self.app._background_screens)
        return self.app.screen._compositor.render_strips()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause(0.002)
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
        """Waits until no work, message or scrolling is left."""
        calm = 0
        while calm < QUIET_ROUNDS:
            await self.until(lambda: not self.busy)
            for screen in self.app.screen_stack:  # what timers would do a moment later
                for bar in screen.query("TopBar"):
                    bar.update()
            await self.pilot.pause(0)
            screen = self.app.screen
            waiting = screen._layout_required or screen._scroll_required or screen._callbacks
            waiting = waiting or any(node.message_queue_size for node in [self.app, screen, *screen.walk_children()])
            calm = 0 if waiting or self.busy else calm + 1

    @property
    def busy(self):
        working = any(not worker.is_finished and worker.group != "_welcome_if_empty" for worker in self.app.workers)
        return working or bool(self.app.animator._animations)  # even with animations off, a scroll takes one frame

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(Key(key, None))
            await self.settle()
        assert self.strips  # a screen that cannot be drawn fails here

    async def type(self, text):
        for character in text:
            self.app.post_message(Key(_character_to_key(character), character))
            await self.pilot.pause(0)
        await self.settle()

    @property
    def notices(self):
        return [notification.message for notification in self.app._notifications]


@asynccontextmanager
async def driving(size=(160, 45), project="", demo=False, background=OnThreads):
    app = ProfilerApp(str(project), demo, background())
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
    wait_for_jobs()
