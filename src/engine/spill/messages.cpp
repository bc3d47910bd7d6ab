#include "engine/spill/messages.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "engine/cost.hpp"
#include "engine/layers/finder.hpp"

namespace whowins::engine {
namespace {

/// Every parcel ends in one of these.
constexpr char goes_well = '+';
constexpr char has_failed = '-';

/// Whatever may be thrown, as it travels.
struct Failure {
    enum class Kind : std::uint8_t { error, damaged, misfit, too_narrow, unsuitable, too_costly, overflow };

    Kind kind = Kind::error;
    Error error{ErrorCode::internal, ""};  ///< Its message is also why a method is unsuitable.
    Misfit misfit{};

    friend void parts(auto& bytes, Failure& failure) {
        Error& error = failure.error;
        bytes(failure.kind, error.code, error.message, error.hint, error.place.file, error.place.line,
              error.place.column, error.place.excerpt, error.notes, error.cause, error.option,
              failure.misfit.moves);
    }
};

/// Thrown in the members who did not fail themselves.
struct Heard {
    Strings parcels;
};

/// Every member is throwing this, each from wherever it had got to; so none may wait for another again.
struct SharedError : Error {
    explicit SharedError(Error error) : Error(std::move(error)) {}
};

bool tells_of_failure(const std::string& parcel) { return parcel.back() == has_failed; }

Failure current_failure() {
    using enum Failure::Kind;
    try {
        throw;
    } catch (const Error& own) {
        return {error, own};
    } catch (const Damaged&) {
        return {damaged};
    } catch (const Misfit& moves) {
        return {.kind = misfit, .misfit = moves};
    } catch (const TooNarrow&) {
        return {too_narrow};
    } catch (const Unsuitable& method) {
        return {unsuitable, {ErrorCode::internal, method.why}};
    } catch (const TooCostly&) {
        return {too_costly};
    } catch (const Overflow&) {
        return {overflow};
    } catch (const std::bad_alloc&) {
        return {error, no_more_memory()};
    } catch (const std::exception& foreign) {
        return {error, {ErrorCode::internal, foreign.what()}};
    }
}

// Of misfits, the one that a single process would have met first: so the rank does not depend on the team.
bool comes_first(const Failure& left, const Failure& right) {
    if (left.kind != right.kind || left.kind != Failure::Kind::misfit) return left.kind < right.kind;
    return precedes(left.misfit.moves[0].first, right.misfit.moves[0].first);
}

[[noreturn]] void throw_first(const Strings& parcels) {
    std::vector<Failure> failures;
    for (const std::string& parcel : parcels) {
        if (tells_of_failure(parcel)) failures.push_back(ByteReader(parcel).take<Failure>());
    }
    Failure& first = *std::ranges::min_element(failures, comes_first);
    switch (first.kind) {
        case Failure::Kind::damaged: throw Damaged{};
        case Failure::Kind::misfit: throw std::move(first.misfit);
        case Failure::Kind::too_narrow: throw TooNarrow{};
        case Failure::Kind::unsuitable: throw Unsuitable{first.error.message};
        case Failure::Kind::too_costly: throw TooCostly{};
        case Failure::Kind::overflow: throw Overflow{};
        default: throw SharedError(std::move(first.error));
    }
}

}  // namespace

Strings exchange(Team& team, Strings parcels) {
    if (team.size() == 1) return parcels;
    for (std::string& parcel : parcels) parcel.push_back(goes_well);
    parcels = team.trade(std::move(parcels));
    if (std::ranges::any_of(parcels, tells_of_failure)) throw Heard{std::move(parcels)};
    for (std::string& parcel : parcels) parcel.pop_back();
    return parcels;
}

void jointly(Team& team, const std::function<void()>& work) {
    if (team.size() == 1) return work();
    try {
        work();
        exchange(team, Strings(team.size()));
    } catch (const SharedError&) {
        throw;
    } catch (const Heard& heard) {
        throw_first(heard.parcels);
    } catch (...) {
        throw_first(team.trade(Strings(team.size(), bytes_of(current_failure()) + has_failed)));
    }
}

}  // namespace whowins::engine
