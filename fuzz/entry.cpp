#include <cstdint>
#include <cstdlib>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const char* const target = std::getenv("WHOWINS_FUZZ_TARGET");
    whowins::fuzz::feed(target == nullptr ? "rules" : target, {bytes, bytes + size});
    return 0;
}
