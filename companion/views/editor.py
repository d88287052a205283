"""The editor for one subject of corrections."""

from dataclasses import dataclass, field

from companion.rules.control import controller
from companion.rules.dials import dials_for
from companion.rules.forms import Field
from companion.rules.state import Game


@dataclass
class EditorView:
    subject: str
    fields: list[Field]
    controller: str = ""
    # Leaders that stand here or belong here, each with an editor of its own.
    leaders: list[str] = field(default_factory=list)


def editor_view(game: Game, subject: str) -> EditorView:
    view = EditorView(subject, [dial.field for dial in dials_for(game, subject)])
    if subject in game.board and not game.quick:
        view.controller = controller(game, subject)
        view.leaders = list(game.forces[subject].leaders) if subject in game.forces else []
    return view
