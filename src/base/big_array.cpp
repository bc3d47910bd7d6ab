#include "base/big_array.hpp"

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstdint>
#include <new>

namespace whowins {

void* grow_block(void* block, std::size_t bytes) {
    auto* grown = static_cast<char*>(std::realloc(block, bytes));
    if (grown == nullptr) throw std::bad_alloc();
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    // Random access to a large table is bound by page-table misses. The advice covers the whole
    // mapping, since advice on a part would split it and stop it from being remapped.
    if (bytes >= huge_page) {
        const std::size_t into_page = reinterpret_cast<std::uintptr_t>(grown) % sysconf(_SC_PAGESIZE);
        madvise(grown - into_page, malloc_usable_size(grown) + into_page, MADV_HUGEPAGE);
    }
#endif
    return grown;
}

}  // namespace whowins
