# The libraries, compiled for WebAssembly from the sources that scripts/web fetched. The targets have the names
# that cmake/whowinsDependencies.cmake gives to the installed ones.
enable_language(C)
set(libraries "${WHOWINS_WEB_LIBRARIES}")

# whowins_library(NAME INCLUDE FOLDER... [SOURCES FILE...] [DEFINE MACRO...] [ALIAS NAME...])
function(whowins_library name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "INCLUDE;SOURCES;DEFINE;ALIAS")
  if(its_SOURCES)
    add_library(${name} STATIC ${its_SOURCES})
    set(scope PUBLIC)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 11)
    target_compile_options(${name} PRIVATE -w -Os)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${its_INCLUDE})
  target_compile_definitions(${name} ${scope} ${its_DEFINE})
  foreach(alias IN LISTS its_ALIAS)
    add_library(${alias} ALIAS ${name})
  endforeach()
endfunction()

# Emscripten's C library has iconv, and a page has one thread and sorts with the standard library.
whowins_library(headers INCLUDE "${libraries}/include" DEFINE FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC
  ALIAS fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11 PkgConfig::WHOWINS_HIGHWAY PkgConfig::WHOWINS_SORTER
  TBB::tbb Iconv::Iconv)

whowins_library(gmp INCLUDE "${libraries}/gmp" ALIAS PkgConfig::WHOWINS_GMP)
target_link_libraries(gmp INTERFACE "${libraries}/gmp/.libs/libgmp.a")

whowins_library(utf8proc INCLUDE "${libraries}/utf8proc" SOURCES "${libraries}/utf8proc/utf8proc.c"
  ALIAS PkgConfig::WHOWINS_UTF8PROC)
whowins_library(pugixml INCLUDE "${libraries}/pugixml/src" SOURCES "${libraries}/pugixml/src/pugixml.cpp"
  ALIAS PkgConfig::WHOWINS_XML)

file(GLOB zstd "${libraries}/libzstd/lib/common/*.c" "${libraries}/libzstd/lib/*compress/*.c")
whowins_library(zstd INCLUDE "${libraries}/libzstd/lib" SOURCES ${zstd} DEFINE ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ALIAS PkgConfig::WHOWINS_ZSTD)

# Workbooks are read from memory, and never decrypted.
file(GLOB zip "${libraries}/libzip/lib/*.c" "${libraries}/libzip/configured/lib/*.c" "${libraries}/zlib/*.c")
list(FILTER zip EXCLUDE REGEX "(win32|uwp|crypto|winzip|bzip2|_xz|zstd|source_file|mkstempm|/gz)[a-z0-9_]*\\.c$")
whowins_library(zip INCLUDE "${libraries}/libzip/lib" "${libraries}/libzip/configured" "${libraries}/zlib"
  SOURCES ${zip} ALIAS PkgConfig::WHOWINS_ZIP)

# Only the files that the simplex method links.
set(clp CholeskyBase CholeskyDense DualRowDantzig DualRowPivot DualRowSteepest DynamicMatrix EventHandler
  Factorization HelperFunctions Interior LinearObjective Lsqr MatrixBase Message Model NetworkBasis NetworkMatrix
  Node NonLinearCost Objective PEDualRowSteepest PEPrimalColumnSteepest PESimplex PackedMatrix Pdco
  PlusMinusOneMatrix PredictorCorrector Presolve PrimalColumnDantzig PrimalColumnPivot PrimalColumnSteepest
  QuadraticObjective Simplex SimplexDual SimplexNonlinear SimplexOther SimplexPrimal Solve)
set(coin Build DenseFactorization DenseVector Error Factorization1 Factorization2 Factorization3 Factorization4
  FileIO Finite IndexedVector LpIO Message MessageHandler Model ModelUseful ModelUseful2 MpsIO OslFactorization
  OslFactorization2 OslFactorization3 PackedMatrix PackedVector PackedVectorBase PostsolveMatrix
  PrePostsolveMatrix PresolveDoubleton PresolveDual PresolveDupcol PresolveEmpty PresolveFixed PresolveForcing
  PresolveHelperFunctions PresolveImpliedFree PresolveMatrix PresolveSingleton PresolveSubst PresolveTighten
  PresolveTripleton PresolveUseless PresolveZeros ShallowPackedVector SimpFactorization StructuredModel
  WarmStartBasis)
set(clp_folder "${libraries}/clp/Clp/src")
set(coin_folder "${libraries}/coinutils/CoinUtils/src")
list(TRANSFORM clp REPLACE ".+" "${clp_folder}/Clp\\0.cpp")
list(TRANSFORM coin REPLACE ".+" "${coin_folder}/Coin\\0.cpp")
whowins_library(clp INCLUDE "${clp_folder}" "${coin_folder}"
  SOURCES ${clp} ${coin} "${clp_folder}/IdiSolve.cpp" "${clp_folder}/Idiot.cpp"
  DEFINE HAVE_CMATH HAVE_CFLOAT COIN_C_FINITE=std::isfinite COIN_C_ISNAN=std::isnan ALIAS whowins::clp)
