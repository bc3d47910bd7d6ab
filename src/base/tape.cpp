#include "base/tape.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <tuple>

#include "base/errors.hpp"

namespace whowins {
namespace {

Error cannot_read(const std::string& path, int number) {
    return {ErrorCode::bad_input,
            fmt::format("cannot read '{}': {}", path, std::strerror(number)),
            {},
            {},
            Cause::system};
}

}  // namespace

Tape::Tape(std::string path, Use use) : path_(std::move(path)) {
    const int how = use == Use::read ? O_RDONLY : O_RDWR | O_CREAT | (use == Use::discard ? O_TRUNC : 0);
    descriptor_ = open(path_.c_str(), how | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw use == Use::read ? cannot_read(path_, errno) : cannot_write(path_, errno);
    if (use == Use::discard) unlink(path_.c_str());
    size_ = std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0);
}

Tape::~Tape() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::string Tape::read(std::uint64_t offset, std::size_t bytes) const {
    if (offset >= size_) return {};
    if (descriptor_ < 0) {
        const std::lock_guard lock(changing_);
        return memory_.substr(offset, bytes);
    }
    std::string piece(std::min<std::uint64_t>(bytes, size_ - offset), '\0');
    for (std::size_t done = 0; done < piece.size();) {
        const ssize_t got =
            pread(descriptor_, &piece[done], piece.size() - done, static_cast<off_t>(offset + done));
        if (got < 0 && errno != EINTR) throw cannot_read(path_, errno);
        if (got == 0) piece.resize(done);
        done += std::max<ssize_t>(got, 0);
    }
    return piece;
}

std::uint64_t Tape::append(std::string_view bytes) {
    const std::lock_guard lock(changing_);
    if (descriptor_ < 0) memory_ += bytes;
    for (std::size_t done = 0; descriptor_ >= 0 && done < bytes.size();) {
        const ssize_t put =
            pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(size_ + done));
        if (const int number = errno; put < 0 && number != EINTR) {
            std::ignore = ftruncate(descriptor_, static_cast<off_t>(size_));
            throw cannot_write(path_, number);
        }
        done += std::max<ssize_t>(put, 0);
    }
    return size_.fetch_add(bytes.size());
}

void Tape::cut_to(std::uint64_t size) {
    const std::lock_guard lock(changing_);
    if (size == size_) return;
    if (descriptor_ < 0) memory_.resize(size);
    if (descriptor_ >= 0 && ftruncate(descriptor_, static_cast<off_t>(size)) != 0)
        throw cannot_write(path_, errno);
    size_ = size;
}

void Tape::sync() {
    if (descriptor_ >= 0 && fsync(descriptor_) != 0) throw cannot_write(path_, errno);
}

// Some shared file systems have no locks, and that is no reason to refuse them.
bool Tape::claim() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void sync_folder(const std::string& path) {
    const int folder = open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

}  // namespace whowins
