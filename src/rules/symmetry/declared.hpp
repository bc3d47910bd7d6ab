#pragma once

#include <optional>
#include <vector>

#include "rules/batch/recall.hpp"
#include "rules/symmetry/classes.hpp"

namespace whowins::rules {

/// What becomes of the rules' `symmetry` declarations: each is read, and then proved or else tested.
class RulesSymmetries final : public DeclaredSymmetries {
public:
    /// Throws if one is no rearrangement, or fails its test near the start.
    RulesSymmetries(batch::Memory& memory, Symmetry asked, bool is_proved_already,
                    const std::vector<Outcome<Key>>& start);

    /// Null if none is to be used.
    [[nodiscard]] const Classes* in_use() const {
        return is_all_used() ? &*all_ : proved_ ? &*proved_ : nullptr;
    }
    /// Makes each measure the same throughout a class in use.
    void adapt(Measures& measures) const;

    [[nodiscard]] Status status() const override { return status_; }
    [[nodiscard]] const Symmetries* all() const override { return all_ ? &*all_ : nullptr; }
    [[nodiscard]] bool moves_use_chance() const override;
    void test_at(std::span<const std::uint64_t> keys) const override;
    void test_plainly_at(KeyView position) const override;

private:
    [[nodiscard]] bool is_all_used() const { return status_ == Status::proved || status_ == Status::trusted; }
    [[nodiscard]] std::span<const Declared> unproved() const {
        return std::span(declarations_).subspan(proved_count_);
    }

    batch::Memory& memory_;
    Status status_ = Status::off;
    std::vector<Declared> declarations_;  ///< Those that are proved come first.
    std::size_t proved_count_ = 0;
    std::optional<Classes> all_;
    std::optional<Classes> proved_;  ///< Only if that is fewer.
};

}  // namespace whowins::rules
