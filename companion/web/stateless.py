"""Forms with no game behind them. Their whole state is in the address, so it can be bookmarked and shared."""

from contextlib import suppress
from typing import Any

from flask import request

from companion.rules.core.events import Refused
from companion.rules.core.forms import Form
from companion.rules.core.prompts import Answer, Choice


def read_form(form: Form[Any]) -> Answer:
    """The `v` values, each KEY:VALUE, with the button in `tap` applied."""
    pairs = (text.partition(":") for text in request.values.getlist("v"))
    answer = form.tidy(list(dict.fromkeys(Choice(key, to=value) for key, _, value in pairs)))
    key, _, option = request.values.get("tap", "").partition(":")[2].partition(":")
    with suppress(Refused):
        answer = form.tap(answer, key, option)
    return answer
