#pragma once

#include <map>

#include "commands/commands.hpp"

namespace whowins::web {

/// The files of one request. A page has no disk.
class MemoryFiles final : public Files {
public:
    [[nodiscard]] bool has(const std::string& name) const override { return given.contains(name); }
    std::optional<std::string> read(const std::string& name, std::size_t most_bytes) override;
    std::unique_ptr<Output> create(const std::string& name) override;

    std::map<std::string, std::string> given;
    std::map<std::string, std::string> written;
};

}  // namespace whowins::web
