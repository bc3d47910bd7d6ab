// The leader commits, and the follower replies. The mixes to which one reply is best make a polytope, so the
// best commitment for that reply is a linear program, and the best of those is the answer (Conitzer and
// Sandholm).
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "check/commitment.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "lp/equilibria.hpp"
#include "lp/in_turn.hpp"
#include "model/find_player.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

class BestCommitment final : public MatrixFindings {
public:
    BestCommitment(Question question, std::size_t leader, bool is_pure)
        : MatrixFindings(std::move(question)),
          leader_(leader),
          follower_(1 - leader),
          is_pure_(is_pure),
          replies_(static_cast<std::uint32_t>(game_.strategies[follower_].size())),
          strategies_(static_cast<std::uint32_t>(game_.strategies[leader_].size())),
          ceilings_(replies_),
          most_for_follower_(strategies_) {
        for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy) {
            for (std::uint32_t reply = 0; reply < replies_; ++reply) {
                if (strategy == 0 || to_leader(strategy, reply) > ceilings_[reply])
                    ceilings_[reply] = to_leader(strategy, reply);
                if (reply == 0 || to_follower(strategy, reply) > most_for_follower_[strategy])
                    most_for_follower_[strategy] = to_follower(strategy, reply);
            }
        }
        std::vector<std::uint32_t> order(replies_);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, [&](std::uint32_t left, std::uint32_t right) {
            return ceilings_[left] > ceilings_[right];
        });
        std::optional<Commitment> best;
        for (const std::uint32_t reply : order) {
            if (best && ceilings_[reply] < best->to_leader) break;
            std::optional<Commitment> found = commit_for(reply);
            if (found && (!best || found->beats(*best))) best = std::move(found);
        }
        best_ = std::move(best).value();  // Every strategy has some best reply.
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer(value());
        answer.facts.add("leader", game_.players[leader_]).add("strategies", profile_facts(profile()));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        document.say(fmt::format("{} leads, and commits to {}. {} replies with {}. That pays {}.",
                                 game_.players[leader_], in_words(leader_, best_.mix),
                                 game_.players[follower_], game_.name(follower_, best_.reply),
                                 shares_in_words(value())));
        Strings tied;
        for (std::uint32_t reply = 0; reply < replies_; ++reply) {
            if (reply != best_.reply && against(best_.mix, reply).to_follower == best_.to_follower)
                tied.push_back(game_.name(follower_, reply));
        }
        if (!tied.empty()) {
            document.say(fmt::format(
                "{} would do as well with {}, and is taken to break the tie in the leader's favour.",
                game_.players[follower_], whowins::in_words(tied, "or")));
        }
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        constexpr std::size_t most_strategies = 30;
        Document document;
        if (std::max(replies_, strategies_) > most_strategies) {
            document.say(
                fmt::format("The worked solution is shown for up to {} strategies each.", most_strategies));
            return document;
        }
        document.heading("The best commitment for each reply");
        document.say(
            fmt::format("For each reply of {}, take the {} of {} to which it is a best reply, and of those "
                        "the one that pays {} most.",
                        game_.players[follower_], is_pure_ ? "strategies" : "mixes", game_.players[leader_],
                        game_.players[leader_]));
        Table table{{"reply", "commitment", shorten(game_.players[leader_]) + " gets",
                     shorten(game_.players[follower_]) + " gets"},
                    {},
                    "llr"};
        for (std::uint32_t reply = 0; reply < replies_; ++reply) {
            const std::optional<Commitment> found = commit_for(reply);
            const Tone tone = reply == best_.reply ? Tone::green : Tone::plain;
            table.rows.push_back({{game_.name(follower_, reply), tone},
                                  {found ? in_words(leader_, found->mix) : "never a best reply", tone}});
            if (found)
                table.rows.back().insert(table.rows.back().end(), {{show_brief(found->to_leader), tone},
                                                                   {show_brief(found->to_follower), tone}});
        }
        document.add(std::move(table));
        if (!is_pure_ && best_.mix.size() > 1) explain_reply(document);
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        if (strategies_ != 2) refuse_picture("a leader who has exactly two strategies");
        constexpr std::size_t most_drawn = 200;
        constexpr std::size_t most_named = 12;
        constexpr std::array tones{Tone::blue, Tone::red, Tone::yellow, Tone::grey};
        Plot plot{
            fmt::format("probability that {} commits to {}", game_.players[leader_], game_.name(leader_, 0)),
            "payoff to " + game_.players[leader_],
            {}};
        for (std::uint32_t reply = 0; reply < replies_ && plot.series.size() < most_drawn; ++reply) {
            const auto point = [&](const Rational& chance) {
                return Point{chance.to_double(),
                             against({{0, chance}, {1, 1 - chance}}, reply).to_leader.to_double()};
            };
            const Tone tone = tones[reply % tones.size()];
            if (replies_ <= most_named)
                plot.series.push_back(
                    {"reply " + game_.name(follower_, reply), tone, true, {point(0), point(1)}, true});
            if (const auto [low, high] = stretch_of(reply); low <= high)
                plot.series.push_back({"", Tone::strong, true, {point(low), point(high)}});
            watch_.advance();
        }
        plot.labels.push_back(
            {{best_.mix[0].first == 0 ? best_.mix[0].second.to_double() : 0, best_.to_leader.to_double()},
             "best commitment pays " + show_brief(best_.to_leader),
             Tone::green});
        plot.caption =
            fmt::format("What {} gets against each reply. A line is thick where that reply is best for {}.",
                        game_.players[leader_], game_.players[follower_]);
        return plot;
    }

    [[nodiscard]] Verification verify() const override {
        check::confirm_reply(game_, leader_, profile(), value());
        if (is_pure_) check::confirm_best_pure_commitment(game_, leader_, best_.to_leader);
        for (std::uint32_t reply = 0; !is_pure_ && reply < replies_; ++reply)
            check::confirm_best_commitment(game_, leader_, reply, fines_for(reply), best_.to_leader);
        return {
            {"The follower's reply is a best one, and the strategies pay what is stated.",
             is_pure_ ? "No other strategy pays the leader more against a best reply."
                      : "For each reply, a dual proves that no mix which invites it pays the leader more."},
            {"How the leader's ties were broken."}};
    }

