"""One pass through the preview, the report and the roller in Firefox."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest
from PIL import Image

from installed import require
from previews import serving
from support import CONTENT, GAMES, run

pytestmark = pytest.mark.trial

ENTER = "\ue007"  # as WebDriver names the key
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # its name for one
FITS = "document.documentElement.scrollWidth <= innerWidth"


class Refused(Exception):
    pass


class Window:
    """Debian's Firefox, which Playwright can't drive, through Marionette: WebDriver's commands on a socket.

    It acts as soon as the page lets it, as Playwright does in the other tests.
    """

    def __init__(self, stream):
        self.stream = stream
        self.receive()  # its greeting
        self.ask("NewSession")
        self.ask("SetWindowRect", width=1360, height=900)

    def receive(self):
        return json.loads(self.stream.read(int(b"".join(iter(lambda: self.stream.read(1) or b":", b":")))))

    def ask(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        *_, error, result = self.receive()
        if error:
            raise Refused(error["message"])
        return result.get("value") if isinstance(result, dict) else result

    def evaluate(self, script):
        return self.ask("ExecuteScript", script=f"return {script}", args=[])

    def until(self, holds):
        """`holds` is a function, or an expression for the page."""
        for _ in range(300):
            with suppress(Refused):
                if found := holds() if callable(holds) else self.evaluate(holds):
                    return found
            time.sleep(0.1)
        pytest.fail(f"{holds} never held in: {self.evaluate('document.body.innerText')[:600]}")

    def find(self, path, in_sight=True):
        """By XPath."""
        found = (each[ELEMENT] for each in self.ask("FindElements", using="xpath", value=path))
        return next((each for each in found if not in_sight or self.ask("IsElementDisplayed", id=each)), "")

    def click(self, path):
        self.until(lambda: self.ask("ElementClick", id=self.find(path)) or True)

    def press(self, name):
        self.click(f"//button[normalize-space()='{name}']")

    def type(self, path, text, in_sight=True):
        self.until(lambda: self.ask("ElementSendKeys", id=self.find(path, in_sight), text=text) or True)

    def fill(self, form, heading, text):
        self.click(path := f"//form[@id='{form}' and not(@inert)]//fieldset[label='{heading}']//textarea")
        self.evaluate("document.activeElement.select()")
        self.type(path, text)

    def drag(self, path, across, down):
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": {ELEMENT: self.find(path)}},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": across, "y": down, "origin": "pointer", "duration": 100},
            {"type": "pointerUp", "button": 0},
        ]
        self.ask("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@pytest.fixture
def window(tmp_path):
    program = require(shutil.which("firefox-esr") or shutil.which("firefox"), "no Firefox on the PATH")
    (profile := tmp_path / "profile").mkdir()
    # It chooses its own port; and no name resolves, so that it calls nobody.
    (profile / "user.js").write_text(
        'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);'
    )
    command, port = (
        [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
        profile / "MarionetteActivePort",
    )
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not (port.exists() and port.read_text()):
                time.sleep(0.1)
            address = "127.0.0.1", int(port.read_text())
            with (
                socket.create_connection(address, timeout=120) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Window(stream)
        finally:
            process.terminate()


def test_the_preview_the_report_and_the_roller(window, game, tmp_path):
    folder = game(CONTENT / "plain")
    layout = (folder / "layouts/cards.yaml").read_text("utf-8")
    Image.new("RGB", (900, 900), "red").save(tmp_path / "photo.png")

    def has(name, text):
        window.until(lambda: text in (folder / name).read_text("utf-8"))

    with serving(folder) as address:
        window.ask("Navigate", url=address)
        window.evaluate("addEventListener('error', (event) => (window.trouble = event.message))")
        window.click("//img[@alt='Front of Rabbit']")
        window.until("document.querySelector('#large img').naturalWidth")
        window.fill("form", "name", "Hare")
        has("cards.yaml", "- name: Hare\n")
        window.click("//button[@title='Choose the picture']")
        window.type("//dialog//input[@type='file']", str(tmp_path / "photo.png"), in_sight=False)
        has("cards.yaml", "image: art/photo.png\n")
        window.until("document.querySelector('#verdict').innerText.includes('No findings')")
        window.drag("//div[@id='large']/div[1]", 0, 20)
        window.until(lambda: layout not in (folder / "layouts/cards.yaml").read_text("utf-8"))
        window.press("Undo")
        has("layouts/cards.yaml", layout)
        window.press("← All")
        window.press("Table")
        window.click("//td[.='It tastes with its feet.']")
        window.type("//td//textarea", "It flutters." + ENTER)
        has("cards.yaml", "fact: It flutters.\n")
        window.press("Game")
        window.fill("settings-form", "title", "Foxtrot")
        window.until("document.title.startsWith('Foxtrot')")
        window.press("Print sheets")
        window.until("document.querySelector('#pages img')?.naturalWidth")
        assert (window.evaluate("window.trouble"), window.evaluate(FITS)) == (None, True)
        window.ask("Navigate", url="about:blank")

    run("report", GAMES / "small-dice-t", "--out", tmp_path / "report.html", "--games", 10, status=1)
    window.ask("Navigate", url=(tmp_path / "report.html").as_uri())
    assert "unsolvable-card" in window.evaluate("document.body.textContent") and window.evaluate(FITS)
    assert window.evaluate(
        "[...document.querySelectorAll('svg')].some((each) => each.getBoundingClientRect().width > 200)"
    )

    run("export", CONTENT / "dice-t", "--to", "roller", "--out", tmp_path / "out")
    window.ask("Navigate", url=next((tmp_path / "out").rglob("*.html")).as_uri())
    window.click("//button[@id='roll']")
    assert window.until("document.querySelectorAll('#dice button').length") > 5
    window.click("//main[@id='dice']//button")
    window.until("!document.querySelector('#reroll').disabled")
    assert window.evaluate(FITS)
