#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <utility>

#include "base/files.hpp"

namespace whowins {

/// Bytes that are added at the end and read anywhere, by any thread: a file, or else memory. Whatever fails
/// throws an `Error`.
class Tape final : public Input {
public:
    enum class Use : std::uint8_t {
        read,
        keep,     ///< The file is made if it is not there.
        discard,  ///< It has no name once it is open, so nothing is left however the program ends.
    };

    explicit Tape(std::string bytes = {}) : memory_(std::move(bytes)), size_(memory_.size()) {}
    Tape(std::string path, Use use);
    Tape(const Tape&) = delete;
    Tape& operator=(const Tape&) = delete;
    ~Tape() override;

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t bytes) const override;
    /// Gives their offset.
    std::uint64_t append(std::string_view bytes);
    void cut_to(std::uint64_t size);
    /// Waits until the disk has it all.
    void sync();
    /// Claims the file until it is closed. False if someone else has.
    [[nodiscard]] bool claim() const;

private:
    std::string path_;
    int descriptor_ = -1;
    std::string memory_;
    std::atomic<std::uint64_t> size_ = 0;
    mutable std::mutex changing_;
};

/// Waits until the disk has the folder's names, where the system can tell.
void sync_folder(const std::string& path);

}  // namespace whowins
