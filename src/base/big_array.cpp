#include "base/big_array.hpp"

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstdint>
#include <new>

namespace whowins {

namespace {

// Random access to a large table is bound by page-table misses. The advice covers the whole mapping, since
// advice on a part would split it and stop it from being remapped.
void* checked_block(void* block, [[maybe_unused]] std::size_t bytes_in_use) {
    if (block == nullptr) throw std::bad_alloc();
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (bytes_in_use >= huge_page) {
        const std::size_t into_page = reinterpret_cast<std::uintptr_t>(block) % sysconf(_SC_PAGESIZE);
        madvise(static_cast<char*>(block) - into_page, malloc_usable_size(block) + into_page, MADV_HUGEPAGE);
    }
#endif
    return block;
}

}  // namespace

void* grow_block(void* block, std::size_t bytes) { return checked_block(std::realloc(block, bytes), bytes); }

void* zeroed_block(std::size_t bytes, bool is_used_throughout) {
    return checked_block(std::calloc(bytes, 1), is_used_throughout ? bytes : 0);
}

}  // namespace whowins
