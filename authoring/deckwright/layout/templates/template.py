"""A layout's values, which may hold Jinja2 expressions."""

import re
import warnings
from collections.abc import Mapping
from contextvars import Context
from functools import cache, lru_cache
from typing import Any

from jinja2 import TemplateError, Undefined, UndefinedError, nodes

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout.meter import METER
from deckwright.layout.templates.fields import Absent
from deckwright.layout.templates.filters import text_of, too_long
from deckwright.layout.templates.origins import joined
from deckwright.layout.templates.sandbox import Sandbox, bounded

_FIELD = re.compile(r"\{\{ *([^\W\d]\w*) *\}\}")
_KEYWORDS = {"true", "false", "none", "True", "False", "None"}
_RESULT = "typed_result"


@cache
def _sandbox() -> Sandbox:
    return Sandbox()


def is_template(value: Any) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


class Template:
    """A value that is one `{{ expression }}` keeps its type; any other gives text."""

    def __init__(self, source: str) -> None:
        if len(source) > limits.TEMPLATE_LENGTH:
            raise Mistake(
                "limit", f"this template is over {limits.TEMPLATE_LENGTH:,} characters", "Split it up."
            )
        plain = _FIELD.fullmatch(source)
        self._field = plain[1] if plain and plain[1] not in _KEYWORDS else None
        if self._field:  # by far the commonest case, and no compiler is needed
            self.names = frozenset([self._field])
            return
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # Python's own, about the code that Jinja writes
                # With no face's meter or colours in reach, Jinja can't work out a filter ahead of time.
                Context().run(self._compile, source)
        except (TemplateError, RecursionError, SyntaxError, ValueError, MemoryError) as failure:
            message = f"this template can't be read: {quoted(getattr(failure, 'message', failure), 100)}"
            raise Mistake("template-error", message, "Look at its brackets and quotes.") from None

    def _compile(self, source: str) -> None:
        tree = _sandbox().parse(source)
        output = tree.body[0].nodes if len(tree.body) == 1 and isinstance(tree.body[0], nodes.Output) else []
        self._typed = len(output) == 1
        if self._typed:
            tree = nodes.Template([nodes.Assign(nodes.Name(_RESULT, "store"), output[0])])
        tree = _sandbox().guard(tree)
        self.names = frozenset(name.name for name in tree.find_all(nodes.Name) if name.ctx == "load")
        self._work = 8 + sum(1 for _ in tree.find_all(nodes.Node))
        self._compiled = _sandbox().from_string(tree)

    def __call__(self, scope: Mapping[str, Any]) -> Any:
        if self._field and self._field in scope:
            return scope[self._field]
        if self._field:
            raise undefined(self._field, scope)
        METER.get().work(self._work)
        known = {name: scope[name] for name in self.names if name in scope}
        try:
            if self._typed:
                result = getattr(self._compiled.make_module(known), _RESULT)
                return (
                    result
                    if isinstance(result, Absent) or not isinstance(result, Undefined)
                    else text_of(result)
                )
            parts, size = [], 0
            for part in self._compiled.generate(known):
                parts.append(part)
                if (size := size + len(part)) > limits.TEMPLATE_OUTPUT:
                    raise too_long()
            return bounded(joined(parts))
        except UndefinedError as failure:
            raise explain_undefined(failure, scope) from None
        except (
            TemplateError,
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
            RecursionError,
        ) as failure:
            remedy = (
                "Look at the kinds of value that it mixes: | int makes a number of text, and ~ joins text."
            )
            raise Mistake("template-error", f"this template fails: {quoted(failure, 100)}", remedy) from None


@lru_cache(maxsize=4096)
def template(source: str) -> Template:
    return Template(source)


def undefined(name: str, scope: Mapping[str, Any]) -> Mistake:
    hint = suggestion(name, (known for known in scope if known != name))
    remedy = f'{hint}Give the card that field, or write {{{{ {name} | default("") }}}}.'
    return Mistake("undefined-name", f"{quoted(name)} is undefined", remedy)


def explain_undefined(failure: UndefinedError, scope: Mapping[str, Any]) -> Mistake:
    text = failure.message or ""
    if name := re.fullmatch(r"'(\w*)' is undefined", text):
        return undefined(name[1], scope)
    message, _, hint = text.partition("\n")
    return Mistake("undefined-name", message.rstrip("."), hint or "Check its spelling.")
