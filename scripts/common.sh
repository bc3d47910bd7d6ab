# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it, which source it. Package names are Debian 12's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build pkg-config libgmp-dev libhwy-dev libtbb-dev libfmt-dev
    nlohmann-json3-dev libcli11-dev libedit-dev coinor-libclp-dev libutf8proc-dev libzip-dev
    libpugixml-dev)
test_packages=(libgtest-dev libgmock-dev python3)
report_packages=(chromium texlive-latex-base texlive-latex-recommended texlive-pictures poppler-utils)
install_packages=(clang git dpkg-dev file groff-base zsh qemu-user)
lint_packages=(clang-format clang-tidy shellcheck flake8 mypy)

# install_missing PACKAGE...
install_missing() {
    # On other systems CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0

    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # Standard input may hold a game, and standard output is for the answer.
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# quietly COMMAND...: shows its output, on standard error, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return 0
    echo "$output" >&2
    return 1
}

# configure DIRECTORY [CMAKE_OPTION...]
configure() {
    quietly cmake -S "$root" -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Release "${@:2}"
}

# build DIRECTORY [TARGET]
build() {
    # Ninja's default of two more jobs than cores can exhaust a small machine's memory.
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${2:-all}"
}

# build_and_test DIRECTORY [CMAKE_OPTION...]
build_and_test() {
    install_missing "${build_packages[@]}" "${test_packages[@]}"
    configure "$1" -DWHOWINS_TESTS=ON "${@:2}"
    build "$1"
    ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)"
}
