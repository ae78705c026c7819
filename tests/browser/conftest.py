import os
import shutil
from pathlib import Path

import pytest
from runs import MARKUP, hone, make_task, napping, reply, search
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

SCREENSHOTS = Path("build/screenshots")


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(path.resolve().as_uri())

    def report(self, folder):
        self.open(Path(hone("report", folder).stdout.strip()))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def press(self, within, start):
        texts = self.texts(f"{within} button")
        index = next(i for i, text in enumerate(texts) if text.startswith(start))
        self.all(f"{within} button")[index].click()

    def settle(self):
        """Waits until what has changed is painted."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def resize(self, width, height=900):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.settle()

    def save(self, name, width=1200):
        self.resize(width)
        self.resize(width, self.driver.execute_script("return document.body.scrollHeight"))
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        self.driver.save_screenshot(str(SCREENSHOTS / f"{name}.png"))
        self.resize(1200)


@pytest.fixture(scope="session")
def driver():
    options = webdriver.ChromeOptions()
    # With no name resolving, a page that works here works offline.
    flags = ["--headless=new", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
    flags += ["--disable-background-networking", "--disable-dev-shm-usage", "--hide-scrollbars"]
    for flag in flags + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as chrome:
        yield chrome


@pytest.fixture
def page(driver):
    """A script's error, a bad SVG number and a refused request all reach the browser's log."""
    driver.get("about:blank")
    page = Page(driver)
    page.resize(1200)
    yield page
    assert driver.get_log("browser") == []
    assert not any(word in page.text("main") for word in ("undefined", "NaN", "[object"))


@pytest.fixture(scope="session")
def finished_run(tmp_path_factory):
    """#3 does not build, #4 is wrong, #5 repairs #3 and wins, and two replies are lost."""
    folder = tmp_path_factory.mktemp("finished")
    task = make_task(folder / "task", more='flops = "n"\n')
    (task / "vendor.cpp").write_text(napping(600))
    first = [
        reply("nap half as long", napping(1500)),
        reply("break the build", f"#error {MARKUP}\n" + napping(1)),
        reply("copy", napping(1).replace("n - 1 - i", "i")),
    ]
    second = [reply(MARKUP, f"// {MARKUP}\n" + napping(100)), "I have no idea.", "Nor have I."]
    return search(task, folder / "run", [first, second])


@pytest.fixture
def run(finished_run, tmp_path):
    return Path(shutil.copytree(finished_run, tmp_path / "run"))
