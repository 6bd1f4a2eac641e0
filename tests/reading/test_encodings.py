"""Files are read in whichever encoding they were saved, and a guess is shown to the designer."""

import random

import pytest

from deckwright import load, validate
from deckwright.core.errors import ContentError
from deckwright.editing.files import EditableFile, EditRefused
from deckwright.formats.folder import Folder, ReadCache
from deckwright.project.loading import read_game
from support import found

GUESSED = [("guessed-encoding", "cards.csv", 2)]
PLAIN_ROWS = "Fox,Draw a card and discard one\r\n" * 1000


def make_game(game, text, encoding, language=""):
    settings = {"+game.yaml": f"language: {language}"} if language else {}
    return game(files={"cards.csv": f"name,text\r\nFox,{text}\r\n".encode(encoding), **settings})


def read_text(folder, name="cards.csv"):
    return Folder(folder).read_text(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_language(game, encoding):
    loaded = load(make_game(game, "café", encoding))
    assert (loaded.content.entries["cards"][0]["text"], found(loaded)) == ("café", [])


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("utf-8", "é 🙂 Ã© \x1b"),
        ("cp1252", "Don’t players’ “go” €5 ½ 2×3 café Touché one—two Déjà Pokémon™ „Spaß“ È"),
        ("mac_roman", "Piñata Don’t Bär Größe"),
        ("cp1251", "Лисица"),
        ("cp1253", "Δράκος"),
        ("cp932", "カードを一枚引いて、手札を捨てる"),
        ("gb18030", "抽一张牌，然后弃掉一张手牌"),
    ],
)
def test_one_word_is_enough_however_late_it_comes(tmp_path, encoding, texts):
    for text in texts.split(" "):
        for before in ("", PLAIN_ROWS):
            (tmp_path / "cards.csv").write_bytes(f"name,text\r\n{before}Fox,{text}\r\n".encode(encoding))
            assert read_text(tmp_path).endswith(f"Fox,{text}\n")


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("tr", "cp1254", "Kılıç al ve savaş"),
        ("pl", "cp1250", "Książę i wąż"),
        ("hu", "cp1250", "erő"),
        ("lt", "cp1257", "Ąžuolas"),
        ("ko", "cp949", "용사"),
        ("pt-BR", "cp1252", "São João"),
        ("es", "mac_roman", "Piñata"),
    ],
)
def test_the_language_tells_the_code_page(game, language, encoding, text):
    folder = make_game(game, text, encoding, language)
    assert read_text(folder).endswith(f"{text}\n")
    assert "guessed-encoding" not in {finding.code for finding in read_game(folder)[1]}


def test_a_rare_code_page_is_read_and_shown(game):
    loaded = load(make_game(game, "возьмите карту", "koi8_r", "ru"))
    assert (loaded.content.entries["cards"][0]["text"], found(loaded)) == ("возьмите карту", GUESSED)


def test_a_guess_shows_words_as_they_were_read(game):
    result = validate(make_game(game, "Büyücü Büyü Kılıç", "cp1254"))
    assert found(result) == GUESSED and '"Büyücü" and "Kýlýç"' in result.findings[0].message


def test_the_file_that_names_the_language_may_be_in_its_code_page(game):
    settings = "format: 1\nrules: none\ntitle: Kılıç\nlanguage: 'tr'  # Türkçe\n"
    loaded = load(game(files={"cards.csv": "name\nFox", "game.yaml": settings.encode("cp1254")}))
    assert (loaded.title, found(loaded)) == ("Kılıç", [])


def test_a_file_is_read_again_when_the_language_changes(game):
    folder, memory = make_game(game, "Kılıç", "cp1254"), ReadCache()
    for _ in range(2):
        assert found(read_game(folder, memory=memory)[0]) == GUESSED
    with (folder / "game.yaml").open("a") as file:
        file.write("\nlanguage: tr\n")
    loaded = read_game(folder, memory=memory)[0]
    assert (loaded.content.entries["cards"][0]["text"], found(loaded)) == ("Kılıç", [])


@pytest.mark.parametrize(
    "data",
    [
        *(f"{text}\n".encode() + b"Caf\xe9\n" for text in ("Café", "a – b", "1½", "Лисица", "🙂")),
        b"\xef\xbb\xbfname\nCaf\xe9\n",
        b"name\n" + random.Random(1).randbytes(500).replace(b"\0", b""),
    ],
)
def test_mixed_encodings_and_binary_files_are_refused(tmp_path, data):
    (tmp_path / "cards.csv").write_bytes(data)
    with pytest.raises(ContentError) as caught:
        read_text(tmp_path)
    assert found(caught.value) == [("bad-encoding", "cards.csv", 2)]


@pytest.mark.parametrize(
    ("language", "encoding", "old", "new"),
    [("tr", "cp1254", "Kılıç", "Kılıç savaş"), ("", "mac_roman", "Piñata", "Piñata Café")],
)
def test_an_edit_keeps_the_encoding(game, language, encoding, old, new):
    file = EditableFile(Folder(make_game(game, old, encoding, language)), "cards.csv")
    draft = file.edit("row 2", lambda: file.text.replace(old, new))
    assert draft.after == f"name,text\r\nFox,{new}\r\n".encode(encoding)


def test_an_edit_that_would_be_read_in_another_encoding_is_refused(game):
    file = EditableFile(Folder(make_game(game, "Piñata", "mac_roman")), "cards.csv")
    with pytest.raises(EditRefused, match="save it as UTF-8"):
        file.edit("row 2", lambda: file.text.replace("Piñata", "Medellín"))


def test_lines_of_one_cell_are_not_taken_for_rows(game):
    assert found(load(game(files={"cards.csv": 'name,text\nFox,"Run.\nGain 1,000 gold"\n'}))) == []


def test_letters_that_look_wrong_are_shown_even_if_the_language_is_named(game):
    result = validate(make_game(game, "CafŽ", "cp1252", "en"))
    assert found(result) == GUESSED and "CafŽ" in result.findings[0].message


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("en", "cp1252", "Deal 3‡ damage†. Don‘t run"),
        ("en", "mac_roman", "I’m watching —"),
        ("de", "mac_roman", "Fuß"),
        *(("es", "mac_roman", word) for word in ("María", "código", "último", "aquí")),
        ("nl", "mac_roman", "ideeën"),
        ("fr", "cp1252", "l’épée du cœur"),
        ("en-GB", "cp1252", "one—two O’Neil’s"),
        ("de", "cp850", "Bär Würfle"),
        ("ru", "cp1251", "МЕЧ УДАР ПО ВРАГУ"),
    ],
)
def test_a_file_is_read_rightly_or_the_guess_is_shown(game, language, encoding, text):
    loaded = load(make_game(game, text, encoding, language))
    assert found(loaded) == ([] if loaded.content.entries["cards"][0]["text"] == text else GUESSED)
    assert encoding != "cp1252" or found(loaded) == []
