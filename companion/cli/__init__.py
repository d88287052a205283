"""The `agot-companion` command."""

import argparse
import sys
from pathlib import Path

from platformdirs import user_data_path

from companion import __version__
from companion.cli.problems import Problem

DEFAULT_PORT = 8000


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; use a number from 0 to 65535")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="agot-companion",
        description="A table companion for A Game of Thrones: The Board Game, first edition. "
        "With no command, it serves the app to phones on this network.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: all)")
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="0 picks a free one (default: %(default)s)")
    parser.add_argument("--address", default="", help="the address that goes in the QR code (default: found)")
    parser.add_argument("--allow-host", action="append", default=[], metavar="NAME", help="another name to answer to")
    default_folder = user_data_path("agot-companion", appauthor=False)
    parser.add_argument("--data-dir", type=Path, default=default_folder, help="where games are kept (%(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--pace", type=float, default=1, help="scales the automatic player's pauses; 0 is no pause")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    battle = commands.add_parser("battle", help="settle battles given as lines of JSON")
    battle.add_argument("file", nargs="?", help="default: standard input")
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        # Imported late, so that a script settling battles does not wait for Flask to load.
        if arguments.command == "battle":
            from companion.cli import battle

            return battle.run(arguments.file)
        from companion.cli import serve

        return serve.run(arguments)
    except Problem as problem:
        print(f"agot-companion: {problem}", file=sys.stderr)
        return 1
