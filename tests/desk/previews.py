"""The preview for tests: the real command with a page in Chromium, or its editor in this process."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from deckwright.preview.editor import Editor
from deckwright.preview.session import Session

expect.set_options(timeout=30_000)


@contextmanager
def serving(folder, *flags, port=0):
    """Its address. It must end quietly."""
    arguments = [sys.executable, "-m", "deckwright", "preview", folder, "--port", str(port), *flags]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/\?token=\w+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[0], server.returncode) == ("", 0)


def origin_of(address):
    return address.partition("/?")[0]


def client_of(address):
    """A program that sends the token with every request."""
    headers = {"Authorization": f"Bearer {address.partition('=')[2]}"}
    return httpx.Client(base_url=origin_of(address), headers=headers, trust_env=False, timeout=30)


@contextmanager
def showing(browser, address, width=1280, **options):
    """A page, which must raise no error and fetch nothing from elsewhere."""
    page, trouble = browser.new_page(viewport={"width": width, "height": 800}, **options), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request",
        lambda asked: (
            asked.url.removeprefix("blob:").startswith(origin_of(address)) or trouble.append(asked.url)
        ),
    )
    try:
        page.goto(address)
        expect(page.get_by_role("status")).not_to_contain_text(re.compile("Loading|Analysing"))
        yield page
    finally:
        page.close()
    assert trouble == []


def becomes(page, file, text):
    """Waits for a file to have this text, or for one that `text` finds right."""
    is_right = text if callable(text) else text.__eq__
    for _ in range(600):
        if file.exists() and is_right(file.read_text("utf-8")):
            return
        page.wait_for_timeout(50)
    assert file.read_text("utf-8") == text


def opening(page, name):
    page.locator("#decks").get_by_alt_text(f"Front of {name}", exact=True).click()
    expect(page.locator("#name")).to_have_text(name)


def field(page, heading, form="form"):
    return page.locator(f"#{form}:not([inert])").get_by_label(heading, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


class Desk:
    """Asks of the editor what the page does. An entry is named by its id or name."""

    def __init__(self, folder, allow=(), read_only=False):
        self.folder, self.session = folder, Session(folder, allow)
        self.editor = Editor(self.session, read_only)
        self.session.refresh()
        self.session.wait_until_drawn()

    @property
    def view(self):
        if not self.session.view["stale"]:
            self.session.wait_until_finished()
        return self.session.view

    def pieces(self, deck="cards"):
        return {
            each["id"]: each for own in self.view["decks"] if own["name"] == deck for each in own["pieces"]
        }

    def key(self, name):
        return next((key for key, entry in self.session.entries.by_key.items() if entry.name == name), name)

    def form(self, name):
        """Of an entry by its name, or of anything else by its key."""
        form = self.editor.describe_form(self.key(name), "")
        return form | {"fields": {field["heading"]: field for field in form["fields"]}}

    def do(self, verb, about=None, /, **asked):
        return self.editor.edit({"do": verb, **({"key": self.key(about)} if about else {}), **asked})

    def set(self, name, heading, value, **more):
        return self.do("set", name, heading=heading, value=value, **more)

    def shapes(self, name, deck="cards"):
        """What the page is told of a piece's layouts, with the shapes' keys by label, and marks by key."""
        found = self.editor.describe_shapes(piece := self.pieces(deck)[name]["key"])
        keys = {each["label"]: each["key"] for layout in found["layouts"][::-1] for each in layout["shapes"]}
        marks = {mark["key"]: mark for side in found["sides"] for mark in side}
        return found | {"piece": piece, "keys": keys, "marks": marks}

    def take(self, number=0):
        """Accepts an offer as it stands."""
        offer = self.editor.describe_offers()[number]
        self.do(
            "accept", offer=offer["id"], chosen=[each["id"] for each in offer["items"] if each.get("is_sure")]
        )

    @property
    def codes(self):
        return [finding["code"] for finding in self.view["findings"]]

    @property
    def files(self):
        paths = (path for path in sorted(self.folder.rglob("*")) if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def save(self, name, text):
        """As another program would."""
        (self.folder / name).write_text(text, "utf-8")
        self.session.refresh()

    def text(self, name="cards.yaml"):
        return (self.folder / name).read_bytes().decode()
