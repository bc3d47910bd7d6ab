// What one body comes to at one position. Outcomes come in the order of the first path of chance that leads
// to each, and equal ones are added up. A fault in the rules is an `Error`.
#pragma once

#include <optional>
#include <vector>

#include "rules/layout.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {

template <class Result>
class OutcomeList;

class BodyRunner {
public:
    /// A body, and who moves after it unless it says otherwise. That of a move has arguments too.
    struct Play {
        const Block& body;
        int next;
        const MoveRule* rule = nullptr;
        const std::vector<Value>* arguments = nullptr;
    };

    BodyRunner(const Program& program, const Layout& layout, Watch& watch, std::vector<std::int64_t> cells,
               int mover)
        : program_(program),
          layout_(layout),
          watch_(watch),
          cells_(std::move(cells)),
          mover_(mover),
          evaluator_(program, watch) {}

    /// `Result` is `Step`, or else `Outcome<Key>`, which does not tell apart what is revealed.
    template <class Result>
    std::vector<Result> outcomes(const Play& play);

    [[nodiscard]] const std::vector<std::int64_t>& cells() const { return cells_; }
    [[nodiscard]] int mover() const { return mover_; }
    /// At the position, with this player as `me`, until the next body is run.
    Evaluator& evaluator_for(int player) {
        evaluator_.cells = cells_;
        evaluator_.me = player;
        return evaluator_;
    }

private:
    void run_path(const Play& play, Chance& chance);
    template <class Result>
    bool add_paths(const Play& play, Chance& chance, std::uint64_t paths, OutcomeList<Result>& list);
    template <class Result>
    std::optional<OutcomeList<Result>> merge_paths(const Play& play, double most_work);
    double estimate_paths(const Play& play);
    void require_few_paths(const Play& play);
    [[nodiscard]] Key next_position() const;

    const Program& program_;
    const Layout& layout_;
    Watch& watch_;
    std::vector<std::int64_t> cells_;
    int mover_;
    Evaluator evaluator_;
};

}  // namespace whowins::rules
