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

from deckwright.core.findings import Finding
from deckwright.core.wording import printable
from deckwright.project.discovery import find_repository_root
from deckwright.project.findings import CodeDescription, load_catalogue
from deckwright.results import Result

_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def _locate_file(file: str) -> str:
    """Return a file's path from the top of the repository, which is where annotations are looked up."""
    path = Path(file).absolute()
    top = find_repository_root(Path())
    path = path.parent.resolve() / path.name
    return path.relative_to(top).as_posix() if path.is_relative_to(top) else file


def _describe(finding: Finding) -> str:
    return "\n".join(map(printable, (finding.message, *finding.remedy.split("\n"))))


def format_github(results: Sequence[Result]) -> str:
    """Return a GitHub Actions annotation for each finding."""

    def escape(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def annotate(finding: Finding) -> str:
        file = printable(escape(_locate_file(finding.file)).replace(":", "%3A").replace(",", "%2C"))
        place = f"file={file},line={finding.line},col={finding.column}"
        return f"::{finding.severity} {place},title={finding.code}::{escape(_describe(finding))}"

    return "\n".join(annotate(finding) for result in results for finding in result.findings)


def format_sarif(results: Sequence[Result]) -> str:
    """Return the findings as a SARIF 2.1 log, for code scanning."""
    findings = [finding for result in results for finding in result.findings]
    seen = Counter[tuple[str, str]]()

    def to_result(finding: Finding) -> dict[str, object]:
        file = _locate_file(finding.file)
        # By what the line says and not by its number, so that an alert outlives edits above it.
        content = printable(f"{finding.code} {finding.source.strip() or finding.message}")
        digest = hashlib.sha256(content.encode()).hexdigest()[:16]
        seen[file, digest] += 1
        uri = quote(file, errors="surrogateescape")
        place = {"artifactLocation": {"uri": uri}, "region": _find_region(finding)}
        text = re.sub(r"[][\\]", r"\\\g<0>", _describe(finding))  # or [text](target) would be a link
        return {
            "ruleId": finding.code,
            "level": finding.severity,
            "message": {"text": _escape_braces(text)},
            "locations": [{"physicalLocation": place}],
            # Under a key of our own: GitHub works out primaryLocationLineHash itself, and warns of any other.
            "partialFingerprints": {"deckwrightLine/v1": f"{digest}:{seen[file, digest]}"},
        }

    catalogue, codes = load_catalogue(), sorted({finding.code for finding in findings})
    rules = [_make_sarif_rule(code, catalogue.get(code)) for code in codes]
    run = {
        "tool": {"driver": {"name": "Deckwright", "version": version("deckwright"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [to_result(finding) for finding in findings],
    }
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _make_sarif_rule(code: str, known: CodeDescription | None) -> dict[str, object]:
    """Describe a code. It may be unknown, since a plugin needn't explain its own."""
    meaning, remedy = (known.meaning, known.remedy) if known else (code, "See the message.")
    texts = {"shortDescription": meaning, "fullDescription": meaning, "help": remedy}
    return {"id": code, **{key: {"text": _escape_braces(text)} for key, text in texts.items()}}


def _escape_braces(text: str) -> str:
    """Double the braces, which SARIF would take for placeholders."""
    return text.replace("{", "{{").replace("}", "}}")


def _find_region(finding: Finding) -> dict[str, int]:
    """Span from the finding to the end of its line. A cell's column counts cells, so it gets its row."""
    start = 1 if finding.at.cell else finding.column
    end = max(start, len(finding.source.rstrip())) + 1
    return {"startLine": finding.line, "startColumn": start, "endLine": finding.line, "endColumn": end}


def format_junit(results: Sequence[Result], strict: bool) -> str:
    """Return a suite for each game and a case for each finding. A warning fails only with `strict`."""
    root = ElementTree.Element("testsuites", name="deckwright")
    for result in results:
        game = printable(result.path.as_posix())
        suite = ElementTree.SubElement(root, "testsuite", name=game)
        for finding in result.findings:
            place = {"file": printable(finding.file), "line": str(finding.line)}
            name = printable(f"{finding.code} at {finding.at}")
            case = ElementTree.SubElement(suite, "testcase", place, classname=game, name=name)
            if strict or finding.severity == "error":
                message = printable(finding.message)
                detail = ElementTree.SubElement(case, "failure", type=finding.code, message=message)
            else:
                detail = ElementTree.SubElement(case, "system-out")
            detail.text = _describe(finding)
        if not result.findings:
            ElementTree.SubElement(suite, "testcase", classname=game, name="no findings")
    for node in (root, *root):
        tests, failures = (str(len(node.findall(f".//{tag}"))) for tag in ("testcase", "failure"))
        node.attrib |= {"tests": tests, "failures": failures, "errors": "0"}
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode").encode("ascii", "xmlcharrefreplace").decode()
