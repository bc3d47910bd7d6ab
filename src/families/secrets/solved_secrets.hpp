#pragma once

#include <string>

#include "families/secrets/findings.hpp"
#include "families/secrets/solution.hpp"

namespace whowins::secrets {

class SolvedSecrets final : public Findings {
public:
    SolvedSecrets(std::string title, Facts parameters, const std::shared_ptr<const StagedGame>& rules,
                  const Options& options, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    void list_rows(const std::function<void(const Strings&)>& take_row) const override;

private:
    [[nodiscard]] const Strings& players() const { return game_.rules->players(); }
    [[nodiscard]] std::uint64_t count_sets() const;
    [[nodiscard]] Facts::List strategies(std::uint64_t most) const;
    /// The shallowest sets that play reaches, and if `may_fill`, then others.
    [[nodiscard]] std::vector<InformationSet> first_reached(std::size_t most, bool may_fill) const;
    [[nodiscard]] std::string value_in_words() const;
    [[nodiscard]] std::string method() const;
    [[nodiscard]] bool may_have_others() const {
        return players().size() > 1 && !has_constant_sum(*game_.rules);
    }
    void explain_set(const InformationSet& set, Document& document) const;

    std::string title_;
    Facts parameters_;
    bool lists_all_;
    Watch& watch_;
    SecretSolution solution_;
    const SecretGame& game_ = solution_.game;
};

/// Drawing a tree values all of its nodes exactly, which for iterated strategies takes long fractions.
constexpr double most_nodes_of_an_iterated_picture = 20'000;

/// A tree with iterated strategies, rounded so that they can be read.
Diagram draw_iterated(const Tree& tree, Behaviour behaviour, Watch& watch);

}  // namespace whowins::secrets
