"""Text that acts as soon as the cards are shown."""

from companion.rules.battle.text import Text, Use
from companion.rules.box.units import FOOTMAN, KNIGHT
from companion.rules.box.vocabulary import Role
from companion.rules.combat.text import NO_TEXT, Party, Reads
from companion.rules.combat.values import Fight, opposite
from companion.rules.core.kinds import UnitId


class CancelText(Text, name="cancel-text"):
    wording = "The opposing card’s text is cancelled."

    def before_other_text(self, own: Party, enemy: Party) -> bool:
        enemy.total.cancelled, enemy.text = enemy.text is not NO_TEXT, NO_TEXT
        return enemy.total.cancelled

    def carry_out(self, use: Use) -> None:
        use.game.log("text-cancelled", use.enemy.house, what=use.card, items=[use.enemy.card])


class Slay(Text, name="slay"):
    wording = "At once, destroy one enemy {unit} in the battle."
    unit: UnitId

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [(opposite(role), "units")] if fight.holds(self.unit) else []

    def at_once(self, own: Party, enemy: Party) -> bool:
        if present := enemy.count(self.unit) > 0:
            enemy.add_units(self.unit, -1)
        return present

    def wins_outright(self, own: Party, enemy: Party) -> bool:
        return own.total.acted and not enemy.side.standing + enemy.side.routed

    def carry_out(self, use: Use) -> None:
        use.enemy.force.units.remove(self.unit)
        use.game.log("text-destroyed", use.enemy.house, what=use.card, items=[self.unit])


class RemoveDefence(Text, name="remove-defence"):
    wording = "At once, remove the enemy’s Defence order from the battle."

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [("defender", "order")] if role == "attacker" else []

    def at_once(self, own: Party, enemy: Party) -> bool:
        if defended := own.attacking and enemy.side.order != 0:
            enemy.side.order = 0
        return defended

    def carry_out(self, use: Use) -> None:
        use.game.orders.pop(use.game.fighting.area, None)
        use.game.log("text-removed-defence", use.enemy.house, what=use.card)


class KnightWhenDefending(Text, name="knight-when-defending"):
    wording = "When you defend, one defending footman at once becomes a knight."

    def reads(self, fight: Fight, role: Role) -> Reads:
        return [(role, "units")] if role == "defender" and fight.holds(FOOTMAN) else []

    def at_once(self, own: Party, enemy: Party) -> bool:
        if possible := not own.attacking and own.count(FOOTMAN) > 0 and KNIGHT not in own.side.used_up:
            own.add_units(FOOTMAN, -1)
            own.add_units(KNIGHT, 1)
        return possible

    def carry_out(self, use: Use) -> None:
        use.own.force.exchange(FOOTMAN, KNIGHT)
        use.game.log("text-knighted", use.house, what=use.card)
