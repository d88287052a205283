"""How templates are compiled. docs/performance.md says what each departure from plain Jinja saves."""

import re
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache, lru_cache, partial
from types import CodeType
from typing import Any

import markupsafe
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined, nodes, runtime
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.utils import missing
from markupsafe import Markup

from companion.files import TEMPLATES

# Marks where a page is cut into parts for patches: before each section, form, row and marker. It is never sent.
CUT = "\0"
CUT_BEFORE = re.compile(r"(?=<(?:section|form|main|nav|li\b|g class))")
# In every template these names hold objects and never dictionaries, so Jinja need not try both.
OBJECTS = ("game", "seat", "p", "h", "b", "m", "row", "labels", "loop")

_escape_text = lru_cache(256)(markupsafe.escape)
_as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)


def escape(value: object) -> Markup:
    """As MarkupSafe's own, which copies even what is safe already."""
    if type(value) is Markup:
        return value
    return _escape_text(value) if type(value) is str else markupsafe.escape(value)


class Macro(runtime.Macro):
    def __call__(self, *args: Any, **kwargs: Any) -> str:
        """Most calls give their arguments in order, and need no sorting out."""
        omitted = len(self.arguments) - len(args)
        if kwargs or omitted < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return super().__call__(*args, **kwargs)
        return _as_markup(self._func(*args, *[missing] * omitted))


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Macro, escape")
        self.writeline("from operator import call")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja's own asks every callable what it wants passed. So no global here can use `pass_context`."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if isinstance(node.node, nodes.Name) and node.node.name in OBJECTS:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        """With no `else`, Jinja's own makes a new undefined value each time."""
        node.expr2 = node.expr2 or nodes.Const("", environment=self.environment)
        super().visit_CondExpr(node, frame)


class _Environment(Environment):
    code_generator_class = _Compiler

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Every import and include asks for its template each time that it is drawn.
        self.get_template = cache(self.get_template)  # type: ignore[method-assign]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is walked in Python at every import and include."""
        return {**self.globals, **(d or {})}


class _Unindent(Extension):
    """Templates are laid out for reading. Their indents are dropped, and so is a line break that touches a tag.

    It also puts the cuts in.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                joined = re.sub(r"(?<=>)\n+|\n+(?=<)", "", token.value)
                yield token._replace(value=CUT_BEFORE.sub(CUT, re.sub(r"\n+", " ", joined)))
            else:
                yield token


class _SharedCode(BytecodeCache):
    """Every language's environment runs the same compiled templates."""

    def __init__(self) -> None:
        self._compiled: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._compiled.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.code


_shared_code = _SharedCode()


def new_environment() -> Environment:
    return _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # A plain dictionary, which needs no lock.
        cache_size=-1,
        bytecode_cache=_shared_code,
        extensions=[_Unindent],
    )
