"""The preview, served by the real command and driven in headless Chromium."""

import io
import shutil
import signal
import socket
import sys
import threading

import httpx
import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from deckwright.preview import session
from deckwright.preview.guard import make_token
from deckwright.preview.server import serve
from previews import Desk, client_of, origin_of, serving, showing
from support import GAMES, run

CARDS = "- {id: three, points: 2, count: 6, grid: ___}\n- {id: stuck, points: 1, grid: Z__}\n"


@pytest.fixture
def served(game):
    folder = game("small-dice-t", {"cards.yaml": CARDS})
    with serving(folder) as address:
        yield folder, address


@pytest.fixture
def page(browser, served):
    with showing(browser, served[1]) as shown:
        yield shown


def deleting(client):
    """An edit, with all that the page sends."""
    keys = {address: key for key, address in client.get("/view").json()["entries"].items()}
    return {"do": "delete", "key": keys["cards/stuck"]}, {"Origin": str(client.base_url)}


def test_only_the_page_itself_can_write(served):
    cards = served[0] / "cards.yaml"
    with client_of(served[1]) as client:
        asked, headers = deleting(client)
        for wrong in (
            {"Authorization": ""},
            {"Authorization": client.headers["Authorization"][:-1]},
            {"Authorization": client.get("/view").json()["picture_token"]},
            {"Origin": ""},
            {"Origin": "http://evil.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Sec-Fetch-Site": "same-site"},
            {"Host": "evil.example", "Origin": "http://evil.example"},
        ):
            assert client.post("/edit", json=asked, headers=headers | wrong).status_code == 403
            assert (
                client.post("/upload?name=a.svg", content=b"<svg/>", headers=headers | wrong).status_code
                == 403
            )
        assert client.get("/edit", params=asked, headers=headers).status_code == 405
        assert client.post("/edit", json=asked | {"more": "x" * 2**23}, headers=headers).status_code == 413
        for body in (b"{", b"[]", b"[" * 100_000, b'{"do": "set-aside", "layout": "../game"}'):
            assert client.post("/edit", content=body, headers=headers).status_code == 400
        assert client.post("/edit", json=asked | {"key": "old"}, headers=headers).status_code == 409
        assert cards.read_text() == CARDS
        assert client.post("/edit", json=asked, headers=headers).status_code == 200
        assert "stuck" not in cards.read_text()


def test_nothing_of_the_game_can_be_read_without_the_token(served):
    origin, token = served[1].split("/?token=")
    with httpx.Client(base_url=origin, trust_env=False, timeout=30) as client:
        view = client.get(f"/view?token={token}").json()
        face = f"/face/{view['decks'][0]['pieces'][0]['front']}.png"
        for path in (
            "/",
            "/view",
            face,
            "/sheet/0.png",
            "/print-and-play.pdf",
            "/deal",
            "/search",
            "/shapes",
            "/settings",
            "/offers",
            "/files",
            "/icons",
        ):
            assert client.get(path, params={"token": token}).status_code == 200
            for wrong in ({}, {"token": ""}, {"token": token[:-1]}, {"token": "é"}):
                assert client.get(path, params=wrong).status_code == 403
        assert client.get("/view", params={"token": view["picture_token"]}).status_code == 403
        assert client.get(
            "/solve", params=client.get(f"/deal?token={token}").json() | {"token": token}
        ).is_success
        assert not any(token in client.get(path).text for path in ("/", "/server.js", "/proof"))


