# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it, which source it. Package names are those of Debian and Ubuntu.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

tool_packages=(g++ cmake ninja-build pkg-config)
library_packages=(libgmp-dev libhwy-dev libtbb-dev libfmt-dev nlohmann-json3-dev libcli11-dev libedit-dev
    coinor-libclp-dev libutf8proc-dev libzip-dev libpugixml-dev libzstd-dev)
build_packages=("${tool_packages[@]}" "${library_packages[@]}")
test_packages=(libgtest-dev libgmock-dev python3)
report_packages=(chromium texlive-latex-base texlive-latex-recommended texlive-pictures poppler-utils)
mpi_packages=(libopenmpi-dev openmpi-bin)
install_packages=(clang git dpkg-dev file groff-base zsh qemu-user)
lint_packages=(clang-format shellcheck flake8 mypy)

has() { command -v "$1" >/dev/null; }

# install_missing PACKAGE...: on Debian, Ubuntu and their kin. Elsewhere it does nothing.
install_missing() {
    has apt-get && has dpkg-query && [[ -f /etc/debian_version ]] || return 0

    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # Standard input may hold a game, and standard output is for the answer. A source that cannot be reached fails
    # the update, but may hold none of these.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        echo "Or take them from conda-forge, as docs/installing.md says." >&2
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

# configure DIRECTORY [CMAKE_OPTION...]: names the tools that are missing, as CMake then names the libraries.
configure() {
    local tools=
    has cmake || tools+=", cmake"
    has ninja || tools+=", ninja"
    has pkg-config || has pkgconf || tools+=", pkg-config"
    [[ -n ${CXX:-} ]] || has c++ || has g++ || has clang++ || tools+=", a C++ compiler"
    if [[ -n $tools ]]; then
        echo "whowins needs these tools:${tools#,}. docs/installing.md says how to get them." >&2
        return 1
    fi
    quietly cmake -S "$root" -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Release "${@:2}"
}

# prepare DIRECTORY [CMAKE_OPTION...]: configures with what is there, and installs packages only if that fails.
prepare() {
    configure "$@" 2>/dev/null && return 0
    install_missing "${build_packages[@]}" || return 1
    [[ $* != *WHOWINS_TESTS=ON* ]] || install_missing "${test_packages[@]}" || return 1
    configure "$@"
}

# build DIRECTORY [TARGET]
build() {
    # Ninja's default of two more jobs than cores can exhaust a small machine's memory.
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${2:-all}"
}

# run_tests DIRECTORY [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "${CTEST_PARALLEL_LEVEL:-$cores}" "${@:2}"
}

# build_and_test DIRECTORY [CMAKE_OPTION...]
build_and_test() {
    prepare "$1" -DWHOWINS_TESTS=ON "${@:2}"
    build "$1"
    run_tests "$1"
}

# tidy OPTION... <<<FILES: runs clang-tidy on each file of a line. Versions before 22 take twice as long, since they
# also check the standard headers. The compile commands are g++'s: clang knows neither all its warning flags nor what
# it leaves unflagged.
tidy() {
    install_missing clang-tidy-22
    xargs -d '\n' -P"$cores" -I{} "${CLANG_TIDY:-clang-tidy-22}" {} --config-file="$root/.clang-tidy" --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-error "$@" 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

# download_sources FOLDER PACKAGE...: puts the system's source packages in FOLDER/packages. It uses lists of its
# own, so that apt's settings stay as they are.
download_sources() (
    local apt=$1/apt
    mkdir -p "$1/packages" "$apt/parts" "$apt/lists/partial"
    cd "$1/packages" || return 1
    [[ -n $(apt-get indextargets) ]] || apt-get update -qq
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
        "Origin: $(dpkg-vendor --query Vendor)" | sort -u >"$apt/sources.list"
    local own=(-o "Dir::Etc::sourcelist=$apt/sources.list" -o "Dir::Etc::sourceparts=$apt/parts"
        -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt")
    quietly apt-get "${own[@]}" update
    quietly apt-get "${own[@]}" source --download-only "${@:2}"
)
