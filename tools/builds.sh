# shellcheck shell=bash
# The builds that the tests use, by names such as gcc-O3. Source it from the top of the tree.
source tools/packages.sh

jobs=$(nproc)

# Each build has its own folder in build-test/, so build/ stays as its owner left it.
configure() {
    local options=(-DFORMSHIFT_PAGE=OFF -DCMAKE_BUILD_TYPE=Debug)
    # -g1 is enough for the lines in a sanitizer's report, and compiles faster than -g.
    case $1 in
    gcc-O3) options=(-DFORMSHIFT_PAGE=ON) ;; # Otherwise the default, as users build it.
    *-O0) options+=(-DCMAKE_C_FLAGS_DEBUG=-O0) ;;
    gcc-sanitize)
        # Each test is a process, and linked like this it starts and looks for leaks faster.
        options+=('-DCMAKE_C_FLAGS_DEBUG=-O1 -g1' -DFORMSHIFT_SANITIZE=ON
            '-DCMAKE_EXE_LINKER_FLAGS=-no-pie -static-libasan -static-libubsan')
        ;;
    *-thread) options+=('-DCMAKE_C_FLAGS_DEBUG=-g1 -fsanitize=thread') ;;
    *-fuzz) options+=('-DCMAKE_C_FLAGS_DEBUG=-O1 -g1' -DFORMSHIFT_SANITIZE=ON -DFORMSHIFT_FUZZ=ON) ;;
    esac
    CC=${1%-*} quietly cmake -G Ninja -B "build-test/$1" -DFORMSHIFT_WERROR=ON "${options[@]}"
}

# build NAME [TARGET]...: stages that run side by side take turns in a folder.
build() (
    local folder=build-test/$1 targets=("${@:2}")
    mkdir -p "$folder"
    exec 9>"$folder/lock"
    flock 9
    # Ninja notices every other reason to configure again.
    [[ $folder/build.ninja -nt tools/builds.sh ]] || configure "$1" || exit
    quietly cmake --build "$folder" --parallel "$jobs" --target "${targets[@]:-all}"
)
