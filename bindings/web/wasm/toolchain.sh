# shellcheck shell=bash disable=SC2154
# The compiler and the libraries for WebAssembly. scripts/web sources this, after setting `out`.

# With MEMORY64=2, `long` has 64 bits as GMP's callers expect, yet the output is wasm32, which every browser runs.
wasm_flags=(-sMEMORY64=2 -fwasm-exceptions -msimd128)
libraries=$out/libraries
source_packages=(gmp clp coinutils utf8proc libzip zlib pugixml libzstd)

# from_conda FOLDER PACKAGE WHAT_ELSE_WOULD_DO
from_conda() {
    [[ ! -d $1/conda-meta ]] || return 0
    if ! has micromamba; then
        echo "The page needs $3, or else micromamba to fetch it. docs/page.md says more." >&2
        return 1
    fi
    echo "Fetching $2 from conda-forge" >&2
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "$2" ||
        { rm -rf "$1" && return 1; }
}

find_emscripten() {
    has emcc && return 0
    from_conda "$out/emscripten" emscripten=4.0.9 "Emscripten 4 on the PATH"
    # The Binaryen that comes with it cannot lower 64-bit memory in code that has exceptions; npm's can.
    local binaryen=$out/binaryen
    [[ -d $binaryen/node_modules ]] || quietly npm install --prefix "$binaryen" --no-save binaryen@132
    mkdir -p "$binaryen/bin"
    ln -sf "$binaryen/node_modules/binaryen/bin/wasm-opt" "$out/emscripten/bin/wasm-emscripten-finalize" \
        "$binaryen/bin/"
    export EM_BINARYEN_ROOT=$binaryen PATH=$PATH:$out/emscripten/bin
}

fetch_sources() (
    if ! has apt-get; then
        echo "The page is built on Debian or Ubuntu, whose source packages it uses." >&2
        return 1
    fi
    echo "Fetching the libraries' sources" >&2
    local name release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    for name in "${source_packages[@]}"; do
        rm -rf "${libraries:?}/$name" "$libraries/packages/${name}_"*
        # Some mirrors list the sources of security updates, but do not hold them.
        download_sources "$libraries" "$name" 2>/dev/null || download_sources "$libraries" "$name/$release"
        quietly dpkg-source --no-copy --extract "$libraries/packages/${name}_"*.dsc "$libraries/$name"
    done
)

# Libraries that are all headers. Highway before 1.2 cannot compile our kernels for WebAssembly.
gather_headers() {
    local highway=/usr/include/hwy
    if ! pkg-config --atleast-version=1.2 libhwy; then
        from_conda "$out/highway" libhwy=1.4 "Highway 1.2 or later"
        highway=$out/highway/include/hwy
    fi
    mkdir -p "$libraries/include"
    cp -R /usr/include/{fmt,nlohmann,CLI} "$highway" "$libraries/include/"
}

# GMP and libzip are configured for this machine, whose sizes of types are the same, since that takes seconds
# where asking Emscripten takes minutes.
prepare_libraries() (
    echo "Building GMP" >&2
    quietly cmake -S "$libraries/libzip" -B "$libraries/libzip/configured" -DHAVE_ARC4RANDOM=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,BZIP2,LZMA,ZSTD}=OFF -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
    cd "$libraries/gmp" || return 1
    mkdir -p doc && touch doc/Makefile.in # Debian's source leaves the manual out.
    quietly ./configure --disable-assembly --disable-shared CFLAGS=-O2 M4=m4-not-required \
        ac_cv_func_obstack_vprintf=no
    quietly make -j"$cores" CC="$(em-config LLVM_ROOT)/clang $(emcc "${wasm_flags[@]}" --cflags)" \
        AR=emar RANLIB=emranlib SUBDIRS="mpn mpz mpq mpf printf scanf rand"
)

find_libraries() {
    [[ ! -f $libraries/ready ]] || return 0
    fetch_sources
    gather_headers
    prepare_libraries
    touch "$libraries/ready"
}
