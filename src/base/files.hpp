// Where questions are read from and answers are written to: the disk, or a web page's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace whowins {

/// A file that appears whole or not at all. It is streamed, since a table may have billions of rows.
class Output {
public:
    virtual ~Output() = default;

    virtual void write(std::string_view text) = 0;
    /// Without this call, nothing changes under the file's name.
    virtual void commit() = 0;
};

/// A file that is read a piece at a time, by any thread. It may be far larger than memory.
class Input {
public:
    virtual ~Input() = default;

    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Fewer bytes if the file ends first.
    [[nodiscard]] virtual std::string read(std::uint64_t offset, std::size_t bytes) const = 0;
};

std::shared_ptr<const Input> input_of(std::string bytes);

/// Whatever fails throws an `Error`.
class Files {
public:
    virtual ~Files() = default;

    /// A folder does not count.
    [[nodiscard]] virtual bool has(const std::string& name) const = 0;
    /// Nothing if there is no such file. More than `most_bytes` is an error.
    virtual std::optional<std::string> read(const std::string& name, std::size_t most_bytes) = 0;
    /// Null if there is no such file.
    virtual std::shared_ptr<const Input> open(const std::string& name);
    virtual std::unique_ptr<Output> create(const std::string& name) = 0;
    /// Whether writing `output` would replace what `input` reads.
    [[nodiscard]] virtual bool is_same(const std::string& input, const std::string& output) const {
        return input == output;
    }
};

/// The real files, with standard input as "-". An output is a draft beside its file until it is committed.
class Disk final : public Files {
public:
    [[nodiscard]] bool has(const std::string& name) const override;
    std::optional<std::string> read(const std::string& name, std::size_t most_bytes) override;
    std::shared_ptr<const Input> open(const std::string& name) override;
    std::unique_ptr<Output> create(const std::string& name) override;
    [[nodiscard]] bool is_same(const std::string& input, const std::string& output) const override;

    /// The path of the latest draft, or null once it is gone: for a signal handler to remove.
    static const char* draft();
};

}  // namespace whowins
