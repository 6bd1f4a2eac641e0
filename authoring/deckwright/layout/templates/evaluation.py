"""Read a layout's templates, and work them out for a card.

Jinja parses a template, and its tree is walked here. Having Jinja turn it into Python would take far longer
than most templates ever run, and would let it do much that a layout mustn't.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateError, Undefined, UndefinedError, nodes

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import did_you_mean, quoted
from deckwright.layout.budget import FACE_BUDGET
from deckwright.layout.templates import operators, sandbox
from deckwright.layout.templates.fields import USUAL, Absent, to_number
from deckwright.layout.templates.filters import check_number, explain_too_long, text_of
from deckwright.layout.templates.origins import inherit_origins, join_traced
from deckwright.layout.templates.sandbox import MANUAL, check_value

_Names = dict[str, Any]  # those in reach, with their values

_ALLOWED = (
    *(nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem, nodes.Filter, nodes.BinExpr, nodes.UnaryExpr),
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.CondExpr, nodes.Assign),
    *(nodes.List, nodes.Tuple, nodes.Dict, nodes.Pair, nodes.Keyword, nodes.Slice),
    *(nodes.Test, nodes.Call, nodes.Compare, nodes.Operand, nodes.Concat),
)
_FIELD = re.compile(r"\{\{ *([^\W\d]\w*) *\}\}")
_KEYWORDS = {"true", "false", "none", "True", "False", "None"}
_DEEPEST = 200  # parts within parts, which is well short of Python's own limit
_CALL_WORK = 10
# What Python raises when a template is given the wrong kinds of value.
_FAILURES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError)


def is_template(value: Any) -> bool:
    """Return whether a layout's value holds an expression or a statement."""
    return isinstance(value, str) and ("{{" in value or "{%" in value)


