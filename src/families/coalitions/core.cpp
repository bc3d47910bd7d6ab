// The core: the splits in which every coalition gets at least its worth. The least total that meets all those
// demands is a linear program. If it passes what there is to share, its dual is the proof, as Bondareva and
// Shapley showed. Voters need no program: a core gives all to those with a veto.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "check/coalition_claims.hpp"
#include "check/failure.hpp"
#include "families/coalitions/corners.hpp"
#include "families/coalitions/demands.hpp"
#include "families/coalitions/question.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

constexpr std::size_t most_shown_corners = 30;

struct Range {
    Rational least;
    Rational most;
};

/// One coalition of the proof that a core is empty. There may be too many voters for a `Coalition`.
struct Claimant {
    std::vector<std::uint32_t> members;
    Rational worth;
    Rational weight;
};

class SolvedCore final : public Findings {
public:
    explicit SolvedCore(Question question) : question_(std::move(question)) {
        game().voting ? share_among_vetoes() : solve_programs();
        std::ranges::sort(claimants_, {}, &Claimant::members);
        for (const Claimant& claimant : claimants_) claim_ += claimant.weight * claimant.worth;
        if (players() > most_players_with_corners) return;
        question_.game.list_worths(question_.watch);
        if (!is_empty()) corners_ = core_corners(game(), question_.watch);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = question_.answer("core");
        answer.facts.add("empty", is_empty());
        Facts::List listed;
        if (is_empty()) {
            for (const Claimant& claimant : claimants_) {
                listed.emplace_back()
                    .add("coalition", names_of(claimant))
                    .add("weight", question_.as_asked(claimant.weight));
                question_.watch.advance();
            }
            answer.facts.add("claim", question_.stated(claim_)).add("certificate", std::move(listed));
            return answer;
        }
        for (const Range& range : ranges_) listed.emplace_back(stated(range));
        answer.facts.add("ranges", std::move(listed));
        Facts::List corners;
        for (const Split& corner : corners_) corners.emplace_back(question_.stated(corner));
        if (!corners.empty()) answer.facts.add("corners", std::move(corners));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = question_.opening();
        is_empty() ? describe_proof(document) : describe_splits(document);
        question_.describe_voters(document);
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        if (players() <= most_tabled_players) list_demands(document);
        if (is_empty()) {
            explain_proof(document);
        } else if (game().voting) {
            document.heading("Why only a veto is paid");
            document.say(
                "If a voter has no veto, the others win without them, and so must get all of the 1. Those "
                "with a "
                "veto are in every winning coalition, so however they share it, each such coalition gets 1.");
        } else {
            explain_ranges(document);
        }
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override { return draw_triangle(question_); }

    [[nodiscard]] Verification verify() const override {
        Watch& watch = question_.watch;
        watch.begin("verifying", "coalitions");
        Verification found;
        if (game().voting) {
            check::confirm_veto(*game().voting, question_.has_veto);
            found.confirmed.emplace_back(
                is_empty() ? "Each coalition of the proof reaches the quota."
                           : "Just the voters who can be paid are in every winning coalition.");
        } else if (is_empty()) {
            check::confirm_claim(game(), cheapest_->binding, std::vector<Rational>(players(), 1), claim_);
            check::confirm_unblocked(game(), cheapest_->split, claim_, watch);
            if (claim_ <= game().total()) check::fail("the claim does not pass the total");
            found.confirmed.emplace_back(
                "The weights add to 1 for each player, and their claim is as stated. No weights prove more, "
                "since a "
                "split of that amount satisfies every coalition.");
        } else {
            verify_ranges();
            found.confirmed.emplace_back(
                "Each end of each range is reached by a split that satisfies every coalition, and a weighted "
                "sum of "
                "demands shows that none goes further.");
        }
        if (corners_.empty()) return found;
        for (const Split& corner : corners_) check::confirm_unblocked(game(), corner, game().total(), watch);
        found.confirmed.emplace_back("Every corner satisfies every coalition.");
        if (corners_.size() > 1) found.unconfirmed.emplace_back("That these are all of its corners.");
        return found;
    }

private:
    [[nodiscard]] const CoalitionGame& game() const { return question_.game; }
    [[nodiscard]] std::size_t players() const { return game().players.size(); }
    [[nodiscard]] bool is_empty() const { return ranges_.empty(); }

    void share_among_vetoes() {
        const auto vetoes = std::count(question_.has_veto.begin(), question_.has_veto.end(), true);
        if (vetoes > 0) {
            for (const bool has_veto : question_.has_veto)
                ranges_.push_back({has_veto && vetoes == 1 ? 1 : 0, has_veto ? 1 : 0});
            return;
        }
        question_.watch.expect(std::uint64_t{players()} * players() * sizeof(std::uint32_t));
        for (std::size_t missing = 0; missing < players(); ++missing) {
            Claimant& others = claimants_.emplace_back(Claimant{{}, 1, Rational(1) / (players() - 1)});
            for (std::uint32_t voter = 0; voter < players(); ++voter) {
                if (voter != missing) others.members.push_back(voter);
            }
            question_.watch.advance();
        }
    }

    void solve_programs() {
        question_.prepare_programs("the core");
        Demands demands(game(), proper_coalitions(game()), false, question_.watch);
        if (players() > 1) cheapest_ = demands.minimise(std::vector<Rational>(players(), 1));
        if (cheapest_ && cheapest_->value > game().total()) {
            for (const auto& [coalition, weight] : cheapest_->binding) {
                Claimant& claimant = claimants_.emplace_back(Claimant{{}, game().worths[coalition], weight});
                for (std::uint32_t player = 0; player < players(); ++player) {
                    if (is_member(player, coalition)) claimant.members.push_back(player);
                }
            }
            return;
        }
        demands.require(game().all(), lp::Sense::equal, game().total());
        for (std::size_t player = 0; player < players(); ++player) {
            const auto& ends = ends_.emplace_back(
                std::array{demands.minimise(only(player, 1)), demands.minimise(only(player, -1))});
            ranges_.push_back({ends[0].value, -ends[1].value});
        }
    }

    [[nodiscard]] std::vector<Rational> only(std::size_t player, int sign) const {
        std::vector<Rational> weights(players());
        weights[player] = sign;
        return weights;
    }

    [[nodiscard]] std::vector<Number> stated(const Range& range) const {
        return question_.stated(game().has_costs ? Split{range.most, range.least}
                                                 : Split{range.least, range.most});
    }

    [[nodiscard]] Strings names_of(const Claimant& claimant) const {
        Strings names;
        for (const std::uint32_t member : claimant.members) names.push_back(game().players[member]);
        return names;
    }

    void describe_splits(Document& document) const {
        const bool is_point =
            std::ranges::all_of(ranges_, [](const Range& range) { return range.least == range.most; });
        document.say(
            fmt::format("The core holds the splits in which no coalition {} than it would alone. {}",
                        game().has_costs ? "pays more" : "gets less",
                        is_point ? "There is just one." : "Over all of them, each share has this range."));
        Table table = question_.table_of_players();
        if (is_point) {
            Split point;
            for (const Range& range : ranges_) point.push_back(range.least);
            question_.add_shares(table, point);
            return document.add(std::move(table));
        }
        table.header.insert(table.header.end(), {"least", "most"});
        for (std::size_t player = 0; player < players(); ++player) {
            for (const Number& end : stated(ranges_[player]))
                table.rows[player].emplace_back(show_brief(end), Tone::strong);
        }
        document.add(std::move(table));
        if (corners_.empty()) return;
        document.say(fmt::format("The core is every mix of its {} corners{}:", corners_.size(),
                                 corners_.size() > most_shown_corners
                                     ? fmt::format(", of which these are the first {}", most_shown_corners)
                                     : ""));
        Strings lines;
        for (std::size_t corner = 0; corner < std::min(corners_.size(), most_shown_corners); ++corner)
            lines.push_back(show_brief(question_.stated(corners_[corner])));
        document.show(std::move(lines));
        if (corners_.size() > most_shown_corners) document.advise("--json lists them all.");
    }

    void describe_proof(Document& document) const {
        document.say("The core is empty: whatever the split, some coalition would do better alone.");
        if (game().voting) {
            document.say(
                fmt::format("Nobody has a veto, so each of the {} coalitions that lack one voter wins. With "
                            "a weight of {} on "
                            "each, they claim {}, and there is only 1.",
                            with_commas(players()), show_brief(claimants_[0].weight),
                            show_brief(question_.stated(claim_))));
            return;
        }
        Table table{.header = {"coalition", question_.worth_word(), "weight"}, .alignment = "lr"};
        for (const Claimant& claimant : claimants_) {
            table.rows.push_back({"{" + join(names_of(claimant)) + "}", question_.brief(claimant.worth),
                                  show_brief(claimant.weight)});
        }
        document.add(std::move(table));
        document.say(
            fmt::format("These weights add to 1 for each player. So a split that satisfied these coalitions "
                        "would add to at {} {}, and not to {}.",
                        game().has_costs ? "most" : "least", show_brief(question_.stated(claim_)),
                        question_.brief(game().total())));
    }

    void list_demands(Document& document) const {
        document.heading("The inequalities");
        document.say("With each name standing for that player's share, a split is in the core if:");
        std::vector<Coalition> coalitions = proper_coalitions(game());
        std::ranges::sort(coalitions, comes_before);
        coalitions.push_back(game().all());
        Strings lines;
        for (const Coalition coalition : coalitions) lines.push_back(question_.demand_of(coalition));
        document.show(std::move(lines));
    }

    void explain_proof(Document& document) const {
        document.heading("The proof");
        document.say(
            "Multiply each of these inequalities by its weight, and add them. Each share then counts once.");
        const char* sign = game().has_costs ? "≤" : "≥";
        Table table{.header = {"weight", "shares", "", question_.worth_word(), "product"},
                    .alignment = "rlcr"};
        for (std::size_t at = 0; at < std::min(claimants_.size(), most_shown_corners); ++at) {
            const Claimant& claimant = claimants_[at];
            table.rows.push_back({show_brief(claimant.weight), shorten(join(names_of(claimant), " + "), 100),
                                  sign, question_.brief(claimant.worth),
                                  question_.brief(claimant.weight * claimant.worth)});
        }
        if (claimants_.size() > most_shown_corners)
            table.rows.push_back(
                {"", fmt::format("and {} more", with_commas(claimants_.size() - most_shown_corners))});
        table.rows.push_back(
            {{"sum", Tone::strong}, "all shares", sign, "", {question_.brief(claim_), Tone::strong}});
        document.add(std::move(table));
        document.say(fmt::format("But all the shares must add to {}.", question_.brief(game().total())));
    }

    void explain_ranges(Document& document) const {
        document.heading("Where each range ends");
        document.say(fmt::format(
            "Each end follows from adding the {}s of some coalitions, and taking away that of all.",
            question_.worth_word()));
        Strings lines;
        for (std::size_t player = 0; player < players(); ++player) {
            for (const bool is_least : {!game().has_costs, game().has_costs}) {
                lines.push_back(fmt::format(
                    "{} {} {} = {}", game().players[player], is_least != game().has_costs ? "≥" : "≤",
                    sum_in_words(ends_[player][is_least ? 0 : 1], is_least ? 1 : -1),
                    question_.brief(is_least ? ranges_[player].least : ranges_[player].most)));
            }
        }
        document.show(std::move(lines));
    }

    static std::vector<WeightedCoalition> weights_of(const Demands::Optimum& end) {
        std::vector<WeightedCoalition> weights = end.binding;
        weights.insert(weights.end(), end.terms.begin(), end.terms.end());
        return weights;
    }

    // "v(A, B) + v(A, C) - v(all)".
    [[nodiscard]] std::string sum_in_words(const Demands::Optimum& end, int sign) const {
        std::vector<WeightedCoalition> weights = weights_of(end);
        for (WeightedCoalition& part : weights) part.weight *= sign;
        std::stable_partition(weights.begin(), weights.end(),
                              [](const WeightedCoalition& part) { return part.weight > 0; });
        std::string sum;
        for (const auto& [coalition, weight] : weights) {
            const Rational size = weight * weight.sign();
            sum += fmt::format("{}{}{}({})",
                               weight < 0    ? " - "
                               : sum.empty() ? ""
                                             : " + ",
                               size == 1 ? "" : show_brief(size) + " ", game().has_costs ? "c" : "v",
                               coalition == game().all() ? "all" : join(game().members(coalition)));
        }
        return sum;
    }

    void verify_ranges() const {
        for (std::size_t player = 0; player < players(); ++player) {
            for (const int sign : {1, -1}) {
                const Demands::Optimum& end = ends_[player][sign > 0 ? 0 : 1];
                const Rational& share = sign > 0 ? ranges_[player].least : ranges_[player].most;
                if (end.split[player] != share) check::fail("no split is known to reach the end of a range");
                check::confirm_unblocked(game(), end.split, game().total(), question_.watch);
                check::confirm_claim(game(), weights_of(end), only(player, sign), share * sign);
            }
        }
    }

    Question question_;
    std::vector<Range> ranges_;
    std::vector<Split> corners_;
    std::vector<Claimant> claimants_;
    Rational claim_;
    // The programs behind them, for any players but voters.
    std::optional<Demands::Optimum> cheapest_;
    std::vector<std::array<Demands::Optimum, 2>> ends_;
};

}  // namespace

std::unique_ptr<Findings> solve_core(Question question) {
    return std::make_unique<SolvedCore>(std::move(question));
}

}  // namespace whowins::coalitions
