"""Jinja2 for content that can't be trusted: few constructs, no Python objects, and a bound on all work."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined, UndefinedError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout import filters

_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.CondExpr, nodes.Name),
    *(
        nodes.Const,
        nodes.List,
        nodes.Tuple,
        nodes.Dict,
        nodes.Pair,
        nodes.Keyword,
        nodes.Getattr,
        nodes.Getitem,
    ),
    *(nodes.Slice, nodes.Filter, nodes.Test, nodes.Call, nodes.Compare, nodes.Operand, nodes.Concat),
    *(nodes.BinExpr, nodes.UnaryExpr, nodes.Assign),
)
_JINJA_FILTERS = (
    "abs capitalize d default first float last length count list lower max min "
    "reverse sort string sum title trim "
    "unique upper wordcount"
)
_METHODS = {
    str: {"upper", "lower", "title", "capitalize", "strip", "split", "splitlines", "startswith", "endswith"},
    dict: {"items", "keys", "values", "get"},
}
_LOOP = {"index", "index0", "revindex", "revindex0", "first", "last", "length"}


class Meter:
    """The loop steps that one face has left."""

    def __init__(self) -> None:
        self.left = limits.LOOP_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Mistake("limit", f"loops take over {limits.LOOP_STEPS:,} steps on one face", "Loop less.")


METER: ContextVar[Meter] = ContextVar("meter")


class Absent(StrictUndefined):
    """A field that other cards of the deck have. It may be tested for, but not printed."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


def bounded(value: Any) -> Any:
    """The value, unless it is too large.

    Large values cost loop steps, so that they can't be made endlessly.
    """
    if isinstance(value, Iterator):
        value = list(value)
    size, waiting = 0, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str | range | list | tuple | dict):
            size += len(item)
            waiting += (
                item.values() if isinstance(item, dict) else item if isinstance(item, list | tuple) else ()
            )
        elif isinstance(item, int):
            size += item.bit_length() * limits.TEMPLATE_OUTPUT // 256 if item.bit_length() > 64 else 0
        if size > limits.TEMPLATE_OUTPUT:
            raise filters.too_long()
    METER.get().spend(size // 200)
    return value


def _steps(items: Any, weight: int) -> Any:
    items = items if isinstance(items, range) else list(items)
    METER.get().spend(len(items) * weight)
    return items


def _checked(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if hasattr(function, "jinja_pass_arg"):
            bounded(arguments[1:])
        else:
            bounded(arguments)
        return bounded(function(*arguments, **options))

    return call


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False, finalize=filters.text_of)
        stock = {name: self.filters[name] for name in _JINJA_FILTERS.split()}
        self.filters = {name: _checked(function) for name, function in (stock | filters.OWN).items()}
        self.filters |= {"_steps": _steps, "_bounded": bounded}
        self.globals = {"range": lambda *ends: bounded(range(*ends))}
        self.tests = {
            name: test for name, test in self.tests.items() if name not in ("odd", "even", "divisibleby")
        }
        # The stock ones use %, which formats a string, at any width.
        self.tests |= {
            "odd": lambda n: int(n) % 2 == 1,
            "even": lambda n: int(n) % 2 == 0,
            "divisibleby": lambda n, by: int(n) % by == 0,
        }

    def guard(self, tree: nodes.Template) -> nodes.Template:
        """Refuses what isn't allowed, and puts a meter on each loop and a bound on what grows."""
        for node in list(tree.find_all(nodes.Node)):
            if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False):
                message = f"a layout's template can't use {type(node).__name__.lower()}"
                raise Mistake("template-error", message, "Use expressions, if, for and set.")
            if isinstance(node, nodes.Filter) and node.name not in self.filters:
                remedy = (
                    suggestion(node.name, self.filters) + "The manual's page on layouts lists the filters."
                )
                raise Mistake("template-error", f"there is no filter {quoted(node.name)}", remedy)
            if isinstance(node, nodes.For):
                weight = 1 + sum(1 for _ in node.find_all(nodes.Node)) // 20
                node.iter = nodes.Filter(node.iter, "_steps", [nodes.Const(weight)], [], None, None)
            elif isinstance(node, nodes.Assign):
                node.node = nodes.Filter(node.node, "_bounded", [], [], None, None)
            elif isinstance(node, nodes.Concat):
                node.nodes = [nodes.Filter(part, "text", [], [], None, None) for part in node.nodes]
        tree.set_lineno(1)
        tree.set_environment(self)
        return tree

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        methods = next((names for kind, names in _METHODS.items() if isinstance(obj, kind)), set())
        if attribute in (_LOOP if type(obj).__name__ == "LoopContext" else methods):
            return getattr(obj, attribute)
        return self._missing(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        try:
            return obj[argument]
        except (TypeError, LookupError):
            return self._missing(obj, argument)

    def _missing(self, obj: Any, name: Any) -> Undefined:
        if isinstance(obj, Undefined):
            obj._fail_with_undefined_error()
        hint = suggestion(str(name), map(str, obj)) if isinstance(obj, dict) else ""
        return self.undefined(f"{quoted(name)} is undefined. {hint}".strip(), exc=UndefinedError)

    def call(self, context: Any, function: Any, /, *arguments: Any, **options: Any) -> Any:
        result = super().call(context, function, *arguments, **options)
        return bounded(list(result) if type(result).__name__.startswith("dict_") else result)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        numbers = isinstance(left, int | float) and isinstance(right, int | float)
        if operator == "%" and isinstance(left, str):
            return bounded(filters.formatted(left, *(right if isinstance(right, tuple) else [right])))
        if operator == "**" and numbers and abs(right) > 64:
            raise filters.too_long()
        if operator == "*" and not numbers:
            many, times = (left, right) if isinstance(right, int) else (right, left)
            if isinstance(times, int) and len(many) * times > limits.TEMPLATE_OUTPUT:
                raise filters.too_long()
        return bounded(super().call_binop(context, operator, left, right))
