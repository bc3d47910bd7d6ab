#include "engine/search/move_order.hpp"

#include <algorithm>

namespace whowins::engine::search {
namespace {

/// Names past this many share rows, and bits past this many are not weighed, so that all stays in the cache.
constexpr std::size_t most_rows = 1024;
constexpr std::size_t most_runs = 8;
constexpr double weight_of_experience = 2000;
/// What suits one part of the tree misleads in the next, so the weights are halved this often.
constexpr std::uint64_t lessons_remembered = 4096;

}  // namespace

MoveOrder::MoveOrder(std::size_t key_bits, const Kernels& kernels, const Experience& experience)
    : kernels_(kernels),
      runs_(std::clamp<std::size_t>((key_bits + weights_in_run - 1) / weights_in_run, 1, most_runs)),
      rows_(move_names),
      first_scores_(most_rows),
      weights_(most_rows * runs_ * weights_in_run) {
    for (const auto& [name, result] : experience) {
        if (names_seen_ < most_rows)
            first_scores_[row_of(name)] = static_cast<std::int32_t>(weight_of_experience * result);
    }
}

std::size_t MoveOrder::add_row(std::uint16_t name) {
    const std::size_t row = names_seen_++ % most_rows;
    rows_[name] = static_cast<std::uint16_t>(row + 1);
    return row;
}

const std::int32_t* MoveOrder::score(const std::uint64_t* key, const std::uint16_t* names,
                                     std::size_t count) {
    if (count > scores_.size()) {
        scores_.resize(count);
        weighed_.resize(count);
    }
    for (std::size_t move = 0; move < count; ++move) weighed_[move] = weights_of(row_of(names[move]));
    kernels_.weigh(key, runs_, weighed_.data(), count, scores_.data());
    for (std::size_t move = 0; move < count; ++move) scores_[move] += first_scores_[row_of(names[move])];
    return scores_.data();
}

void MoveOrder::encourage(const std::uint64_t* key, std::uint16_t name) {
    kernels_.adjust(key, runs_, weights_of(row_of(name)), 1);
    if (++lessons_ < lessons_remembered) return;
    lessons_ = 0;
    const std::size_t used = std::min(names_seen_, most_rows) * runs_ * weights_in_run;
    for (std::size_t at = 0; at < used; ++at) weights_[at] = static_cast<std::int16_t>(weights_[at] / 2);
}

}  // namespace whowins::engine::search
