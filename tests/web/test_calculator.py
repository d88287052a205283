"""The calculator page with the Storm of Swords cards, siege engines and forts."""

import pytest

STORM = "storm-cards:yes"
BATTLES = {
    "a fort and engines": (
        "attacker:stark defender:lannister fort:yes attacker.knights:1 attacker.siege-engines:1"
        " defender.siege-engines:1",
        ["Stark wins", "Stark 6", "Lannister 2", "Lannister loses 1 siege engine, which cannot retreat."],
    ),
    "Victarion by the sea": (
        f"attacker:greyjoy defender:stark {STORM} attacker.card:victarion-greyjoy-sos circumstances.coastal:yes",
        ["Greyjoy 3", "Stark 1"],
    ),
    "Stannis against the Throne": (
        f"attacker:baratheon defender:stark {STORM} attacker.card:stannis-baratheon-sos"
        " circumstances.throne-holder:stark",
        ["Baratheon 5", "Stark loses 1 footman to swords."],
    ),
    "Doran against the Blade": (
        f"attacker:greyjoy defender:martell {STORM} attacker.card:theon-greyjoy-sos defender.card:doran-martell-sos"
        " blade-wielder:greyjoy",
        ["Greyjoy 3", "Martell 3", "Martell wins"],
    ),
    "Davos": (
        f"attacker:baratheon defender:stark {STORM} attacker.card:ser-davos-seaworth-sos defender.knights:1",
        ["Baratheon retreats 1 footman, not routed."],
    ),
    "Arianne": (
        f"attacker:stark defender:martell {STORM} attacker.knights:1 defender.card:arianne-martell-sos",
        ["Stark’s units go back where they came from, not routed", "Martell retreats 1 footman"],
    ),
}


@pytest.mark.parametrize("name", BATTLES)
def test_it_settles_and_explains(lan, name):
    facts, expected = BATTLES[name]
    text = " ".join(lan.guest().get("/calculator?v=" + "&v=".join(facts.split())).text.split())
    assert [each for each in expected if each not in text] == []
