#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

namespace whowins {

/// `realloc` that throws when it fails, and asks for huge pages for a large block.
void* grow_block(void* block, std::size_t bytes);
/// `calloc` likewise. Huge pages would waste memory in a block of which only scattered parts are used.
void* zeroed_block(std::size_t bytes, bool is_used_throughout);

/// A vector of plain items for tables that may fill memory. A large one grows by remapping its
/// pages, so the old and the new copy never exist side by side, and spare room stays untouched.
template <class Item>
class BigArray {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    BigArray() = default;
    BigArray(std::size_t size, Item fill) {
        resize_unfilled(size);
        std::fill_n(items_, size, fill);
    }
    /// Pages take no memory until they are written.
    [[nodiscard]] static BigArray zeroed(std::size_t size, bool is_used_throughout = false) {
        BigArray made;
        made.items_ = static_cast<Item*>(zeroed_block(size * sizeof(Item), is_used_throughout));
        made.size_ = made.room_ = size;
        return made;
    }
    BigArray(BigArray&& other) noexcept { *this = std::move(other); }
    BigArray& operator=(BigArray&& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(room_, other.room_);
        return *this;
    }
    ~BigArray() { std::free(items_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    Item* data() { return items_; }
    [[nodiscard]] const Item* data() const { return items_; }
    Item& operator[](std::size_t index) { return items_[index]; }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    Item& back() { return items_[size_ - 1]; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    [[nodiscard]] const Item* begin() const { return items_; }
    [[nodiscard]] const Item* end() const { return items_ + size_; }
    [[nodiscard]] std::span<const Item> slice(std::size_t from, std::size_t to) const {
        return {items_ + from, to - from};
    }

    [[nodiscard]] std::span<const Item> all() const { return slice(0, size_); }

    void push_back(Item item) {
        resize_unfilled(size_ + 1);
        back() = item;
    }
    void pop_back() { --size_; }
    void append(std::span<const Item> items) {
        resize_unfilled(size_ + items.size());
        std::copy(items.begin(), items.end(), end() - items.size());
    }
    void resize_unfilled(std::size_t size) {
        if (size > room_) {
            const std::size_t room = std::max(size, room_ + room_ / 2);
            items_ = static_cast<Item*>(grow_block(items_, room * sizeof(Item)));
            room_ = room;
        }
        size_ = size;
    }

private:
    Item* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t room_ = 0;
};

}  // namespace whowins
