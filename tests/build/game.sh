# shellcheck shell=bash
# For the scripts that build a user's game outside the checkout. Sourcing this, with $root set and
# the build folder as $1, sets $build, and changes to a scratch folder that has the game in game/.

: "${root:?}"
build=$(realpath "$1")
source "$root/tools/packages.sh"
source "$root/tools/serving.sh"
cd "$work" || exit
cp -r "$root/tests/build/game" .
cp "$root"/tools/examples/{client,embed}.c game

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $2 == "$3" ]] && return
    printf '%s\n' "$1 should be:" "$2" "but is:" "$3" >&2
    exit 1
}

# build_with_pkg_config NAME MODULE COMPILER...: makes ./NAME from game/NAME.c.
build_with_pkg_config() {
    local text flags
    text=$(pkg-config --cflags --libs "$2")
    read -ra flags <<<"$text"
    "${@:3}" -Wall -Wextra -Wpedantic -Werror "game/$1.c" "${flags[@]}" -o "$1"
}

# By the rules, a switch takes 30 ticks, and a wolf's bite lands after 6 and takes 22.
check_embedding() {
    local ending
    ending=$(printf '%s\n' '0 ann spawn x=0 z=0 hp=50' '0 bo spawn x=0 z=1000 hp=50' \
        '0 ann switch form=wolf' {60,120,180,240}' ann attack facing=0' |
        "$build/formshift" run - --ticks 300 | tail -n 1)
    expect "What $1 prints" "$(printf '%s\n' 'tick 30: ann is a wolf' \
        'tick '{66,126,186}': bo takes 22' 'tick 186: bo dies' "$ending")" "$("$1")"
}

# It needs a server.
check_client() {
    expect "What $1 sees of a switch" 'windup switching recovery idle' \
        "$(timeout 30 "$1" 127.0.0.1 "$port" | awk '/^tick/ { print $NF }' | xargs)"
}

# check_installed PROGRAM: builds the game in both ways from the formshift that the environment
# leads to, and plays it.
check_installed() {
    quietly cmake -G Ninja -S game -B found
    quietly cmake --build found --target embed client
    build_with_pkg_config embed formshift-sim cc -std=c11
    build_with_pkg_config client formshift-client cc -std=c11
    check_embedding found/embed
    check_embedding ./embed
    start_server "$1"
    check_client found/client
    check_client ./client
    stop_server
}
