// The page's side of the solver. The messages and their replies are typed in ../src/core/protocol.ts.
#pragma once

#include <chrono>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "commands/commands.hpp"

namespace whowins::web {

/// Answers messages, and keeps the last solution or game in play, so that later ones can ask about it.
class Desk {
public:
    /// `tell` is given the progress of long work, in JSON.
    explicit Desk(std::function<void(const std::string&)> tell) : tell_(std::move(tell)) {}

    /// A message is JSON, a zero byte, and the bytes of the file that it names. The reply is JSON, with an
    /// `error` if anything was thrown.
    std::string answer(std::string_view message);

private:
    Facts act(const nlohmann::json& message, std::string_view file);
    Facts run(const commands::Request& request);
    Facts turn(const nlohmann::json& message);
    [[nodiscard]] const Solution& solution() const;
    Session& session();
    Limits limits();
    void report(const Progress& progress);

    std::function<void(const std::string&)> tell_;
    std::chrono::steady_clock::time_point last_report_;
    std::optional<Solution> solution_;
    std::optional<Session> session_;
};

}  // namespace whowins::web
