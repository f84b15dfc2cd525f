"""Plays a round in Firefox through WebDriver: `python -m scripts.firefox [FOLDER for screenshots]`.

It needs Firefox and geckodriver on the path, and `pip install selenium`.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from drivers.pages import MY_MOVE
from drivers.process import Process


def launch() -> webdriver.Firefox:
    browser, driver = shutil.which("firefox") or shutil.which("firefox-esr"), shutil.which("geckodriver")
    if not (browser and driver):
        sys.exit("This needs Firefox and geckodriver on the path.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "es-ES")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def play_a_round(browser: webdriver.Firefox, url: str, pictures: Path) -> None:
    wait, errors = WebDriverWait(browser, 60, 0.05), []
    browser.script.add_javascript_error_handler(errors.append)

    def find(selector: str) -> WebElement:
        return wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))

    def tap(element: WebElement) -> None:
        """Taps an element near its top left corner, which no other card covers."""
        across, down = 20 - element.size["width"] // 2, 20 - element.size["height"] // 2
        webdriver.ActionChains(browser).pause(0.6).move_to_element_with_offset(
            element, across, down
        ).click().perform()

    def photograph(name: str) -> None:
        for width, height in ((1280, 800), (360, 640)):
            viewport = {"width": width, "height": height}
            browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=viewport)
            webdriver.ActionChains(browser).pause(0.7).perform()
            browser.save_screenshot(pictures / f"{name}-{width}.png")

    browser.get(url)
    find(".home")
    photograph("home")
    tap(find(".home .primary"))
    moves = 0
    while "result" not in (find(f"{MY_MOVE}, .result").get_attribute("class") or "").split():
        moves += 1
        if moves == 5:
            photograph("table")
        step = find(".felt").get_attribute("data-step")
        tap(find(MY_MOVE))
        find(f'.felt:not([data-step="{step}"])')
    photograph("result")
    print(f"Firefox {browser.capabilities['browserVersion']}, {moves} moves: {find('.result h2').text}")
    if errors:
        sys.exit(f"Script errors: {errors}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server, launch() as browser:
        play_a_round(browser, server.url, Path(sys.argv[1] if sys.argv[1:] else folder))


if __name__ == "__main__":
    main()
