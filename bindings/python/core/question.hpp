// A request, its reply, and the steps that ask more of them. Nothing here touches Python.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "commands/commands.hpp"

namespace whowins::python {

/// The disk, behind texts that are held in memory. It keeps what it reads, so that a result that was pickled
/// can be solved again from the same bytes.
class HeldFiles final : public Files {
public:
    [[nodiscard]] bool has(const std::string& name) const override;
    std::optional<std::string> read(const std::string& name, std::size_t most_bytes) override;
    /// A saved solution may be far too large to keep.
    std::shared_ptr<const Input> open(const std::string& name) override { return disk_.open(name); }
    std::unique_ptr<Output> create(const std::string& name) override { return disk_.create(name); }
    [[nodiscard]] bool is_same(const std::string& input, const std::string& output) const override {
        return disk_.is_same(input, output);
    }

    std::map<std::string, std::string> texts;
    bool reads_disk = true;

private:
    Disk disk_;
};

struct Question {
    commands::Request request;
    HeldFiles files;
    Limits limits;
    commands::Reply reply;
    std::optional<Verification> verification;
};

/// Throws an `Error`, or whatever a game or a callback threw.
using Step = Facts (*)(Question& question, const std::string& argument);

/// "run" comes first. Throws an `Error` if there is no such step.
Step find_step(std::string_view name);

}  // namespace whowins::python
