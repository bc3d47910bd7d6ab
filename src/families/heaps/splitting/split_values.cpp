// Chooses between single heaps and whole blocks, and when to look for a better colouring or a period.
// Each look reads all values, so the looks are spaced by a fixed share of the heaps so far.
#include "families/heaps/splitting/split_values.hpp"

#include <algorithm>

#include "families/heaps/splitting/block_solver.hpp"
#include "families/heaps/splitting/table.hpp"

namespace whowins::heaps {

class SplitValues::Search {
public:
    Search(splitting::Moves moves, Watch& watch) : table_(std::move(moves), watch), watch_(watch) {}

    void extend(std::uint64_t last, std::uint64_t most_work) {
        constexpr std::uint64_t work_between_reports = 200'000;
        while (!period_ && table_.size() <= last && table_.work() <= most_work) {
            add_heaps(std::min<std::uint64_t>(last - table_.size() + 1, splitting::usable_heaps));
            if (table_.size() >= next_colouring_) {
                table_.recolour();
                next_colouring_ = table_.size() + table_.size() / 2;
            }
            if (table_.size() >= next_proof_) seek_period();
            if (table_.work() >= reported_work_ + work_between_reports) report();
        }
        if (table_.size() != last_proof_) seek_period();
        report();
    }

    [[nodiscard]] const splitting::Table& table() const { return table_; }
    [[nodiscard]] const std::optional<Period>& period() const { return period_; }

private:
    /// Adds at least one heap, and at most `count`.
    void add_heaps(std::size_t count) {
        if (splitting::BlockSolver::suits(table_)) {
            if (!blocks_ || !blocks_->is_current()) blocks_.emplace(table_, watch_);
            if (blocks_->add_block(count) == count) return;
        }
        table_.add_heap();
    }

    void seek_period() {
        // Equal parts are barred at one heap but not a period later, so the theorem fails.
        if (table_.moves().unequal) return;
        const auto [proved, values_wanted] =
            splitting::prove_period(table_.values(), table_.moves().digits.size() - 1);
        period_ = proved;
        table_.count_work(table_.size() / 2);
        last_proof_ = table_.size();
        next_proof_ = last_proof_ + last_proof_ / 4 + 16;
        if (values_wanted)
            next_proof_ = std::clamp(*values_wanted, last_proof_ + last_proof_ / 64, next_proof_);
    }

    void report() {
        const std::uint64_t heaps = table_.size() - reported_heaps_;
        reported_heaps_ = table_.size();
        reported_work_ = table_.work();
        watch_.advance(heaps);
    }

    splitting::Table table_;
    Watch& watch_;
    std::optional<splitting::BlockSolver> blocks_;
    std::optional<Period> period_;
    // These four are sizes of the table.
    std::uint64_t next_colouring_ = 64;
    std::uint64_t next_proof_ = 16;
    std::uint64_t last_proof_ = 0;
    std::uint64_t reported_heaps_ = 1;
    std::uint64_t reported_work_ = 0;
};

SplitValues::SplitValues(std::vector<std::uint8_t> digits, bool unequal, Watch& watch)
    : search_(std::make_unique<Search>(splitting::Moves(std::move(digits), unequal), watch)) {}

SplitValues::~SplitValues() = default;

void SplitValues::extend(std::uint64_t last, std::uint64_t most_work) { search_->extend(last, most_work); }

std::span<const std::uint16_t> SplitValues::values() const { return search_->table().values(); }

const std::optional<Period>& SplitValues::period() const { return search_->period(); }

std::uint64_t SplitValues::work() const { return search_->table().work(); }

}  // namespace whowins::heaps
