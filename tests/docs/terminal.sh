# shellcheck shell=bash
# What a page's terminal starts with: its handling of servers, and set-ups for `given:` markers.
set -eo pipefail

# Many pages run at once, and a busy machine must not make a server turn rooms away.
export FORMSHIFT_MAX_LATENESS_MS=1000 FORMSHIFT_THREADS=1
servers=()
other_jobs=()

eventually() {
    until eval "$1" &>/dev/null; do
        sleep 0.05
    done
}

# start COMMAND...: leaves a server running, once it has said where it listens.
start() {
    local log
    log=$(mktemp "$SCRATCH/server.XXXX")
    "$@" &>"$log" &
    servers+=($!)
    eventually "grep -qE 'listening on|bots fight|http://[0-9.:]+/' '$log' || ! kill -0 $!"
    cat "$log"
    kill -0 $!
}

note_job() {
    other_jobs+=($!)
}

# With no arguments, the built-in would hide a job's failure.
wait() {
    local pid pids=("$@")
    if (($# == 0)); then
        pids=("${other_jobs[@]}" "${servers[@]}")
        other_jobs=()
        servers=()
    fi
    for pid in "${pids[@]}"; do
        builtin wait "$pid" || { cat "$SCRATCH"/*.out "$SCRATCH"/server.* && false; }
    done
}

# Lets the other jobs finish, and then stops the servers. All must exit with 0.
ctrl_c() {
    ((${#other_jobs[@]} == 0)) || wait "${other_jobs[@]}"
    other_jobs=()
    ((${#servers[@]} == 0)) || kill -INT "${servers[@]}" || true
    wait
}

# Sets $match_id, which stands in for the id `3f9a...` in a page's commands.
note_match() {
    eventually 'formshift replay list --json | grep id'
    # shellcheck disable=SC2034 # Pages read it.
    match_id=$(formshift replay list --json | sed -nE '1s/.*"id": ?"([^"]+)".*/\1/p')
}

a_stored_match() {
    formshift demo --seconds 1 --port 0 --db formshift.db
    note_match
}

# a_recorded_duel FILE: also sets $checksum.
a_recorded_duel() {
    printf '0 ann spawn x=0 z=0\n0 bob spawn x=0 z=2000\n10 ann attack\n' |
        formshift run - --ticks 60 --record "$1"
    # shellcheck disable=SC2034 # Pages read it.
    checksum=$(formshift replay verify "$1" --json | sed -E 's/.*"checksum": ?"([^"]+)".*/\1/')
}

# a_join [FLAG]...: joins r1 and stays, with a ticket of those flags if there are any. Prints
# `welcome`, or the refusal.
a_join() {
    local link ticket=
    (($# == 0)) || ticket=$(formshift ticket --room r1 "$@")
    exec {link}<>/dev/tcp/127.0.0.1/7777
    /usr/bin/python3 - "$link" "$ticket" <<'END'
import msgpack, socket, sys
link = socket.socket(fileno=int(sys.argv[1]))
join = msgpack.packb({"op": "join", "protocol": 1, "room": "r1", "ticket": sys.argv[2] or None})
link.sendall(len(join).to_bytes(4, "big") + join)
stream = link.makefile("rb")
answer = msgpack.unpackb(stream.read(int.from_bytes(stream.read(4), "big")))
print(answer.get("message", answer["op"]))
END
}

a_pack_with_mistakes() {
    formshift config init "$1"
    sed -i 's/windup_ms: 250/windup_ms: 400/; s/damage: 24/damge: 24/' "$1/pack.yaml"
    sed -i 's/boulder,throw/boulder,thrwo/' "$1/skills.csv"
}

a_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost \
        -keyout "$1.key" -out "$1"
}
