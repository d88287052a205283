"""The calculator page with the Storm of Swords cards, siege engines and forts."""

import pytest

STORM = "storm-cards:yes"
MAEGE_ATTACKS = "attacker:stark defender:lannister attacker.card:maege-mormont-sos"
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
    "Arianne as the attacker": (
        f"attacker:martell defender:stark {STORM} defender.knights:1 attacker.card:arianne-martell-sos",
        ["Stark retreats as well"],
    ),
    "Aeron": (
        f"attacker:greyjoy defender:stark {STORM} attacker.card:balon-greyjoy-sos attacker.replaced:aeron-damphair-sos",
        ["Greyjoy 4", "Aeron Damphair, text −1"],
    ),
}


@pytest.mark.parametrize("name", BATTLES)
def test_it_settles_and_explains(lan, name):
    facts, expected = BATTLES[name]
    text = " ".join(lan.guest().get("/calculator?v=" + "&v=".join(facts.split())).text.split())
    assert [each for each in expected if each not in text] == []


@pytest.mark.parametrize(
    ("facts", "chooses"),
    [
        (MAEGE_ATTACKS, True),
        ("attacker:lannister defender:stark defender.card:maege-mormont-sos", False),
        (f"{MAEGE_ATTACKS} defender.footmen:0 defender.routed:1", False),
    ],
)
def test_maege_chooses_a_retreat_only_as_the_attacker_and_if_anybody_retreats(lan, facts, chooses):
    text = " ".join(lan.guest().get(f"/calculator?v={STORM}&v=" + "&v=".join(facts.split())).text.split())
    assert "Stark wins" in text and "applies the text" not in text and ("Stark chooses the retreat" in text) == chooses


SECOND_EDITION = {
    "a garrison alone": (
        "attacker:lannister defender:stark ground:stronghold attacker.knights:1"
        " defender.footmen:0 defender.garrison:yes",
        ["Lannister 3", "Stark 2", "Stark loses its garrison"],
    ),
    "Stannis": (
        "attacker:baratheon defender:stark attacker.card:stannis-baratheon-2e circumstances.higher-on-throne:stark",
        ["Baratheon 6"],
    ),
    "Davos": (
        "attacker:baratheon defender:stark attacker.card:ser-davos-seaworth-2e attacker.discards:stannis-baratheon-2e",
        ["Baratheon 4", "Stark loses 1 footman to swords."],
    ),
    "Kevan": (
        "attacker:lannister defender:stark attacker.card:ser-kevan-lannister-2e attacker.supports:2"
        " attacker.2.another-house:yes",
        ["Lannister 6"],
    ),
    "skulls": (
        "attacker:lannister defender:stark attacker.knights:1 attacker.tides:tides-skull defender.tides:tides-skull",
        ["Stark loses 1 footman, with the skull counted.", "Lannister loses 1 unit of its choice to a skull."],
    ),
}


@pytest.mark.parametrize("name", SECOND_EDITION)
def test_it_settles_the_second_editions_battles_and_shows_nothing_of_the_first(lan, name):
    facts, expected = SECOND_EDITION[name]
    text = " ".join(lan.guest().get("/calculator?edition=2&v=" + "&v=".join(facts.split())).text.split())
    assert [each for each in expected if each not in text] == []
    assert [each for each in ("Rains", "Fort ", "Leaders", "Tactics", "Allies", "Storm") if each in text] == []
