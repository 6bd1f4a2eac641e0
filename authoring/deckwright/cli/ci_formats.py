"""Findings in the formats that CI systems read."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from deckwright.core.findings import Finding
from deckwright.core.wording import printable
from deckwright.loading.codes import catalogue
from deckwright.stages.results import Result


def _relative(file: str) -> str:
    """From the top of the repository, which is where annotations are looked up."""
    path = Path(file).absolute()
    top = next(
        (folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / ".git").exists()), Path.cwd()
    )
    path = path.parent.resolve() / path.name
    return path.relative_to(top.resolve()).as_posix() if path.is_relative_to(top.resolve()) else file


def _lines(finding: Finding) -> list[str]:
    return [printable(line) for line in (finding.message, *finding.remedy.split("\n"))]


def github(results: Sequence[Result]) -> str:
    def escaped(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def command(f: Finding) -> str:
        file = printable(escaped(_relative(f.file)).replace(":", "%3A").replace(",", "%2C"))
        return f"::{f.severity} file={file},line={f.line},col={f.column},title={f.code}::" + escaped(
            "\n".join(_lines(f))
        )

    return "\n".join(command(finding) for result in results for finding in result.findings)


def sarif(results: Sequence[Result]) -> str:
    findings = [finding for result in results for finding in result.findings]
    codes = catalogue()
    rules = [
        {"id": code, "shortDescription": {"text": codes[code].meaning}, "help": {"text": codes[code].remedy}}
        if code in codes
        else {"id": code}  # a plugin's, which it doesn't explain
        for code in sorted({finding.code for finding in findings})
    ]

    def entry(f: Finding) -> dict[str, object]:
        place = {
            "artifactLocation": {"uri": quote(_relative(f.file), errors="surrogateescape")},
            "region": {"startLine": f.line, "startColumn": f.column},
        }
        # In a SARIF message, [text](target) is a link.
        text = "\n".join(_lines(f)).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
        return {
            "ruleId": f.code,
            "level": f.severity,
            "message": {"text": text},
            "locations": [{"physicalLocation": place}],
        }

    run = {
        "tool": {"driver": {"name": "Deckwright", "version": version("deckwright"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [entry(finding) for finding in findings],
    }
    return json.dumps(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]},
        indent=2,
    )


def junit(results: Sequence[Result], strict: bool) -> str:
    """A suite for each game and a case for each finding. A warning fails only with `strict`."""
    root = ElementTree.Element("testsuites", name="deckwright")
    for result in results:
        game = printable(result.path.as_posix())
        suite = ElementTree.SubElement(root, "testsuite", name=game)
        for f in result.findings:
            place = {"file": printable(f.file), "line": str(f.line)}
            case = ElementTree.SubElement(
                suite, "testcase", place, classname=game, name=printable(f"{f.code} at {f.at}")
            )
            if strict or f.severity == "error":
                detail = ElementTree.SubElement(case, "failure", type=f.code, message=printable(f.message))
            else:
                detail = ElementTree.SubElement(case, "system-out")
            detail.text = "\n".join(_lines(f))
        if not result.findings:
            ElementTree.SubElement(suite, "testcase", classname=game, name="no findings")
    for node in (root, *root):
        node.attrib |= {
            "tests": str(len(node.findall(".//testcase"))),
            "failures": str(len(node.findall(".//failure"))),
            "errors": "0",
        }
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode").encode("ascii", "xmlcharrefreplace").decode()
