"""Drives Safari's engine (Debian's WebKitGTK) through WebDriver, on a virtual screen."""

import math
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from drivers.pages import MY_MOVE, PHONE
from drivers.process import eventually, need

PATIENCE = 60
DOUBLE_TAP_PX, DOUBLE_TAP_SECONDS = 24, 1
"""The distance and time within which ui/taps.js treats a second tap as a double tap."""
_SYSTEM_PYTHON = "/usr/bin/python3"
_WINDOW = Path(__file__).with_name("webkit_window.py")
# Finds where to tap an element: near its top left corner, which no other card covers. Returns null while the
# element is moving or covered.
_SPOT = """
const [selector, text] = arguments;
const target = [...document.querySelectorAll(selector)].find((one) => !text || one.innerText.trim() === text);
if (!target || target.disabled) return null;
target.scrollIntoView({ block: "nearest" });
const moving = document.getAnimations().some(({ effect, playState }) =>
  playState === "running" && effect.target?.contains(target) && effect.getTiming().iterations < Infinity);
const { x, y } = target.getBoundingClientRect();
const spot = [Math.round(x + 20), Math.round(y + 20)];
return !moving && target.contains(document.elementFromPoint(...spot)) ? spot : null;
"""
# Waits up to a second for an element. The page does the polling, because each WebDriver request is slow.
_SOON = """return (async (selector) => {
  for (let n = 0; n < 25 && !document.querySelector(selector); n++)
    await new Promise((later) => setTimeout(later, 40));
  return !!document.querySelector(selector);
})(arguments[0])"""


class WebKit:
    """One browser window. Use `driver`, the Selenium driver, for anything that this class lacks."""

    def __init__(self, driver, log):
        self.driver, self._log = driver, log
        self._last_spot, self._last_tapped = (0, 0), 0.0

    @property
    def errors(self):
        """Script errors, unhandled rejections and policy violations so far, but not failed requests."""
        found = re.findall(r".*CONSOLE (?:\w+ )?ERROR.*", self._log.read_text("utf-8", "replace"))
        return [line for line in found if not re.search("Failed to load resource|WebSocket connection", line)]

    def logged(self, text):
        """Whether the page has written `text` to its console."""
        return text in self._log.read_text("utf-8", "replace")

    def run(self, script, *arguments):
        """Runs `script` as a function's body and returns its result, waiting for it if it is a promise."""
        return self.driver.execute_script(script, *arguments)

    def all(self, selector, value="innerText"):
        return self.run(
            f"return [...document.querySelectorAll(arguments[0])].map((e) => e.{value})", selector
        )

    def wait(self, selector):
        eventually(lambda: self.run(_SOON, selector), PATIENCE)

    def tap(self, selector, text=None):
        actions = ActionBuilder(self.driver, duration=0)
        spot = eventually(lambda: self.run(_SPOT, selector, text), PATIENCE)
        # Wait before tapping the same spot again, or the page would drop the tap as a double tap.
        if math.dist(spot, self._last_spot) < DOUBLE_TAP_PX:
            time.sleep(max(0, self._last_tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        actions.pointer_action.move_to_location(*spot).click()
        actions.perform()
        self._last_spot, self._last_tapped = spot, time.monotonic()

    def press(self, name):
        self.tap("button, a", name)

    def type(self, selector, text):
        self.wait(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def move(self):
        """Makes the first legal move, if it is the player's turn."""
        if self.all(MY_MOVE) and not self.all(".result"):
            (step,) = self.all(".felt", "dataset.step")
            self.tap(MY_MOVE)
            self.wait(f'.felt:not([data-step="{step}"])')

    def unpaint(self):
        """Leaves the cards blank, which makes a round three times quicker."""
        self.run("document.querySelector('#sprites').replaceChildren()")

    def screenshot(self, path):
        # WebDriver waits for the next frame, which an idle page never draws, so run an invisible animation.
        self.run("window.shimmer = document.body.animate({ opacity: [1, 0.999] }, 600_000)")
        self.driver.save_screenshot(path)
        self.run("window.shimmer.cancel()")

    def kill_network_process(self):
        """Kills the network process, as iOS does when short of memory.

        The page lives on, but the WebDriver session ends.
        """
        ours = ["pgrep", "-g", str(self.driver.service.process.pid), "WebKitNetwork"]
        os.kill(int(subprocess.run(ours, capture_output=True, check=True).stdout), signal.SIGKILL)

    def kill(self):
        """Kills the whole browser without warning, as a phone does to an app in the background."""
        process = self.driver.service.process
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def _virtual_screen():
    command = [need(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield ":" + screen.stdout.readline().strip()
        finally:
            screen.terminate()


@contextmanager
def webkit(profile=None, size=PHONE, locale="en-GB"):
    """Opens a WebKit window, and fails on leaving if the page had any script error.

    Cookies, storage and service workers are kept in `profile` for the next time.
    """
    program = need(shutil.which("WebKitWebDriver"), "webkit2gtk-driver")
    probe = [_SYSTEM_PYTHON, "-I", "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    need(subprocess.run(probe, capture_output=True).returncode == 0, "python3-gi with gir1.2-webkit2-4.1")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        options = webdriver.WebKitGTKOptions()
        options.binary_location = _SYSTEM_PYTHON
        for argument in ("-I", _WINDOW, profile or scratch, *size, locale):
            options.add_argument(str(argument))
        service = webdriver.WebKitGTKService(
            program,
            log_output=str(scratch / "log"),
            env={
                "PATH": os.defpath,
                "HOME": str(scratch),
                "LANG": "C.UTF-8",
                "DISPLAY": stack.enter_context(_virtual_screen()),
                "NO_AT_BRIDGE": "1",
                # Without a graphics card, the DMA-BUF renderer is many times slower.
                "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
            },
            popen_kw={"start_new_session": True},
        )
        browser = WebKit(webdriver.WebKitGTK(options, service), scratch / "log")
        try:
            yield browser
        finally:
            # Kill the browser, because WebDriver's own `quit` can hang for ever.
            browser.kill()
            assert not browser.errors, "\n".join(browser.errors)
