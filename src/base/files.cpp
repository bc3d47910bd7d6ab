#include "base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <utility>

#include "base/errors.hpp"
#include "base/source.hpp"
#include "base/system.hpp"
#include "base/tape.hpp"

namespace whowins {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> latest_draft = nullptr;

/// Where a chain of links ends, even if no file is there yet.
fs::path follow_links(fs::path path) {
    std::error_code unknown;
    while (fs::is_symlink(path, unknown)) path = path.parent_path() / fs::read_symlink(path, unknown);
    return path;
}

class DiskOutput final : public Output {
public:
    explicit DiskOutput(std::string name) : name_(std::move(name)) {
        std::error_code problem;
        const fs::file_status status = fs::status(name_, problem);
        if (!fs::status_known(status)) fail(problem.value());  // As for a loop of links.
        // Opening a pipe waits for its reader, and closing it ends their input. So that is left until there
        // is something to write.
        if (fs::is_fifo(status)) return;
        // A rename would replace even a file that may not be written, so ask for that right first.
        if (fs::exists(status)) open(name_, "ab");
        if (fs::exists(status) && !fs::is_regular_file(status)) return;
        target_ = follow_links(name_);
        // A random name, since a run that was killed may have left its draft behind.
        std::random_device random;
        draft_ =
            (target_.parent_path() / fmt::format(".whowins-{:08x}{:08x}.tmp", random(), random())).string();
        open(draft_, "wbx");
        latest_draft = draft_.c_str();
        if (fs::exists(status)) fs::permissions(draft_, status.permissions(), problem);
    }

    DiskOutput(const DiskOutput&) = delete;
    DiskOutput& operator=(const DiskOutput&) = delete;

    ~DiskOutput() override {
        file_.reset();
        if (!draft_.empty()) std::remove(draft_.c_str());
        const char* own = draft_.c_str();
        latest_draft.compare_exchange_strong(own, nullptr);
    }

    void write(std::string_view text) override {
        if (!file_) open(name_, "wb");
        if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail(errno);
    }

    void commit() override {
        write("");
        // Otherwise a power cut could leave the name on half a file.
        if (!draft_.empty() && (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0))
            fail(errno);
        if (std::fclose(file_.release()) != 0) fail(errno);
        if (draft_.empty()) return;
        if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
        sync_folder(target_.parent_path().string());
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void open(const std::string& path, const char* mode) {
        std::FILE* const file = std::fopen(path.c_str(), mode);
        if (file == nullptr) fail(errno);
        file_.reset(file);
    }

    [[noreturn]] void fail(int number) const { throw cannot_write(name_, number); }

    std::string name_;
    fs::path target_;
    std::string draft_;  // Empty for a device or a pipe, which is written directly.
    std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

std::shared_ptr<const Input> input_of(std::string bytes) { return std::make_shared<Tape>(std::move(bytes)); }

std::shared_ptr<const Input> Files::open(const std::string& name) {
    std::optional<std::string> bytes = read(name, most_file_bytes);
    return bytes ? input_of(std::move(*bytes)) : nullptr;
}

std::shared_ptr<const Input> Disk::open(const std::string& name) {
    if (std::error_code unknown; !fs::is_regular_file(name, unknown)) return Files::open(name);
    return std::make_shared<Tape>(name, Tape::Use::read);
}

bool Disk::has(const std::string& name) const {
    std::error_code unknown;
    return fs::exists(name, unknown) && !fs::is_directory(name, unknown);
}

std::optional<std::string> Disk::read(const std::string& name, std::size_t most_bytes) {
    if (std::error_code unknown; name != "-" && !fs::exists(name, unknown)) return std::nullopt;
    return read_file(name, most_bytes);
}

std::unique_ptr<Output> Disk::create(const std::string& name) { return std::make_unique<DiskOutput>(name); }

bool Disk::is_same(const std::string& input, const std::string& output) const {
    std::error_code unknown;
    return input == "-" ? is_standard_input(output) : fs::equivalent(input, output, unknown);
}

const char* Disk::draft() { return latest_draft; }

}  // namespace whowins
