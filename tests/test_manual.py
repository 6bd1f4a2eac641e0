"""The manual says what the product does."""

import inspect
import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import deckwright
from deckwright.core import limits
from deckwright.core.located import Location
from deckwright.loading.codes import catalogue
from deckwright.reading.schemas import conform
from deckwright.reading.yaml_reader import read_yaml
from support import CONTENT, ROOT, run

DOCS = ROOT / "docs"
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]}
STEP = re.compile(
    r"<!-- (?P<note>(?P<copy>copy .*?) -->|.*? "
    r"-->\n```\w+\n(?P<text>(?s:.*?))```)|```sh\n(?P<commands>(?s:.*?))```"
)


@pytest.mark.parametrize("page", ["tutorial.md", "designing.md"])
def test_the_walk_throughs_work_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output = ""
    for step in STEP.finditer(PAGES[DOCS / page]):
        verb, *names = (step["note"] or "run").partition(" -->")[0].split()
        if verb == "run":
            for line in step["commands"].splitlines():
                if "preview" not in line:  # it runs until it is stopped, and has its own tests
                    output = run(
                        *shlex.split(line, comments=True)[1:], status=line.endswith("# fails")
                    ).stdout
        elif verb == "shows":
            assert step["text"].strip() in output
        elif verb == "copy":
            shutil.copy(ROOT / names[0], names[1])
        else:
            old = Path(names[0]).read_text("utf-8")
            new = (
                old.replace(names[1], step["text"].strip())
                if verb == "replace"
                else old * (verb == "append") + step["text"]
            )
            Path(names[0]).write_text(new, "utf-8")
    assert list(tmp_path.glob("output/*/print-and-play.pdf"))


def test_the_python_examples_run(tmp_path, monkeypatch):
    shutil.copytree(CONTENT, tmp_path / "content")
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", PAGES[DOCS / "python.md"], re.DOTALL)), {})
    assert (tmp_path / "output" / "dice-t" / "cards.pdf").exists()


def test_the_public_interface_is_as_documented():
    for name in deckwright.__all__:
        thing = getattr(deckwright, name)
        if inspect.isfunction(thing):
            signature = inspect.signature(thing)
            bare = [
                each.replace(default=each.empty, annotation=each.empty)
                for each in signature.parameters.values()
            ]
            name += str(inspect.Signature(bare))
        assert f"`{name}`" in PAGES[DOCS / "python.md"]


def test_examples_meet_their_schemas():
    examples = re.findall(r"<!-- schema (\w+) -->\n```yaml\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    findings = []
    for name, text in examples:
        conform(
            read_yaml(text, name, findings),
            json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes()),
            Location(name),
            findings,
        )
    assert len(examples) >= 8
    assert findings == []


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(ROOT / "tools" / "write_reference.py")["files"]().items():
        assert (ROOT / name).read_text("utf-8") == text, "run `make docs`"


def test_every_field_of_every_schema_has_a_description():
    def undescribed(node):
        for value in node.values() if isinstance(node, dict) else ():
            yield from undescribed(value)
        if isinstance(node, dict):
            yield from (
                key for key, field in node.get("properties", {}).items() if not field.get("description")
            )

    assert [
        key for path in (ROOT / "schemas").iterdir() for key in undescribed(json.loads(path.read_bytes()))
    ] == []


def test_the_catalogue_holds_exactly_the_codes_that_are_raised():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "authoring").rglob("*.py"))
    raised = set(re.findall(r'(?:error|warning|Mistake|refusal)\(\s*"([a-z]+(?:-[a-z]+)*)"', source))
    assert raised - catalogue().keys() == set()
    assert [code for code in catalogue() if f'"{code}"' not in source] == []


def test_every_limit_is_stated():
    for name, value in vars(limits).items():
        if name.isupper() and name != "FORMAT":
            assert (f"{value // 2**20} MB" if name.endswith("BYTES") else f"{value:,}") in PAGES[
                DOCS / "limits.md"
            ], name


def test_links_lead_somewhere():
    links = [
        (page, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
