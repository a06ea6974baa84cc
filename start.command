#!/bin/sh
# Double-click on macOS, or run on Linux: gets uv if need be, then Python and the libraries, starts the daemon and
# opens the desk.
set -e
cd "$(dirname "$0")"
PATH="$PATH:$HOME/.local/bin"
command -v uv >/dev/null || curl -LsSf https://astral.sh/uv/install.sh | sh
exec uv run mafia-host run "$@"
