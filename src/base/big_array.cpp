#include "base/big_array.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace whowins {

void* grow_block(void* block, std::size_t bytes) {
    auto* grown = static_cast<char*>(std::realloc(block, bytes));
    if (grown == nullptr) throw std::bad_alloc();
    // Random access to a large table is bound by page-table misses. The advice covers the whole
    // mapping, since advice on a part would split it and stop it from being remapped.
    if (bytes >= std::size_t{2} << 20) {
        const std::size_t into_page = reinterpret_cast<std::uintptr_t>(grown) % sysconf(_SC_PAGESIZE);
        madvise(grown - into_page, malloc_usable_size(grown) + into_page, MADV_HUGEPAGE);
    }
    return grown;
}

}  // namespace whowins