def test_a_token_belongs_to_one_account_game_and_port(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    token = make_token(tmp_path, 1)
    assert (
        token == make_token(tmp_path, 1) not in (make_token(tmp_path, 2), make_token(tmp_path / "other", 1))
    )
    [key] = (tmp_path / "state").rglob("*key")
    assert key.stat().st_mode & 0o077 == 0
    key.unlink()
    assert make_token(tmp_path, 1) != token


def test_the_address_on_the_browsers_command_line_works_once(game, monkeypatch):
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    replies = []

    def open_twice(printed, opened):
        def visit():
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as client:
                replies.extend([printed, client.get(opened), client.get(opened)])
            signal.raise_signal(signal.SIGINT)

        threading.Thread(target=visit).start()

    serve(game(None, {"cards.yaml": "- name: A"}), [], 0, False, open_twice)
    printed, first, second = replies
    assert (str(first.url), first.status_code, second.status_code) == (printed, 200, 403)


def test_a_ctrl_c_just_after_the_address_is_left_to_the_server(game, monkeypatch):
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    steps = []

    def interrupt(printed, opened):
        signal.raise_signal(signal.SIGINT)
        steps.append("went on")

    serve(game(None, {"cards.yaml": "- name: A"}), [], 0, False, interrupt)
    assert steps == ["went on"]


@pytest.mark.trial
def test_a_busy_port_is_named_as_that(served):
    port = origin_of(served[1]).rpartition(":")[2]
    assert "another program is using it" in run("preview", served[0], "--port", port, status=2).stderr


@pytest.mark.trial
def test_it_stops_when_told_to_though_a_request_never_ends(game):
    with socket.socket() as stuck, serving(game(None, {"cards.yaml": "- name: A"})) as address:
        host, token = address.removeprefix("http://").split("/?")
        stuck.connect(("127.0.0.1", int(host.partition(":")[2])))
        headers = f"Host: {host}\r\nOrigin: http://{host}\r\nContent-Length: 9\r\nExpect: 100-continue"
        stuck.sendall(f"POST /edit?{token} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert b"100 Continue" in stuck.recv(99)


def test_an_edit_that_mends_a_game_which_began_with_errors_shows_its_cards(game):
    desk = Desk(game(None, {"cards.yaml": "- {name: Fox, count: many}"}))
    assert desk.view["stale"]
    desk.set("Fox", "count", "2")
    desk.session.wait_until_finished()
    assert desk.pieces()["Fox"]["count"] == 2


def test_the_background_goes_on_though_an_answer_waits_for_it(monkeypatch):
    monkeypatch.setattr(session, "_LONGEST_PAUSE", 0.05)
    own = session.Scheduler()
    with own.foreground():
        (background := threading.Thread(target=own.pause_background, daemon=True)).start()
        background.join(30)
        assert not background.is_alive()


def test_read_only_writes_nothing(game):
    folder = game("small-dice-t", {"cards.yaml": CARDS})
    with serving(folder, "--read-only") as address, client_of(address) as client:
        asked, headers = deleting(client)
        reply = client.post("/edit", json=asked, headers=headers)
    assert (reply.status_code, "--read-only" in reply.json()["error"]) == (403, True)
    assert (folder / "cards.yaml").read_text() == CARDS


def test_it_answers_only_its_own_page_and_serves_no_files(served):
    with client_of(served[1]) as client:
        assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
        for host in ("evil.example", "127.0.0.1.evil.example", "localhost:80@evil.example"):
            assert client.get("/view", headers={"Host": host}).status_code == 403
        assert client.get("/view", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
        for path in (
            "/game.yaml",
            "/face/..%2F..%2Fgame.yaml.png",
            "/face/nothing.png",
            "/%2e%2e/pyproject.toml",
        ):
            assert client.get(path).status_code == 404
        assert (
            "DRAFT"
            in pypdf.PdfReader(io.BytesIO(client.get("/print-and-play.pdf").content)).pages[0].extract_text()
        )
        assert "give a hand" in client.get("/solve?roll=A").json()["error"]


def test_it_follows_saves_and_keeps_the_last_good_view(served, page):
    cards, front = served[0] / "cards.yaml", page.get_by_alt_text("Front of stuck")
    expect(page.locator("figure", has=front)).to_contain_text("cards.yaml:2 error[unsolvable-card]")
    before = front.get_attribute("src")
    cards.write_text(CARDS.replace("Z__", "T__"))
    expect(front).not_to_have_attribute("src", before)
    expect(page.locator("figure", has=front)).to_contain_text("Odds alone 75%")
    front.scroll_into_view_if_needed()
    expect(front).to_have_js_property("naturalWidth", 375)

    cards.write_text(CARDS + "- {id: half")
    expect(page.locator("#problems")).to_contain_text("cards.yaml:3 error[yaml-syntax]")
    expect(page.get_by_role("status")).to_contain_text("last good view")
    expect(front).to_be_visible()

    cards.write_text(CARDS + '- {id: "<img src=x onerror=alert(1)>", points: 1, grid: _T}')
    expect(page.locator("figcaption b").get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(page.locator("#problems")).not_to_contain_text("yaml-syntax")


@pytest.mark.trial
def test_it_goes_on_following_a_folder_that_was_replaced(served, page, tmp_path):
    folder = served[0]
    for number, remove in enumerate((shutil.rmtree, lambda path: path.rename(tmp_path / "old"))):
        shutil.copytree(folder, tmp_path / "copy")
        remove(folder)
        shutil.move(tmp_path / "copy", folder)
        for save in "ab":
            (folder / "cards.yaml").write_text(CARDS.replace("stuck", f"{save}{number}"))
            expect(page.get_by_alt_text(f"Front of {save}{number}")).to_be_attached()


@pytest.mark.trial
def test_filters_zoom_and_guides(page):
    page.locator("#deck").select_option("stickers")
    expect(page.locator("figure")).to_have_count(72)
    page.locator("#deck").select_option("")
    page.locator("#finding").select_option("unsolvable-card")
    expect(page.locator("figure")).to_have_count(1)
    face = page.locator(".face").first
    page.get_by_label("Zoom").fill("100")
    assert face.bounding_box()["width"] == pytest.approx(240, abs=1)
    page.get_by_label("Bleed").check()
    page.get_by_label("Safe zone").check()
    expect(face.locator("img")).to_have_js_property("naturalWidth", 412)
    safe = face.locator(".safe")
    expect(safe).not_to_have_css("stroke", "none")
    assert safe.evaluate("path => path.getBoundingClientRect().width") == pytest.approx(
        240 - 6 * 96 / 25.4, abs=2
    )


@pytest.mark.trial
def test_every_kind_is_shown_in_its_outline(served, page):
    for file in (GAMES / "format-1" / "whole-box").iterdir():
        shutil.copy(file, served[0])
    titles = ["Cards", "Coins", "Fields", "Walls", "Crates", "Dice stickers", "Paper dice"]
    expect(page.locator("#decks h2")).to_have_text([*titles, "Map", "Scores", "Rules", "Box"])
    for bleed in (False, True):
        page.get_by_label("Bleed").set_checked(bleed)
        corners = {}
        for name in ("rules-1", "Gem", "Woods", "Crate", "Map", "Attack-1", "scores", "box"):
            address = page.get_by_alt_text(f"Front of {name}", exact=True).evaluate("picture => picture.src")
            with Image.open(io.BytesIO(page.request.get(address).body())) as picture:
                corners[name] = picture.convert("RGBA").getpixel((1, 1))[3]
        assert [name for name, alpha in corners.items() if not alpha] == ["Gem", "Woods", "box"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.trial
def test_try_it_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("summary")
    page.keyboard.press("Enter")
    expect(page.locator("#dealt .face")).to_have_count(3)
    expect(page.locator("#answer")).to_be_empty()
    tab_to("[name=roll]")
    page.keyboard.type("AOCNTX")
    tab_to("#reveal")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("The round's best score: 2.")
    expect(page.locator("#answer")).to_contain_text("The words are from words.txt.")
