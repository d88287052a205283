"""Templates, one environment a language and box. They see only what is passed to them: no request and no app."""

import hashlib
import re
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache, lru_cache, partial
from types import CodeType
from typing import Any

from flask import g, request
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context, Macro
from markupsafe import Markup

from companion import __version__
from companion.files import DATA, STATIC, TEMPLATES
from companion.rules.box.components import Box
from companion.rules.box.vocabulary import REGALIA
from companion.store.records import LONGEST_PLAYER
from companion.text import LANGUAGES, passage_of, term_passage, words_in
from companion.views import fields, instructions
from companion.views.boxes import differences
from companion.views.labels import Labels
from companion.views.map import markers

LANGUAGE_COOKIE = "language"
# For each macro. A map has up to 60 markers.
CALLS_REMEMBERED = 100


@cache
def build() -> str:
    """Changes whenever anything that browsers cache does."""
    digest = hashlib.sha256(__version__.encode())
    for path in sorted([*STATIC.rglob("*"), *TEMPLATES.rglob("*.svg"), *DATA.rglob("*")]):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:6]


def asset(name: str) -> str:
    return f"/a/{build()}/{name}"


class _Context(Context):
    def call(__self, __obj: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Jinja's own asks every callable several times what it wants passed. A page makes hundreds of calls."""
        if type(__obj) is Macro:
            args = (__self.eval_ctx, *args)
        elif hasattr(__obj, "jinja_pass_arg"):
            return super().call(__obj, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return __obj(*args, **kwargs)


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is walked in Python at every import and include."""
        return {**self.globals, **(d or {})}


class _Unindent(Extension):
    """Templates are laid out for reading. Their indents are dropped, and so is a line break that touches a tag."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                joined = re.sub(r"(?<=>)\n+|\n+(?=<)", "", token.value)
                yield token._replace(value=re.sub(r"\n+", " ", joined))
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


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """Draws a macro once for each set of arguments. It must read nothing else."""
    return lru_cache(CALLS_REMEMBERED, typed=True)(macro)


def remembered_by_repr(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """The same for mutable arguments, whose repr must show them whole."""
    drawn: dict[str, Markup] = {}

    def draw(*args: Any, **named: Any) -> Markup:
        if (html := drawn.get(key := repr((args, named)))) is None:
            if len(drawn) >= CALLS_REMEMBERED:
                drawn.clear()
            html = drawn[key] = macro(*args, **named)
        return html

    return draw


@lru_cache(maxsize=12)
def environment(language: str, box: Box) -> Environment:
    words = words_in(language, box)
    jinja = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # A plain dictionary, which needs no lock.
        cache_size=-1,
        bytecode_cache=_shared_code,
        extensions=["jinja2.ext.i18n", _Unindent],
    )
    jinja.install_gettext_translations(words.translations, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals |= {
        "language": language,
        "languages": LANGUAGES,
        "asset": asset,
        "sprite": asset("sprite.svg"),
        "name": words.name,
        "say": words.say,
        "term": words.term,
        "listing": words.listing,
        "join": words.join,
        # For text from the data files, which may hold a bare percent sign.
        "translate": words.gettext,
        "passage_of": passage_of,
        "term_passage": term_passage,
        "box": box,
        "card_text": words.card_text,
        "labels": Labels(words),
        "field_groups": partial(fields.field_groups, words),
        "step_taps": fields.step_taps,
        "totals_layout": partial(fields.totals_layout, words),
        "box_differences": partial(differences, words),
        "errands": instructions.errands,
        "instruction_icons": partial(instructions.icons, box),
        "piece_icon": partial(instructions.piece_icon, box),
        "leader_plates": partial(markers.leader_plates, words),
        "marker_in_words": partial(markers.in_words, words),
        "REGALIA": REGALIA,
        "LONGEST_PLAYER": LONGEST_PLAYER,
        "remembered": remembered,
        "remembered_by_repr": remembered_by_repr,
        # As Jinja's own, which takes several times as long.
        "_": remembered(lambda text, **blanks: Markup(words.gettext(text)) % blanks),
    }
    return jinja


def _asked_language() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    wanted = [chosen, *(tag.split("-")[0].lower() for tag, quality in request.accept_languages if quality)]
    return next((each for each in wanted if each in LANGUAGES), "en")


def language() -> str:
    if "language" not in g:
        g.language = _asked_language()
    return str(g.language)


def render(template: str, box: Box, **view: Any) -> Markup:
    return Markup(environment(language(), box).get_template(template).render(view))


def page(template: str, box: Box, **view: Any) -> str:
    """A whole page, or only its changing part when the page's script asks."""
    layout = "part" if "HX-Request" in request.headers else "page"
    return render(template, box, layout=f"layouts/{layout}.html", **view)
