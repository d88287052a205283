"""Says how often the rules search has a right rule among its first three answers."""

import argparse

from tests.questions import place, read


def main():
    parser = argparse.ArgumentParser(prog="tests/run questions", description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="ask the half that is never tuned on")
    held_out = parser.parse_args().held_out
    places = {question[:2]: place(question) for question in read("hundred")[held_out::2]}
    for language in ("en", "fr", "ja", ""):
        own = [at for (asked_in, _), at in places.items() if language in ("", asked_in)]
        print(f"{language or 'all':4}{sum(at in (1, 2, 3) for at in own)} of {len(own)}; first: {own.count(1)}")
    # A miss that is read gets tuned on.
    for (_, text), at in places.items() if not held_out else ():
        if at not in (1, 2, 3):
            print(f"missed: {text}")


main()
