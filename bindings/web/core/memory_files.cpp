#include "memory_files.hpp"

namespace whowins::web {
namespace {

class MemoryOutput final : public Output {
public:
    MemoryOutput(MemoryFiles& files, std::string name) : files_(files), name_(std::move(name)) {}

    void write(std::string_view text) override { draft_ += text; }
    void commit() override { files_.written[name_] = std::move(draft_); }

private:
    MemoryFiles& files_;
    std::string name_;
    std::string draft_;
};

}  // namespace

std::optional<std::string> MemoryFiles::read(const std::string& name, std::size_t most_bytes) {
    const auto found = given.find(name);
    if (found == given.end()) return std::nullopt;
    if (found->second.size() > most_bytes) {
        throw Error(ErrorCode::limit, "'" + name + "' is larger than the limit of " +
                                          std::to_string(most_bytes >> 20) + " MiB");
    }
    return found->second;
}

std::unique_ptr<Output> MemoryFiles::create(const std::string& name) {
    return std::make_unique<MemoryOutput>(*this, name);
}

}  // namespace whowins::web
