#pragma once

#include <map>

#include "base/files.hpp"

namespace whowins::testing {

class MemoryFiles final : public Files {
public:
    [[nodiscard]] bool has(const std::string& name) const override { return texts.contains(name); }

    std::optional<std::string> read(const std::string& name, std::size_t /*most_bytes*/) override {
        return has(name) ? std::optional(texts[name]) : std::nullopt;
    }

    std::unique_ptr<Output> create(const std::string& name) override {
        return std::make_unique<Draft>(*this, name);
    }

    std::map<std::string, std::string> texts;

private:
    struct Draft final : Output {
        Draft(MemoryFiles& files, std::string name) : files(files), name(std::move(name)) {}
        void write(std::string_view more) override { text += more; }
        void commit() override { files.texts[name] = text; }

        MemoryFiles& files;
        std::string name;
        std::string text;
    };
};

}  // namespace whowins::testing
