#include "model/written_game.hpp"

#include <algorithm>
#include <set>

namespace whowins {

void WrittenGame::give(const Number::Terms& amounts) {
    std::set<std::string> left;
    for (std::size_t at = 0; at < formulas.size(); ++at) {
        Number formula = formulas[at].constant();
        for (const auto& [symbol, coefficient] : formulas[at].terms()) {
            const auto given = std::ranges::find(amounts, symbol, &Number::Terms::value_type::first);
            if (given == amounts.end()) left.insert(symbol);
            formula += coefficient * (given == amounts.end() ? Number::symbol(symbol) : given->second);
        }
        game.payoffs[at] = formula.constant();
        formulas[at] = std::move(formula);
    }
    std::erase_if(symbols, [&](const std::string& symbol) { return !left.contains(symbol); });
}

}  // namespace whowins
