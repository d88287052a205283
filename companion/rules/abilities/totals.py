"""Text that changes a battle's totals or icons."""

from companion.rules.battle.text import Text
from companion.rules.box.vocabulary import Role
from companion.rules.combat.text import Party, Reads, lends, mired
from companion.rules.combat.values import Fight, Term, opposite
from companion.rules.core.kinds import Count, UnitId


class StrongerAttackers(Text, name="stronger-attackers"):
    wording = "Your attacking {units} count {strength} each."
    unit: UnitId
    strength: Count

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [(role, "units")] if role == "attacker" and fight.holds(self.unit) else []

    def in_totals(self, own: Party, enemy: Party) -> None:
        if own.attacking:
            own.add_term(own.count(self.unit) * (self.strength - own.fight.box.units[self.unit].strength), by=own)


class DoubleDefence(Text, name="double-defence"):
    wording = "Your Defence order counts double."

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [(role, "order")] if role == "defender" else []

    def in_totals(self, own: Party, enemy: Party) -> None:
        if not own.attacking:
            own.add_term(own.side.order, by=own)


class VoidCardStrength(Text, name="void-card-strength"):
    wording = "The opposing card has strength 0."

    def in_totals(self, own: Party, enemy: Party) -> None:
        enemy.add_term(-enemy.card_strength, by=own)


class VoidSupport(Text, name="void-support"):
    wording = "{units} that support your opponent count 0."
    unit: UnitId

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [(opposite(role), "support")] if fight.ground != "sea" or fight.holds(self.unit) else []

    def in_totals(self, own: Party, enemy: Party) -> None:
        box, stuck = own.fight.box, mired(own.fight.rains_of_autumn)
        lost = sum(lends(box, area, stuck) - lends(box, area, [*stuck, self.unit]) for area in enemy.side.support)
        enemy.add_term(-lost, by=own)


class SwordWhenAttacking(Text, name="sword-when-attacking"):
    wording = "When you attack, this card has a sword."

    def in_totals(self, own: Party, enemy: Party) -> None:
        if own.attacking:
            own.total.add_swords(Term("text", 1, own.side.card))