private:
    struct Commitment {
        [[nodiscard]] bool beats(const Commitment& other) const {
            return std::tie(to_leader, to_follower, other.reply) >
                   std::tie(other.to_leader, other.to_follower, reply);
        }

        Mix mix;
        std::uint32_t reply = 0;
        Rational to_leader{};
        Rational to_follower{};
    };

    [[nodiscard]] const Rational& paid(std::size_t player, std::size_t strategy, std::size_t reply) const {
        return game_.payoff(strategy * game_.stride(leader_) + reply * game_.stride(follower_), player);
    }
    [[nodiscard]] const Rational& to_leader(std::size_t strategy, std::size_t reply) const {
        return paid(leader_, strategy, reply);
    }
    [[nodiscard]] const Rational& to_follower(std::size_t strategy, std::size_t reply) const {
        return paid(follower_, strategy, reply);
    }
    /// What the follower gains by another reply.
    [[nodiscard]] Rational lure(std::size_t strategy, std::size_t reply, std::size_t other) const {
        return to_follower(strategy, other) - to_follower(strategy, reply);
    }

    [[nodiscard]] Payoffs value() const {
        return leader_ == 0 ? Payoffs{best_.to_leader, best_.to_follower}
                            : Payoffs{best_.to_follower, best_.to_leader};
    }
    [[nodiscard]] Profile profile() const {
        Profile both(2, {{best_.reply, 1}});
        both[leader_] = best_.mix;
        return both;
    }

    [[nodiscard]] Commitment against(Mix mix, std::uint32_t reply) const {
        Commitment commitment{std::move(mix), reply};
        for (const auto& [strategy, chance] : commitment.mix) {
            commitment.to_leader += chance * to_leader(strategy, reply);
            commitment.to_follower += chance * to_follower(strategy, reply);
        }
        return commitment;
    }

    [[nodiscard]] std::optional<Commitment> commit_for(std::uint32_t reply) const {
        if (is_pure_) {
            std::optional<Commitment> best;
            for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy) {
                if (to_follower(strategy, reply) < most_for_follower_[strategy]) continue;
                if (Commitment found = against({{strategy, 1}}, reply); !best || found.beats(*best))
                    best = std::move(found);
            }
            return best;
        }
        lp::Program program;
        SparseRow all;
        std::vector<Rational> second;
        for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy) {
            all.emplace_back(strategy, 1);
            program.objective.push_back(to_leader(strategy, reply));
            second.push_back(to_follower(strategy, reply));
        }
        program.add(std::move(all), lp::Sense::equal, 1);
        for (std::uint32_t other = 0; other < replies_; ++other) {
            SparseRow row;
            for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy)
                row.emplace_back(strategy, lure(strategy, reply, other));
            if (other != reply) program.add(std::move(row), lp::Sense::at_most, 0);
        }
        const lp::Optimum best = lp::optimise_in_turn(std::move(program), {second}, watch_);
        if (best.status != lp::Status::optimal) return std::nullopt;
        return against(lp::mix_of(best.primal), reply);
    }

    // A point of the dual that is no worse than the answer. There is one even if the reply is never best.
    [[nodiscard]] SparseRow fines_for(std::uint32_t reply) const {
        if (ceilings_[reply] <= best_.to_leader) return {};
        lp::Program dual{{}, {}, std::vector<Rational>(replies_, -1)};
        for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy) {
            SparseRow row;
            for (std::uint32_t other = 0; other < replies_; ++other)
                row.emplace_back(other, lure(strategy, reply, other));
            dual.add(std::move(row), lp::Sense::at_least, to_leader(strategy, reply) - best_.to_leader);
        }
        SparseRow fines;
        for (Rational& fine : lp::optimise_scaled(dual, watch_).primal)
            fines.emplace_back(fines.size(), std::move(fine));
        return fines;
    }

    // For a leader with two strategies: the least and the greatest chance of the first at which a reply is
    // best.
    [[nodiscard]] std::pair<Rational, Rational> stretch_of(std::uint32_t reply) const {
        Rational low = 0;
        Rational high = 1;
        for (std::uint32_t other = 0; other < replies_; ++other) {
            const Rational start = lure(1, reply, other);
            const Rational slope = lure(0, reply, other) - start;
            if (slope > 0) high = std::min(high, -start / slope);
            if (slope < 0) low = std::max(low, -start / slope);
            if (slope == 0 && start > 0) return {1, 0};
        }
        return {low, high};
    }

    void explain_reply(Document& document) const {
        document.say(fmt::format(
            "With p1 for the probability of {}, and so on, {} is a best reply while it pays {} the most of "
            "these:",
            game_.name(leader_, 0), game_.name(follower_, best_.reply), game_.players[follower_]));
        Table table{{"reply", "pays", "at the commitment"}, {}, "llr"};
        for (std::uint32_t reply = 0; reply < replies_; ++reply) {
            std::vector<std::pair<Rational, std::string>> terms;
            for (std::uint32_t strategy = 0; strategy < strategies_; ++strategy)
                terms.emplace_back(to_follower(strategy, reply), fmt::format("p{}", strategy + 1));
            table.rows.push_back({game_.name(follower_, reply), sum_in_words(terms),
                                  show_brief(against(best_.mix, reply).to_follower)});
        }
        document.add(std::move(table));
    }

    std::size_t leader_;
    std::size_t follower_;
    bool is_pure_;
    std::uint32_t replies_;
    std::uint32_t strategies_;
    std::vector<Rational> ceilings_;           ///< The most that each reply ever pays the leader.
    std::vector<Rational> most_for_follower_;  ///< Against each strategy.
    Commitment best_;
};

}  // namespace

std::unique_ptr<Findings> find_commitment(Question question) {
    const auto leader = static_cast<std::size_t>(find_player(question.game.players, question.options.player));
    const bool is_pure = question.options.equilibria == Equilibria::pure;
    return std::make_unique<BestCommitment>(std::move(question), leader, is_pure);
}

}  // namespace whowins::matrix