class Template:
    """A checked template, to call with a scope. One that is a single `{{ expression }}` keeps its type."""

    def __init__(self, source: str) -> None:
        if len(source) > limits.TEMPLATE_LENGTH:
            message = f"this template is over {limits.TEMPLATE_LENGTH:,} characters"
            raise Mistake("limit", message, "Split it up.")
        plain = _FIELD.fullmatch(source)
        self._field = plain[1] if plain and plain[1] not in _KEYWORDS else None
        if self._field:  # by far the commonest case, and no parser is needed
            self.names = frozenset([self._field])
            return
        names, self._loop_work = set[str](), dict[int, int]()
        try:
            tree = sandbox.JINJA.parse(source)
            self._work = _CALL_WORK + self._check(tree, names, 0)
        except (TemplateError, RecursionError, ValueError, MemoryError) as failure:
            message = f"this template can't be read: {quoted(getattr(failure, 'message', failure), 100)}"
            raise Mistake("template-error", message, "Look at its brackets and quotes.") from None
        self.names, self._body = frozenset(names), tree.body
        output = tree.body[0].nodes if len(tree.body) == 1 and isinstance(tree.body[0], nodes.Output) else []
        self._lone_expression = output[0] if len(output) == 1 else None

    def _check(self, node: nodes.Node, names: set[str], depth: int) -> int:
        """Refuse what isn't allowed, and gather the `names` that are read. Return how many parts it has."""
        if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False):
            message = f"a layout's template can't use {type(node).__name__.lower()}"
            raise Mistake("template-error", message, "Use expressions, if, for and set.")
        if depth > _DEEPEST:
            raise TemplateError("it is nested too deeply")
        parts = list(node.iter_child_nodes())
        match node:
            case nodes.Name(ctx="load"):
                names.add(node.name)
            case nodes.Const(value=int() | float()):
                check_number(node.value)
            # Which of the usual fields a layout prints decides what is left for its labelled values.
            case nodes.Getattr(node=nodes.Name(name=name)) if name == USUAL:
                names.add(f"{USUAL}.{node.attr}")
            case nodes.Filter() | nodes.Test():
                kind = type(node).__name__.lower()
                if node.name not in (known := sandbox.FILTERS if kind == "filter" else sandbox.TESTS):
                    remedy = did_you_mean(node.name, known) + MANUAL
                    raise Mistake("template-error", f"there is no {kind} {quoted(node.name)}", remedy)
            case nodes.Call(node=nodes.Name(name="range"), args=[_, *_]):
                del parts[0]  # it is no name of the card's
            case nodes.Call(node=called) if not isinstance(called, nodes.Getattr):
                raise Mistake("template-error", "a template can call only range(…) and a few methods", MANUAL)
        size = 1
        for part in parts:
            size += self._check(part, names, depth + 1)
        if isinstance(node, nodes.For):
            self._loop_work[id(node)] = size
        return size

    def __call__(self, scope: Mapping[str, Any]) -> Any:
        """Work out the template's value, with these names in reach."""
        if self._field and self._field in scope:
            return scope[self._field]
        if self._field:
            raise _explain_missing_name(self._field, scope)
        FACE_BUDGET.get().work.spend(self._work)
        known = {name: scope[name] for name in self.names if name in scope}
        try:
            if self._lone_expression:
                result = check_value(_evaluate(self._lone_expression, known))
                if isinstance(result, Undefined) and not isinstance(result, Absent):
                    return text_of(result)
                return result
            parts, size = [], 0
            for part in self._run(self._body, known):
                parts.append(part)
                if (size := size + len(part)) > limits.TEMPLATE_OUTPUT:
                    raise explain_too_long()
            return check_value(parts[0] if len(parts) == 1 else join_traced(parts))
        except UndefinedError as failure:
            raise explain_undefined(failure, scope) from None
        except (TemplateError, *_FAILURES) as failure:
            remedy = (
                "Look at the kinds of value that it mixes: | int makes a number of text, and ~ joins text."
            )
            raise Mistake("template-error", f"this template fails: {quoted(failure, 100)}", remedy) from None

    def _run(self, statements: Sequence[nodes.Node], known: _Names) -> Iterator[str]:
        """Yield the texts that statements print."""
        for statement in statements:
            match statement:
                case nodes.Output():
                    for part in statement.nodes:
                        yield text_of(_evaluate(part, known))
                case nodes.If():
                    branches = (each for each in (statement, *statement.elif_) if _evaluate(each.test, known))
                    yield from self._run(next((each.body for each in branches), statement.else_), known)
                case nodes.For():
                    yield from self._run_loop(statement, known)
                case nodes.Assign():
                    known |= _bind(statement.target, check_value(_evaluate(statement.node, known)))

    def _run_loop(self, loop: nodes.For, known: _Names) -> Iterator[str]:
        """Yield what a loop prints. As in Jinja, a name that one turn sets is gone by the next."""
        source, budget = _evaluate(loop.iter, known), FACE_BUDGET.get()
        items = list(source)
        budget.loops.spend(len(items))
        budget.work.spend(len(items) * self._loop_work[id(loop)])
        turns = [known | _bind(loop.target, item) for item in inherit_origins(items, source)]
        turns = [turn for turn in turns if not loop.test or _evaluate(loop.test, turn)]
        for done, turn in enumerate(turns):
            left = len(turns) - done
            turn["loop"] = {
                **{"index": done + 1, "index0": done, "revindex": left, "revindex0": left - 1},
                **{"first": not done, "last": left == 1, "length": len(turns)},
            }
            yield from self._run(loop.body, turn)
        if not turns:
            yield from self._run(loop.else_, dict(known))


parse_template = lru_cache(maxsize=4096)(Template)


def _bind(target: Any, value: Any) -> _Names:
    """Return the names that `for` or `set` gives to a value, or to each of its items."""
    if isinstance(target, nodes.Name):
        return {target.name: value}
    if len(items := list(value)) != len(target.items):
        raise ValueError(f"{len(target.items)} names are given to {len(items)} values")
    return {
        name: each for pair in zip(target.items, items, strict=True) for name, each in _bind(*pair).items()
    }


