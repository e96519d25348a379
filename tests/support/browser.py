"""Headless Chromium, found on PATH."""

import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By

from support.waiting import eventually

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1360,900"
)


class Browser(webdriver.Chrome):
    def __init__(self):
        chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
        assert chromium and driver, "put chromium and chromedriver on PATH: apt-get install chromium chromium-driver"
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        # Chromium does not start as root with its sandbox.
        for flag in [*_FLAGS.split(), *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        super().__init__(options, webdriver.ChromeService(driver))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return self.execute_script(script, selector)

    def shows(self, selector, text):
        eventually(lambda: any(text in each for each in self.texts(selector)), lambda: (text, self.texts(selector)))

    def lists(self, selector, *texts):
        eventually(lambda: sorted(self.texts(selector)) == sorted(texts), lambda: (texts, self.texts(selector)))

    def element(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        def clicked():
            try:
                found = [each for each in self.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]
                return found and not found[0].click()
            except StaleElementReferenceException:
                return False  # It was redrawn in between.

        eventually(clicked, f"{selector} to be there")
