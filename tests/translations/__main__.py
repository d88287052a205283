"""Updates and compiles every catalogue, and lists what still needs a translator."""

import argparse
import sys

from tests.translations.catalogues import TRANSLATED, read, save, untranslated, updated, with_wrong_placeholders
from tests.translations.messages import english_messages


def main():
    argparse.ArgumentParser(prog="tests/run translations", description=__doc__).parse_args()
    english, unfinished = english_messages(), False
    for language in TRANSLATED:
        catalogue = updated(read(language), english)
        save(catalogue)
        missing, wrong = untranslated(catalogue), with_wrong_placeholders(catalogue)
        print(f"{language}: {len(catalogue) - len(missing)} of {len(catalogue)} messages translated")
        for fault, messages in (("untranslated", missing), ("wrong placeholders", wrong)):
            for message in messages:
                print(f"  {fault}: {message!r}")
                unfinished = True
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main())
