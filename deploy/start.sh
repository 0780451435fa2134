#!/usr/bin/env bash
# What the container runs: Wordroom and Caddy, until either stops.
set -euo pipefail
umask 077
: "${WORDROOM_PUBLIC_URL:?must be the address of the server, such as https://words.school.example}"

if [ -z "${WORDROOM_HOST_PASSWORD:-}" ]; then
    kept="$WORDROOM_DATA_DIR/host-password.txt"
    if [ ! -s "$kept" ]; then
        mkdir -p "$WORDROOM_DATA_DIR"
        python -c 'import secrets; print(secrets.token_hex(10))' >"$kept"
        echo "The host password, for teachers only, is $(cat "$kept")"
    fi
    echo "The host password is kept in $kept"
    WORDROOM_HOST_PASSWORD=$(cat "$kept")
    export WORDROOM_HOST_PASSWORD
fi

wordroom &
server=$!
caddy run --adapter caddyfile --config "$(dirname "$0")/Caddyfile" &
proxy=$!
trap 'kill "$server" "$proxy" 2>/dev/null || true; wait' EXIT
trap 'exit 0' INT TERM
wait -n
