#include "document/supplement.hpp"

namespace whowins {
namespace {

class Supplemented final : public Findings {
public:
    Supplemented(std::unique_ptr<Findings> findings, std::vector<Supplement> supplements)
        : findings_(std::move(findings)), supplements_(std::move(supplements)) {
        warnings = findings_->warnings;
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = findings_->answer();
        for (const Supplement& supplement : supplements_) {
            for (const auto& [key, facts] : supplement.keys) answer.facts.add(key, facts);
        }
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = findings_->summary();
        for (const Supplement& supplement : supplements_) document.append(supplement.words);
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        for (const Supplement& supplement : supplements_) document.append(supplement.working);
        document.append(findings_->explanation());
        return document;
    }

    [[nodiscard]] Figure figure(bool as_graph) const override {
        for (const Supplement& supplement : supplements_) {
            if (supplement.figure) return supplement.figure();
        }
        return findings_->figure(as_graph);
    }

    [[nodiscard]] bool shows_whole_game() const override { return findings_->shows_whole_game(); }
    [[nodiscard]] std::optional<Diagram> unsolved_tree() const override { return findings_->unsolved_tree(); }
    void list_rows(const std::function<void(const Strings&)>& take_row) const override {
        findings_->list_rows(take_row);
    }

    [[nodiscard]] Verification verify() const override {
        Verification all = findings_->verify();
        for (const Supplement& supplement : supplements_) {
            const Verification more = supplement.verify ? supplement.verify() : Verification();
            all.confirmed.insert(all.confirmed.end(), more.confirmed.begin(), more.confirmed.end());
            all.unconfirmed.insert(all.unconfirmed.end(), more.unconfirmed.begin(), more.unconfirmed.end());
        }
        return all;
    }

private:
    std::unique_ptr<Findings> findings_;
    std::vector<Supplement> supplements_;
};

}  // namespace

std::unique_ptr<Findings> supplemented(std::unique_ptr<Findings> findings,
                                       std::vector<Supplement> supplements) {
    if (supplements.empty()) return findings;
    return std::make_unique<Supplemented>(std::move(findings), std::move(supplements));
}

}  // namespace whowins
