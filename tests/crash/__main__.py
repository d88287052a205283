import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.crash.kills import survive

parser = argparse.ArgumentParser(prog="tests/run crash", description="Kill the server while six clients play.")
parser.add_argument("--kills", type=int, default=20, help="default: %(default)s")
parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
arguments = parser.parse_args()
if arguments.kills < 1:
    parser.error("--kills must be at least 1")


def progress(counts):
    if counts["kills in play"] % 20 == 0:
        print(f"{counts['kills in play']} of {arguments.kills}", file=sys.stderr, flush=True)


with TemporaryDirectory() as folder:
    for what, count in sorted(survive(Path(folder), arguments.kills, arguments.seed, progress).items()):
        print(f"{count:7}  {what}")
print("Nothing was lost, and nothing was saved twice.")
