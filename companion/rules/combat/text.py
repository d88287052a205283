"""House card text that acts before a battle's result. Each card is one function at a named timing."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.rules.box.components import CARDS, LEADERS
from companion.rules.combat.values import Backing, Side, Term, Total


@dataclass
class Party:
    """One side while its battle is worked out. Text may change `side`, which is a copy."""

    side: Side
    total: Total
    attacking: bool
    rains: bool


Text = Callable[[Party, Party], None]
FIRST: dict[str, Text] = {}
AT_ONCE: dict[str, Text] = {}
IN_TOTALS: dict[str, Text] = {}


def _text(timing: dict[str, Text], card: str) -> Callable[[Text], Text]:
    return lambda text: timing.setdefault(card, text)


def lends(backing: Backing, *, footmen: bool = True, ships: bool = True) -> int:
    units = backing.footmen * footmen + 2 * backing.knights + backing.ships * ships
    return max(0, units + sum(LEADERS[leader].resting for leader in backing.leaders) + backing.order)


def _change(party: Party, by: Party, value: int) -> None:
    if value:
        party.total.terms.append(Term("text", value, by.side.card))


@_text(FIRST, "queen-of-thorns")
def queen_of_thorns(own: Party, enemy: Party) -> None:
    if enemy.side.card and CARDS[enemy.side.card].text:
        enemy.total.suffered.append("cancelled")


@_text(AT_ONCE, "ser-loras-tyrell")
def loras(own: Party, enemy: Party) -> None:
    if enemy.side.footmen:
        enemy.side.footmen -= 1
        enemy.total.suffered.append("slain")


@_text(AT_ONCE, "brienne-of-tarth")
def brienne(own: Party, enemy: Party) -> None:
    if own.attacking and enemy.side.order:
        enemy.side.order = 0
        enemy.total.suffered.append("undefended")


@_text(AT_ONCE, "ellaria-sand")
def ellaria(own: Party, enemy: Party) -> None:
    if not own.attacking and own.side.footmen and own.side.knight_free:
        own.side.footmen -= 1
        own.side.knights += 1
        own.total.suffered.append("knighted")


@_text(IN_TOTALS, "robb-stark")
def robb(own: Party, enemy: Party) -> None:
    _change(own, own, own.side.knights * own.attacking)


@_text(IN_TOTALS, "vargo-hoat")
def vargo(own: Party, enemy: Party) -> None:
    _change(own, own, own.side.footmen * own.attacking)


@_text(IN_TOTALS, "victarion-greyjoy")
def victarion(own: Party, enemy: Party) -> None:
    _change(own, own, own.side.ships * own.attacking)


@_text(IN_TOTALS, "catelyn-stark")
def catelyn(own: Party, enemy: Party) -> None:
    _change(own, own, 0 if own.attacking else own.side.order)


@_text(IN_TOTALS, "balon-greyjoy")
def balon(own: Party, enemy: Party) -> None:
    _change(enemy, own, -CARDS[enemy.side.card].strength if enemy.side.card else 0)


@_text(IN_TOTALS, "salladhor-saan")
def salladhor(own: Party, enemy: Party) -> None:
    dry = not enemy.rains
    lost = sum(lends(area, footmen=dry) - lends(area, footmen=dry, ships=False) for area in enemy.side.support)
    _change(enemy, own, -lost)


@_text(IN_TOTALS, "obara-sand")
def obara(own: Party, enemy: Party) -> None:
    own.total.swords += own.attacking
