# shellcheck shell=bash
# The builds that the tests use, by names such as gcc-O3. Source it from the top of the tree.
source tools/packages.sh

jobs=$(nproc)

# Each build has its own folder in build-test/, so build/ stays as its owner left it.
configure() {
    local options=(-DFORMSHIFT_PAGE=OFF)
    case $1 in
    gcc-O3) options=(-DFORMSHIFT_PAGE=ON) ;; # Otherwise the default, as users build it.
    *-O0) options+=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0) ;;
    *-sanitize) options+=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 -DFORMSHIFT_SANITIZE=ON) ;;
    *-thread) options+=(-DCMAKE_BUILD_TYPE=Debug '-DCMAKE_C_FLAGS_DEBUG=-g1 -fsanitize=thread') ;;
    *-fuzz)
        options+=(-DCMAKE_BUILD_TYPE=Debug '-DCMAKE_C_FLAGS_DEBUG=-O1 -g1' -DFORMSHIFT_SANITIZE=ON
            -DFORMSHIFT_FUZZ=ON)
        ;;
    esac
    CC=${1%-*} quietly cmake -G Ninja -B "build-test/$1" -DFORMSHIFT_WERROR=ON "${options[@]}"
}

# build NAME [TARGET]
build() {
    configure "$1"
    quietly cmake --build "build-test/$1" --parallel "$jobs" --target "${2:-all}"
}
