# shellcheck shell=bash
# The Debian and Ubuntu packages that formshift needs, for tools/quickstart, tools/test and the
# Dockerfile. In `a|b` either will do: some names differ between releases.

# shellcheck disable=SC2034 # The lists are read by whoever sources this file.
build_packages=(
    gcc libc6-dev make cmake 'pkg-config|pkgconf' libjansson-dev 'libmsgpack-c-dev|libmsgpack-dev'
    libcsv-dev libsqlite3-dev libssl-dev libuv1-dev libxxhash-dev libyaml-dev libzstd-dev
    libhttp-parser-dev libwslay-dev
)
# The page and its predictor. Debian's npm would displace a Node.js that came from elsewhere.
page_packages=(clang lld wasi-libc 'libclang-rt-dev-wasm32|libclang-rt-14-dev-wasm32')
command -v npm >/dev/null || page_packages+=(nodejs npm)
fuzz_packages=(check clang 'libclang-rt-dev|libclang-rt-14-dev' llvm ninja-build)
test_packages=(
    binutils chromium clang-format clang-tidy curl dpkg-dev file fonts-dejavu-core git groff-base
    iproute2 libnginx-mod-stream mono-mcs mono-runtime nginx-light openssl python3-jwt
    python3-msgpack python3-mypy python3-pyflakes shellcheck "${fuzz_packages[@]}"
)
# For tests/machines/run, which builds sim/ for other machines and runs it.
machine_packages=(
    gcc clang lld binutils-s390x-linux-gnu qemu-user
    libc6-dev-{arm64,i386,s390x}-cross libgcc-s1-{arm64,i386,s390x}-cross
    wasi-libc 'libclang-rt-dev-wasm32|libclang-rt-14-dev-wasm32'
)
command -v node >/dev/null || machine_packages+=(nodejs)

is_installed() {
    local name
    for name in ${1//|/ }; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return
    done
    return 1
}

# Prints the first name that apt offers, or else the last.
choose_names() {
    local names name
    for names; do
        for name in ${names//|/ }; do
            [[ $names != *'|'* || $(LC_ALL=C apt-cache policy "$name") == *'Candidate: '[0-9]* ]] &&
                break
        done
        echo "$name"
    done
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" "This failed: $*" >&2
    return 1
}

install_missing() {
    local names missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Going on, in case this system has its own versions of: $*" >&2
        return
    fi
    for names; do
        is_installed "$names" || missing+=("$names")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        as_root=(sudo)
        echo "Some packages are missing, and installing them needs sudo." >&2
        if ! command -v sudo >/dev/null || ! sudo true; then
            echo "Cannot use sudo. Run this as root, then try again:" >&2
            echo "  apt-get update && apt-get install $(choose_names "${missing[@]}" | xargs)" >&2
            return 1
        fi
    fi
    # One unreachable source fails the update, though the others may have all that we need.
    [[ ${apt_is_updated-} ]] || quietly "${as_root[@]}" apt-get update || true
    apt_is_updated=1
    mapfile -t missing < <(choose_names "${missing[@]}")
    echo "Installing: ${missing[*]}" >&2
    # A machine that has just booted often holds the lock for its own upgrades.
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes \
        --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}"
}

# provide_promtool FOLDER: puts it on the PATH, and makes the tests require it. Installing its
# package can start a Prometheus server, so only this program is taken out, into the folder.
provide_promtool() {
    export PATH=$PATH:$1 FORMSHIFT_NEEDS_PROMTOOL=1
    command -v promtool >/dev/null && return
    if ! command -v apt-get >/dev/null; then
        unset FORMSHIFT_NEEDS_PROMTOOL
        return
    fi
    # With lists of its own, it needs no root, and does not depend on when apt was last updated.
    local apt=(-o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/lists")
    mkdir -p "$1/lists/partial"
    quietly apt-get "${apt[@]}" update || true
    (cd "$1/lists" && { apt-get "${apt[@]}" download promtool &>/dev/null ||
        quietly apt-get "${apt[@]}" download prometheus; })
    dpkg-deb --fsys-tarfile "$1"/lists/prom*.deb |
        tar -x -C "$1" --strip-components 3 ./usr/bin/promtool
    rm -r "$1/lists"
}
