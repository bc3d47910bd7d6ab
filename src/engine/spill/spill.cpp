#include "engine/spill/spill.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/errors.hpp"
#include "engine/spill/messages.hpp"

namespace whowins::engine {
namespace {

/// Waiting for the disk after each of a million small layers would take longer than solving them.
constexpr std::chrono::milliseconds between_flushes{100};

}  // namespace

// Nothing is made or changed until every member has found its files to be this game's.
Spill::Spill(Team& members, std::optional<std::string> folder, const std::string& identity)
    : team(members), folder_(std::move(folder)), blocks_(std::make_unique<Tape>()) {
    if (!folder_) return;
    std::error_code problem;
    if (std::filesystem::create_directories(*folder_, problem); problem)
        throw cannot_write(*folder_, problem.value());
    const std::string whole_identity = bytes_of(identity, team.size());
    if (std::filesystem::exists(path("journal"), problem)) read_journal(whole_identity);
    const std::size_t shared = std::ranges::min(from_all(team, earlier_.size()));
    if (!journal_) read_journal(whole_identity);
    earlier_.resize(shared);
    journal_->cut_to(earlier_.empty() ? 0 : earlier_.back().end);
    blocks_ = std::make_unique<Tape>(path("blocks"), Tape::Use::keep);
    if (!earlier_.empty() && blocks_->size() < earlier_.back().blocks_size) throw Damaged{};
    blocks_->cut_to(earlier_.empty() ? 0 : earlier_.back().blocks_size);
    begin_pass(whole_identity);
    flush();
    sync_folder(*folder_);
}

std::string Spill::path(std::string_view extension) const {
    return (std::filesystem::path(folder_.value_or("")) /
            fmt::format("whowins-{}.{}", team.number(), extension))
        .string();
}

// An entry is a frame after its length. One that is cut short was being written when the last run ended.
void Spill::read_journal(const std::string& identity) {
    journal_ = std::make_unique<Tape>(path("journal"), Tape::Use::keep);
    if (!journal_->claim())
        throw misuse("scratch", fmt::format("another run is using '{}'", folder_.value_or("")),
                     "wait for it, or name another folder");
    const std::string bytes = journal_->read(0, journal_->size());
    try {
        for (ByteReader from(bytes); from.left() > 0;) {
            const std::string written = decompress(from.take<std::string>());
            Entry entry{.end = bytes.size() - from.left()};
            ByteReader{written}(entry.begins_pass, entry.blocks_size, entry.content);
            holds_work_ = holds_work_ || !entry.begins_pass;
            earlier_.push_back(std::move(entry));
        }
    } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch)
    }
    if (bytes.empty() || (!earlier_.empty() && earlier_.front().content == identity)) return;
    throw misuse(
        "scratch",
        fmt::format(
            "'{}' holds the unfinished work of another game, or of other parameters, flags or processes",
            folder_.value_or("")),
        "finish that with its own command, delete the whowins-* files there, or name another folder");
}

void Spill::begin_pass(const std::string& description) {
    if (earlier_.empty() || !earlier_.front().begins_pass || earlier_.front().content != description)
        return write(true, description);
    recalled_to_ = earlier_.front().end;
    earlier_.pop_front();
}

std::optional<std::string> Spill::recall() {
    if (earlier_.empty() || earlier_.front().begins_pass) return std::nullopt;
    recalled_to_ = earlier_.front().end;
    std::string content = std::move(earlier_.front().content);
    earlier_.pop_front();
    return content;
}

void Spill::record(const std::string& entry) {
    write(false, entry);
    holds_work_ = true;
    if (std::chrono::steady_clock::now() >= next_flush_) flush();
}

void Spill::write(bool begins_pass, const std::string& content) {
    if (!journal_) return;
    if (!earlier_.empty()) journal_->cut_to(recalled_to_);
    earlier_.clear();
    waiting_ += bytes_of(compress(bytes_of(begins_pass, blocks_->size(), content)));
}

// The blocks go first, so that no entry speaks of any that a power cut has lost.
void Spill::flush() {
    if (waiting_.empty()) return;
    blocks_->sync();
    journal_->append(waiting_);
    waiting_.clear();
    journal_->sync();
    next_flush_ = std::chrono::steady_clock::now() + between_flushes;
}

std::unique_ptr<Tape> Spill::make_temporary() const {
    return folder_ ? std::make_unique<Tape>(path("temporary"), Tape::Use::discard) : std::make_unique<Tape>();
}

// An empty journal is anyone's, so it is emptied first and removed last.
void Spill::remove_files() const {
    if (!journal_) return;
    journal_->cut_to(0);
    std::error_code ignored;
    for (const char* extension : {"blocks", "journal"}) std::filesystem::remove(path(extension), ignored);
}

}  // namespace whowins::engine
