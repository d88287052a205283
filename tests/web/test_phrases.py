"""The source and data/phrases.toml name the same kinds of event, and every link into the rules leads somewhere."""

import ast
import re
from dataclasses import fields
from functools import cache
from pathlib import Path
from string import Formatter

import companion
from companion.files import TEMPLATES, read_data
from companion.rules.core.events import Event
from companion.text import PHRASES, TERMS
from tests.web.wording import PASSAGES

MAKERS = {"Event", "Refused", "Illegal", "Malformed", "Late", "TooLarge", "Unreadable", "log", "reveal"}
# A card's text asks through these.
ASKERS = {"use.offer", "use.demand"}
# What stands in each kind that the source builds from parts.
BUILT = {
    "pact-": ["refused", "agreed", "ended", "broken"],
    "won-on-": ["land", "supply", "power", "throne"],
    "count-": ["castles", "barrels", "crowns", "land"],
    "resolve-": ["raid", "march", "consolidate"],
}


def _passed(name, module):
    """The literals that the module passes to its functions with a parameter of this name."""
    nodes = list(ast.walk(module))
    takers = {f.name for f in nodes if isinstance(f, ast.FunctionDef) and name in [each.arg for each in f.args.args]}
    calls = [node for node in nodes if isinstance(node, ast.Call) and _called(node) in takers]
    return [argument for call in calls for argument in call.args if isinstance(argument, ast.Constant)]


def _called(call):
    return getattr(call.func, "id", getattr(call.func, "attr", ""))


def _values(node, module):
    """The strings that an expression may come to, following names to their assignments in the module."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.JoinedStr(values=[ast.Constant(value=start), *_]):
            return {start + end for end in BUILT[start]}
        case ast.IfExp(body=one, orelse=other):
            return _values(one, module) | _values(other, module)
        case ast.Dict(values=values) | ast.BoolOp(values=values):
            return {kind for value in values for kind in _values(value, module)}
        case ast.Call(func=ast.Attribute(value=table, attr="get"), args=[_, *default]):
            return {kind for each in (table, *default) for kind in _values(each, module)}
        case ast.Subscript(value=table):
            return _values(table, module)
        case ast.Name(id=name):
            assignments = (each for each in ast.walk(module) if isinstance(each, ast.Assign))
            given = [each.value for each in assignments if getattr(each.targets[0], "id", "") == name]
            return {kind for value in given + _passed(name, module) for kind in _values(value, module)}
    return set()


def _makes_an_event(call):
    if ast.unparse(call.func) == "super().__init__":
        return bool(call.args) and isinstance(call.args[0], ast.Constant)
    return bool(call.args) and (_called(call) in MAKERS or ast.unparse(call.func) in ASKERS)


@cache
def _modules():
    """The command line is left out: it speaks to the host in plain English."""
    paths = [path for path in Path(companion.__file__).parent.rglob("*.py") if path.parent.name != "cli"]
    return [ast.parse(path.read_text(encoding="utf-8")) for path in paths]


@cache
def _made():
    calls = [(node, module) for module in _modules() for node in ast.walk(module) if isinstance(node, ast.Call)]
    return {kind for call, module in calls if _makes_an_event(call) for kind in _values(call.args[0], module)}


def test_every_kind_that_the_source_makes_has_a_phrase():
    assert _made() - set(PHRASES) == set()


def test_every_phrase_is_made_somewhere():
    assert {kind.partition(":")[0] for kind in PHRASES} - _made() == set()


def test_no_kind_is_in_two_sections():
    assert sum(map(len, read_data("phrases").values())) == len(PHRASES)


def test_every_blank_in_a_phrase_is_one_that_an_event_fills():
    blanks = {blank for _, text in PHRASES.values() for _, blank, _, _ in Formatter().parse(text) if blank is not None}
    assert blanks <= {each.name for each in fields(Event)} | {"field", "due_units"}


def test_every_section_of_phrases_and_terms_is_a_passage_of_the_reference():
    assert {passage for passage, _ in [*PHRASES.values(), *TERMS.values()]} - {"app"} <= set(PASSAGES)


def test_every_passage_that_a_template_links_to_exists():
    sources = " ".join(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.html"))
    linked = set(re.findall(r"(?:\?rule=|/rules#)([a-z-]+)", sources))
    assert linked and linked <= set(PASSAGES)


def test_the_rules_page_has_an_anchor_for_every_passage(lan):
    pages = "".join(lan.guest().get(url).html for url in ("/rules", "/rules?edition=2"))
    assert set(PASSAGES) <= set(re.findall(r' id="([\w-]+)"', pages))
