"""What every set of rules must do. It runs over all that are installed, and over the tests' own."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import deckwright
from deckwright.core.shipped import find_schema_files, load_shipped_schema
from deckwright.plugin import State
from deckwright.preview import try_it
from deckwright.preview.session import Session
from deckwright.project.findings import load_catalogue
from deckwright.project.settings import find_plugin_problems
from deckwright.rules.common import read_options
from deckwright.rules.registry import find_rules, list_rules_names
from deckwright.rules.schemas import build_game_schema, collect_defaults, read_rules_keys
from support import commit_all, found, page_texts, run, run_json

QUICKLY = {"budget": 1, "count": 12}  # for the rules that have these options
SLOW = ("dice-t", "tidbit")
NAMES = [
    pytest.param(each, marks=[pytest.mark.trial] * (each in SLOW)) for each in [*list_rules_names(), "race"]
]


@pytest.fixture(params=NAMES)
def name(request, install):
    install("race-rules", race="race_rules:RULES")
    return request.param


@pytest.fixture
def rules(name):
    return find_rules(name)


@pytest.fixture
def folder(rules, tmp_path):
    run("new", tmp_path / "mine", "--from", next(iter(rules.starters)))
    return tmp_path / "mine"


def refused(*arguments):
    return "which have no" in run(*arguments, status=2).stderr


def as_flags(option, text):
    if option.type is not bool:
        return [f"{option.flags}={text}"]
    return option.flags.split("/")[:1] if option.read(text) else option.flags.split("/")[1:]


def leaves(data):
    for key, value in data.items():
        yield from leaves(value) if isinstance(value, dict) else [key]


def test_its_schemas_are_sound_and_described(name, rules, folder):
    keys = read_rules_keys(rules)
    assert all(about.get("description") for about in keys.values())
    Draft202012Validator.check_schema(build_game_schema({name: rules}))
    Draft202012Validator({"properties": keys}).validate(collect_defaults(keys))
    for each in find_schema_files(rules.home).keys() - {"settings"}:
        schema = load_shipped_schema(each, rules.home)
        assert schema["title"] and schema["description"]
        assert json.loads((folder / "schemas" / f"{each}.schema.json").read_bytes()) == schema


def test_its_layouts_look_and_codes_are_sound_and_its_codes_are_its_own(name, rules):
    assert find_plugin_problems(rules) == []
    assert load_catalogue({name: rules}).items() <= load_catalogue().items()


def test_its_starter_passes_and_its_analysis_is_as_declared(name, rules, folder):
    game = deckwright.load(folder)
    [answer] = run_json("check", folder, "--strict")["games"]
    assert game.rules == name
    assert answer["analysis"] == json.loads(json.dumps(deckwright.check(game).analysis, allow_nan=False))
    if rules.analyser:
        analysis = rules.analyser.analyse(game.model, 1, lambda *_: None)
        places = {piece.at for deck in rules.decks(game.model) for piece in deck.pieces}
        assert rules.analyser.figures.keys() <= set(leaves(analysis.data))
        assert {*analysis.captions, *analysis.examples} <= places
        assert analysis.summary


def test_every_side_of_every_piece_is_printed(rules, folder, tmp_path):
    game = deckwright.load(folder)
    decks = game.decks()
    pieces = [piece for deck in decks for piece in deck.pieces if piece.count and not deck.prose]
    assert len({deck.name for deck in decks}) == len(decks)
    assert all(len({piece.id for piece in deck.pieces}) == len(deck.pieces) for deck in decks)
    flowed = [deck.name for deck in decks if deck.prose]  # one piece, over any number of pages
    index = json.loads(deckwright.export(game, "png", tmp_path, dpi=10).files[-1].read_bytes())["pieces"]
    assert sum(
        each["count"] * (1 + bool(each["back"])) for each in index if each["deck"] not in flowed
    ) == sum(piece.count * (len(piece.faces) or 1 + bool(piece.back)) for piece in pieces)
    *parts, whole = deckwright.render(game, tmp_path).files
    assert [*filter(None, page_texts(whole)[1:])] == [
        page for part in parts for page in page_texts(part) if page
    ]
    assert deckwright.export(game, "tts", tmp_path).files[-1].suffix == ".json"


@pytest.mark.parametrize("text", [None, "", "[]", "- 3", "- {}", "- {count: 0}", "a: b"])
def test_a_spoilt_file_is_a_finding_and_never_a_traceback(rules, folder, text):
    for file in deckwright.load(folder).files.values():
        kept = (folder / file).read_bytes()
        (folder / file).unlink() if text is None else (folder / file).write_text(text)
        result = deckwright.check(folder)
        assert {finding.code for finding in result.findings} <= load_catalogue().keys()
        assert not result.ok or text in ("- {}", "- {count: 0}")  # a free-form card needs no field
        (folder / file).write_bytes(kept)


def test_a_setting_of_other_rules_is_a_warning(rules, folder):
    typed = (folder / "game.yaml").read_text("utf-8")
    others = {
        key for each in list_rules_names() for key in read_rules_keys(find_rules(each))
    } - read_rules_keys(rules).keys()
    others -= {"decks"}  # any game may have them
    (folder / "game.yaml").write_text(typed + "".join(f"{key}: 1\n" for key in others), "utf-8")
    lines = range(typed.count("\n") + 1, typed.count("\n") + 1 + len(others))
    assert found(deckwright.validate(folder)) == [("unused-setting", "game.yaml", line) for line in lines]


def test_what_it_deals_it_can_solve(rules, folder):
    if not rules.solver:
        assert refused("solve", folder)
        return
    game, options = deckwright.load(folder), {option.name: option for option in rules.solver.options}
    for seed in range(3) if rules.solver.deal else ():
        question = rules.solver.deal(game.model, seed)
        typed = [word for key, text in question.items() for word in as_flags(options[key], text)]
        assert question == rules.solver.deal(game.model, seed)
        assert run_json("solve", folder, *typed) == deckwright.solve(game, **question)
        assert run("solve", folder, *typed).stdout.strip()
        if rules.solver.judge:
            asked = read_options(question, rules.solver.options, rules.title)
            blanks = (
                "/".join(map("".join, each.rows)) or "_" for each in rules.solver.blanks(game.model, asked)
            )
            assert rules.solver.judge(
                game.model, asked, [re.sub("[_?]", "Q", each) for each in blanks]
            ).reasons
    with pytest.raises(deckwright.UsageError, match="no option"):
        deckwright.solve(game, nonsense="1")


def test_its_games_start_and_its_bots_finish_them(rules, folder):
    game = deckwright.load(folder)
    if rules.engine:
        setup = rules.engine.setup(game.model)
        state = deckwright.start(game, setup.most, seed=3)
        assert isinstance(state, State)
        assert (state.round, state.rounds, len(state.totals)) == (1, setup.rounds, setup.most)
        assert not (state.history or state.winners)
        with pytest.raises(deckwright.UsageError):
            deckwright.start(game, setup.most + 1)
    if not rules.bots:
        assert refused("simulate", folder)
        return
    result = deckwright.simulate(game, 12, rounds=2)
    assert result == run_json("simulate", folder, "--games", 12, "--rounds", 2)
    assert sum(seat["value"] for seat in result["win_share"].values()) == pytest.approx(1, abs=0.001)
    shown = run("simulate", folder, "--games", 12).stdout
    assert [measure.caption for measure in rules.bots.measures.values() if measure.caption not in shown] == []


@pytest.mark.parametrize(("verb", "part"), [("generate", "generator"), ("tune", "tuner")])
def test_what_it_designs_is_a_game_and_the_source_is_untouched(rules, folder, tmp_path, verb, part):
    if not (designer := getattr(rules, part)):
        assert refused(verb, folder, "--out", tmp_path / "new")
        return
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    flags = [
        f"{option.flags}={QUICKLY[option.name]}"
        for option in designer.options
        if option.name in QUICKLY and option.type in (int, float)
    ]
    flags += ["--themes=pirates" for option in designer.options if option.name == "themes"]
    comparison = run_json(verb, folder, "--out", tmp_path / "new", *flags)
    assert comparison["before"].keys() == comparison["after"].keys()
    assert deckwright.check(tmp_path / "new").ok
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before


def test_the_front_ends_show_it(rules, folder, tmp_path, request):
    run("report", folder, "--out", tmp_path / "report.html", "--games", 4)
    assert "No errors and no warnings" in (tmp_path / "report.html").read_text("utf-8")
    session = Session(Path(folder), [])
    request.addfinalizer(session.close)
    session.refresh()
    assert session.paint_pdf().startswith(b"%PDF")
    assert (session.view["analysing"], session.view["findings"]) == (False, [])
    for deck in session.view["decks"]:
        assert session.take_picture(deck["pieces"][0]["front"], 20, True).startswith(b"\x89PNG")
    if session.view["playable"]:
        assert try_it.solve(session.snapshot.game, try_it.deal(session.snapshot.game, 1))
    commit_all(folder)
    assert "No changes." in run("diff", "HEAD", folder).stdout
