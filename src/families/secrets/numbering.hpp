#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace whowins::secrets {

using Index = std::uint32_t;
constexpr Index none = ~Index{0};

/// Numbers different items in the order in which they first come. An item never moves.
template <class Item>
class Numbering {
public:
    Numbering() = default;
    Numbering(const Numbering&) = delete;
    Numbering& operator=(const Numbering&) = delete;

    Index add(Item item) {
        const auto [known, is_new] = numbers_.try_emplace(std::move(item), size());
        if (is_new) items_.push_back(&known->first);
        return known->second;
    }
    /// `none` for an item that was never added.
    [[nodiscard]] Index find(const Item& item) const {
        const auto known = numbers_.find(item);
        return known == numbers_.end() ? none : known->second;
    }
    [[nodiscard]] const Item& operator[](Index number) const { return *items_[number]; }
    [[nodiscard]] Index size() const { return static_cast<Index>(items_.size()); }

private:
    std::map<Item, Index> numbers_;
    std::vector<const Item*> items_;
};

}  // namespace whowins::secrets
