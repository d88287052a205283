#!/bin/sh
# Installs or updates agot-companion in Termux, adds a home-screen shortcut, and starts it with any flags given.
set -eu

if ! command -v termux-wake-lock >/dev/null || [ -z "${PREFIX:-}" ]; then
    echo "This is for Termux on Android. For other systems, see docs/hosting.md." >&2
    exit 1
fi

project=$(cd "$(dirname "$0")/.." && pwd)
environment="$PREFIX/opt/agot-companion"
shortcut="$HOME/.shortcuts/Westeros"

command -v python >/dev/null || pkg install -y python
# A new version of Termux's Python strands the old environment.
"$environment/bin/python" -m pip --version >/dev/null 2>&1 || python -m venv --clear "$environment"
echo "Installing agot-companion..."
"$environment/bin/python" -m pip install --quiet --disable-pip-version-check "$project"
ln -sf "$environment/bin/agot-companion" "$PREFIX/bin/agot-companion"

mkdir -p "$HOME/.shortcuts"
cat >"$shortcut" <<END
#!$PREFIX/bin/sh
# Ctrl-C is for the server. This script goes on, to let the phone sleep again.
trap : INT
termux-wake-lock
# A second start fails, and must leave the first one awake.
BROWSER=termux-open-url "$PREFIX/bin/agot-companion" "\$@" && termux-wake-unlock
END
# Termux:Widget wants these to be private.
chmod 700 "$HOME/.shortcuts" "$shortcut"

echo "Installed. For a home-screen shortcut, add the Termux:Widget app's widget and tap Westeros."
exec "$shortcut" "$@"
