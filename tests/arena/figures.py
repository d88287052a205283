"""The arena's figures, each with its 95% confidence interval."""

import math
from statistics import NormalDist, mean, median

Z = NormalDist().inv_cdf(0.975)


def wilson(successes, count):
    share, spread = successes / count, Z * Z / count
    reach = Z * math.sqrt(share * (1 - share) / count + spread / count / 4)
    return [round(max(0, (share + spread / 2 + side * reach) / (1 + spread)), 3) for side in (-1, 1)]


def median_interval(values):
    """Two order statistics, from the binomial distribution. With under six values it is their whole range."""
    ordered, count = sorted(values), len(values)
    below, left_out = 1, 0
    while (below := below + math.comb(count, left_out + 1)) / 2**count <= 0.025:
        left_out += 1
    return [ordered[left_out], ordered[-1 - left_out]]


def _share(key, parts):
    return {key: round(sum(parts) / len(parts), 3), f"{key}_interval": wilson(sum(parts), len(parts))}


def _won(game):
    """A shared victory counts as its share."""
    return (game.strong[0] in game.winners) / len(game.winners)


def figures(alone, together):
    """From the games with one strong house, and those with no other kind."""
    turns = [game.turns for game in together]
    groups, sizes = {}, {}
    for game in together:
        sizes.setdefault(game.houses, []).append(game.turns)
    for game in alone:
        for group in (f"{game.houses} houses", game.strong[0]):
            groups.setdefault(group, []).append(_won(game))
    return {
        **_share("win_rate", [_won(game) for game in alone]),
        "chance": round(sum(1 / game.houses for game in alone) / len(alone), 3),
        "win_rate_by": {group: round(sum(won) / len(won), 3) for group, won in sorted(groups.items())},
        "median_turns": median(turns),
        "median_turns_interval": median_interval(turns),
        **_share("early_ends", [each <= 4 for each in turns]),
        "early_ends_by": {f"{size} houses": round(mean(each <= 4 for each in own), 3) for size, own in sizes.items()},
        "median_turns_by": {f"{size} houses": median(own) for size, own in sizes.items()},
        "slowest_answer_seconds": round(max(game.slowest for game in alone + together), 2),
    }
