"""Findings in the formats that CI systems read."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from deckwright.analysis import Result
from deckwright.core.findings import Finding
from deckwright.core.wording import printable
from deckwright.project.discovery import repository_top
from deckwright.project.findings import Code, catalogue


def _relative(file: str) -> str:
    """From the top of the repository, which is where annotations are looked up."""
    path = Path(file).absolute()
    top = repository_top(Path())
    path = path.parent.resolve() / path.name
    return path.relative_to(top).as_posix() if path.is_relative_to(top) else file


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
    findings, met = [finding for result in results for finding in result.findings], Counter[tuple[str, str]]()

    def entry(f: Finding) -> dict[str, object]:
        file = _relative(f.file)
        # By what the line says and not by its number, so that an alert outlives edits above it.
        said = printable(f"{f.code} {f.source.strip() or f.message}")
        mark = hashlib.sha256(said.encode()).hexdigest()[:16]
        met[file, mark] += 1
        place = {"artifactLocation": {"uri": quote(file, errors="surrogateescape")}, "region": _region(f)}
        return {
            "ruleId": f.code,
            "level": f.severity,
            "message": _sarif_text("\n".join(_lines(f))),
            "locations": [{"physicalLocation": place}],
            # Under a key of our own: GitHub works out primaryLocationLineHash itself, and warns of any other.
            "partialFingerprints": {"deckwrightLine/v1": f"{mark}:{met[file, mark]}"},
        }

    codes = catalogue()
    rules = [_sarif_rule(code, codes.get(code)) for code in sorted({finding.code for finding in findings})]
    run = {
        "tool": {"driver": {"name": "Deckwright", "version": version("deckwright"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [entry(finding) for finding in findings],
    }
    return json.dumps(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]},
        indent=2,
    )


def _sarif_rule(code: str, known: Code | None) -> dict[str, object]:
    """A plugin needn't explain its own codes."""
    meaning, remedy = (known.meaning, known.remedy) if known else (code, "See the message.")
    texts = {"shortDescription": meaning, "fullDescription": meaning, "help": remedy}
    return {"id": code, **{key: {"text": _without_placeholders(text)} for key, text in texts.items()}}


def _sarif_text(text: str) -> dict[str, str]:
    """In a message, [text](target) is a link."""
    return {"text": _without_placeholders(re.sub(r"[][\\]", r"\\\g<0>", text))}


def _without_placeholders(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _region(f: Finding) -> dict[str, int]:
    """To the end of the line. A cell's column counts cells, so it gets its whole row."""
    start = 1 if f.at.cell else f.column
    end = max(start, len(f.source.rstrip())) + 1
    return {"startLine": f.line, "startColumn": start, "endLine": f.line, "endColumn": end}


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
