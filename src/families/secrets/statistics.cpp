#include <fmt/format.h>

#include <algorithm>

#include "check/secret_replies.hpp"
#include "families/secrets/findings.hpp"
#include "families/secrets/words.hpp"

namespace whowins::secrets {
namespace {

/// The checker counts sets by walking through every play.
constexpr double most_plays_recounted = 20e6;

class CountedSets final : public Findings {
public:
    CountedSets(std::unique_ptr<Findings> statistics, const SecretGame& game, Watch& watch)
        : statistics_(std::move(statistics)),
          rules_(game.rules),
          counts_(game.set_counts()),
          plays_(game.graph.size().plays),
          watch_(watch) {}

    [[nodiscard]] Answer answer() const override {
        Answer answer = statistics_->answer();
        if (is_counted()) answer.facts.add("information_sets", counts_);
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Strings parts;
        for (std::size_t player = 0; player < counts_.size(); ++player)
            parts.push_back(with_commas(counts_[player]) + " for " + rules_->players()[player]);
        Document document = statistics_->summary();
        std::get<Table>(document.blocks.back())
            .rows.push_back({"information sets", is_counted() ? in_words(parts) : "more than 9 × 10^18"});
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document = statistics_->explanation();
        document.heading("Information sets");
        document.say(
            "An information set is all that a player has seen when they must choose. Nobody forgets, so one "
            "position "
            "can lie in many sets, and one set can hold many positions.");
        return document;
    }

    [[nodiscard]] Figure figure(bool as_graph) const override { return statistics_->figure(as_graph); }

    [[nodiscard]] Verification verify() const override {
        Verification found = statistics_->verify();
        if (plays_ > most_plays_recounted) {
            found.unconfirmed.emplace_back("There are too many plays to count the information sets again.");
        } else {
            check::confirm_set_counts(*rules_, counts_, watch_);
            found.confirmed.emplace_back("Walking through every play finds as many information sets.");
        }
        return found;
    }

private:
    [[nodiscard]] bool is_counted() const { return std::ranges::max(counts_) < Views::countless; }

    std::unique_ptr<Findings> statistics_;
    std::shared_ptr<const StagedGame> rules_;
    std::vector<std::uint64_t> counts_;
    double plays_;
    Watch& watch_;
};

}  // namespace

std::unique_ptr<Findings> with_set_counts(std::unique_ptr<Findings> statistics,
                                          std::shared_ptr<const StagedGame> rules, Watch& watch) {
    if (statistics->answer().facts["cyclic"].as<bool>()) return statistics;
    const SecretGame game(
        std::move(rules), [](const Size& /*any*/) {}, watch);
    return std::make_unique<CountedSets>(std::move(statistics), game, watch);
}

}  // namespace whowins::secrets
