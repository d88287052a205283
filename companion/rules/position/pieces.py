"""Where the wooden pieces stand, which during a battle is not where the game keeps them."""

from companion.rules.core.state import Force, Game


def standing(game: Game) -> list[tuple[str, Force]]:
    """Every force with its area. An area has two while both sides of a battle are in it, and its holder comes first."""
    found, battle = sorted(game.forces.items()), game.battle
    if not battle or game.quick:
        return found
    holder, other = (battle.victor, battle.loser) if battle.winner else (battle.defender, battle.attacker)
    found += [(battle.victors_area, holder.force), (battle.refuge or battle.area, other.force)]
    found += [(battle.area, Force(game.box.leaders[leader].house, leaders=[leader])) for leader in battle.stranded]
    joined: dict[tuple[str, str], Force] = {}
    for area, force in found:
        joined.setdefault((area, force.house), Force(force.house)).join(force)
    return [(area, force) for (area, _), force in joined.items() if force.size or force.leaders]
