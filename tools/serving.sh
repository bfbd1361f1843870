# shellcheck shell=bash
# A throwaway server for scripts. Sourcing this makes the folder $work; when the script exits, the
# server stops and the folder goes.

work=$(mktemp -d)
server_pid=
trap 'stop_server || true; rm -rf "$work"' EXIT

# start_server COMMAND...: runs `COMMAND serve` on a free port of loopback, and sets $port.
start_server() {
    : >"$work/server.log"
    "$@" serve --host 127.0.0.1 --port 0 --db "$work/server.db" 2>>"$work/server.log" &
    server_pid=$!
    for _ in {1..1000}; do
        port=$(sed -n 's/.*listening on 127.0.0.1:\([0-9]*\) .*/\1/p' "$work/server.log")
        [[ $port ]] && return
        kill -0 "$server_pid" 2>/dev/null || break
        sleep 0.01
    done
    echo "The server did not start: $(<"$work/server.log")" >&2
    return 1
}

# Returns the server's exit status.
stop_server() {
    local pid=$server_pid
    server_pid=
    [[ $pid ]] || return 0
    kill -INT "$pid" 2>/dev/null || true
    wait "$pid"
}
