"""A battle's arithmetic. Games, the calculator and the command line all settle battles here."""

from copy import copy

from companion.rules.box.components import CARDS, LEADERS
from companion.rules.box.vocabulary import Ground, Role
from companion.rules.combat.text import AT_ONCE, FIRST, IN_TOTALS, Party, Text, lends
from companion.rules.combat.values import DecidedBy, Fight, Outcome, Side, Term, Total


def settle(fight: Fight) -> Outcome:
    if isinstance(fight.defender, int):
        return _against_neutral(fight, fight.defender)
    attacker, defender = _party(fight, fight.attacker, True), _party(fight, fight.defender, False)
    _apply(FIRST, attacker, defender)
    _apply(AT_ONCE, attacker, defender)
    for party in (attacker, defender):
        _count_forces(party, fight.ground)
        _count_card(party)
    _apply(IN_TOTALS, attacker, defender)

    winner, decided_by = _winner(attacker, defender)
    loser = defender if winner is attacker else attacker
    casualties = min(max(0, winner.total.swords - loser.total.fortifications), loser.side.standing)
    return Outcome(
        attacker.total, defender.total, "attacker" if winner.attacking else "defender", casualties, decided_by
    )


def _party(fight: Fight, side: Side, attacking: bool) -> Party:
    return Party(copy(side), Total(side.house, side.card), attacking, fight.rains_of_autumn)


def _apply(timing: dict[str, Text], one: Party, other: Party) -> None:
    for own, enemy in sorted([(one, other), (other, one)], key=lambda pair: pair[0].side.fiefdoms):
        if own.side.card in timing and "cancelled" not in own.total.suffered:
            timing[own.side.card](own, enemy)


def _count_forces(party: Party, ground: Ground) -> None:
    side, terms = party.side, party.total.terms
    for kind, count, each in (("footmen", side.footmen, 1), ("knights", side.knights, 2), ("ships", side.ships, 1)):
        if count:
            terms.append(Term(kind, count * each, count=count))
    if side.routed:
        terms.append(Term("routed", 0, count=side.routed))
    for leader in side.leaders:
        if leader == side.activated:
            terms.append(Term("activated", LEADERS[leader].activated, leader))
            party.total.swords += LEADERS[leader].icon == "sword"
        else:
            terms.append(Term("leader", LEADERS[leader].resting, leader))
    if side.order:
        terms.append(Term("march" if party.attacking else "defence", side.order))
    for backing in side.support:
        terms.append(Term("support-from" if backing.area else "support", lends(backing), backing.area))
    if party.rains and (mired := sum(lends(area) - lends(area, footmen=False) for area in side.support)):
        terms.append(Term("rains", -mired))
    _count_tactics(party, castle=ground in ("city", "stronghold"))


def _count_tactics(party: Party, castle: bool) -> None:
    if party.attacking and castle and "control-westeros" in party.side.tactics:
        party.total.terms.append(Term("tactic", 2, "control-westeros"))
    if not party.attacking and "hold-territory" in party.side.tactics:
        party.total.terms.append(Term("tactic", 2 if castle else 1, "hold-territory"))
        party.total.fortifications += party.side.order > 0


def _count_card(party: Party) -> None:
    """Everything that counts only in a battle between houses."""
    side, total = party.side, party.total
    if side.allies:
        total.terms.append(Term("tactic", side.allies, "support-allies"))
    if side.card:
        card = CARDS[side.card]
        total.terms.append(Term("card", card.strength, side.card))
        total.swords += card.swords
        total.fortifications += card.fortifications
    if side.blade:
        total.terms.append(Term("blade", 1))
    if side.adjustment.strength:
        total.terms.append(Term("adjustment", side.adjustment.strength))
    total.swords = max(0, total.swords + side.adjustment.swords)
    total.fortifications = max(0, total.fortifications + side.adjustment.fortifications)


def _winner(attacker: Party, defender: Party) -> tuple[Party, DecidedBy]:
    for own, enemy in ((attacker, defender), (defender, attacker)):
        if "slain" in enemy.total.suffered and not enemy.side.standing + enemy.side.routed:
            return own, "wiped-out"
    if attacker.total.strength == defender.total.strength:
        return min(attacker, defender, key=lambda party: party.side.fiefdoms), "fiefdoms"
    return max(attacker, defender, key=lambda party: party.total.strength), "strength"


def _against_neutral(fight: Fight, strength: int) -> Outcome:
    attacker = _party(fight, fight.attacker, True)
    attacker.total.card = ""
    _count_forces(attacker, fight.ground)
    side = fight.attacker
    for unusable in (side.card, "the-blade" * side.blade, "support-allies" * bool(side.allies)):
        if unusable:
            attacker.total.terms.append(Term("not-against-neutral", 0, unusable))
    winner: Role = "attacker" if attacker.total.strength >= strength else "defender"
    return Outcome(attacker.total, Total(terms=[Term("neutral", strength)]), winner)