def _evaluate(node: Any, known: _Names) -> Any:
    """Work out an expression. The commonest kinds come first."""
    match node:
        case nodes.Name():
            return known[node.name] if node.name in known else StrictUndefined(name=node.name)
        case nodes.Const():
            return node.value
        case nodes.Getattr():
            return sandbox.look_up(_evaluate(node.node, known), node.attr)
        case nodes.TemplateData():
            return node.data
        case nodes.Filter():
            return _call(sandbox.FILTERS[node.name], [_evaluate(node.node, known)], node, known)
        case nodes.And():
            return _evaluate(node.left, known) and _evaluate(node.right, known)
        case nodes.Or():
            return _evaluate(node.left, known) or _evaluate(node.right, known)
        case nodes.BinExpr():
            left, right = _evaluate(node.left, known), _evaluate(node.right, known)
            return check_value(operators.calculate(node.operator, left, right))
        case nodes.CondExpr():
            chosen = node.expr1 if _evaluate(node.test, known) else node.expr2
            return _evaluate(chosen, known) if chosen else Undefined('this "if" is false, and has no "else"')
        case nodes.Compare():
            values = [_evaluate(node.expr, known), *(_evaluate(each.expr, known) for each in node.ops)]
            return sandbox.compare_in_turn([each.op for each in node.ops], values)
        case nodes.Not():
            return not _evaluate(node.node, known)
        case nodes.UnaryExpr():
            value = _evaluate(node.node, known)
            return inherit_origins(operators.calculate(node.operator, 0, to_number(value)), value)
        case nodes.Getitem(arg=nodes.Slice()):
            return check_value(_evaluate(node.node, known)[_evaluate(node.arg, known)])
        case nodes.Getitem():
            return sandbox.look_up(_evaluate(node.node, known), _evaluate(node.arg, known))
        case nodes.Slice():
            ends = (end and _evaluate(end, known) for end in (node.start, node.stop, node.step))
            return slice(*(None if end is None else to_number(end, whole=True) for end in ends))
        case nodes.Concat():
            return join_traced([sandbox.FILTERS["text"](_evaluate(part, known)) for part in node.nodes])
        case nodes.Test():
            return _call(sandbox.TESTS[node.name], [_evaluate(node.node, known)], node, known)
        case nodes.Call(node=nodes.Getattr(node=owner, attr=name)):
            return _call(sandbox.call_method, [_evaluate(owner, known), name], node, known)
        case nodes.Call():
            return _call(sandbox.list_range, [], node, known)
        case nodes.Dict():
            return {_evaluate(pair.key, known): _evaluate(pair.value, known) for pair in node.items}
    items = [_evaluate(item, known) for item in node.items]
    return items if isinstance(node, nodes.List) else tuple(items)


def _call(function: sandbox.Function, first: list[Any], node: Any, known: _Names) -> Any:
    """Call a filter, a test or a method, with the `first` arguments and then those in its brackets."""
    arguments = [*first, *(_evaluate(each, known) for each in node.args)]
    options = {each.key: _evaluate(each.value, known) for each in node.kwargs}
    more = _evaluate(node.dyn_args, known) if node.dyn_args else ()
    more_options = _evaluate(node.dyn_kwargs, known) if node.dyn_kwargs else {}
    return function(*arguments, *more, **options, **more_options)


def _explain_missing_name(name: str, scope: Mapping[str, Any]) -> Mistake:
    hint = did_you_mean(name, (known for known in scope if known != name))
    remedy = f'{hint}Give the card that field, or write {{{{ {name} | default("") }}}}.'
    return Mistake("undefined-name", f"{quoted(name)} is undefined", remedy)


def explain_undefined(failure: UndefinedError, scope: Mapping[str, Any]) -> Mistake:
    """Turn Jinja's error for an undefined name or key into a mistake."""
    text = failure.message or ""
    if name := re.fullmatch(r"'(\w*)' is undefined", text):
        return _explain_missing_name(name[1], scope)
    message, _, hint = text.partition("\n")
    return Mistake("undefined-name", message.rstrip("."), hint or "Check its spelling.")
