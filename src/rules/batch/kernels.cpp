// Mostly plain loops that the compiler turns into SIMD. Highway compiles this file once for each
// instruction set, and picks one at run time.
#include "rules/batch/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/batch/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::rules::batch::HWY_NAMESPACE {
namespace {

template <class Lane>
HWY_INLINE Lane floor_quotient(Lane dividend, Lane divisor) {
    if constexpr (sizeof(Lane) == 8) {
        if (divisor == 0 || divisor == -1) return static_cast<Lane>(0 - static_cast<std::uint64_t>(dividend));
        return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
    } else {
        // There is no SIMD division of whole numbers, but with twice the digits a real one truncates alike.
        using Real = std::conditional_t<sizeof(Lane) == 4, double, float>;
        const std::int32_t by = divisor + (divisor == 0 ? 1 : 0);
        const std::int32_t top = dividend + (dividend == INT32_MIN && by == -1 ? 1 : 0);
        const auto quotient = static_cast<std::int32_t>(static_cast<Real>(top) / static_cast<Real>(by));
        return static_cast<Lane>(quotient -
                                 (static_cast<int>(quotient * by != top) & static_cast<int>((top ^ by) < 0)));
    }
}

template <Op op, class Lane>
HWY_INLINE Lane compute(Lane a, Lane b, int detail) {
    using Bits = std::conditional_t<sizeof(Lane) == 8, std::uint64_t, std::uint32_t>;
    constexpr int last_bit = 8 * sizeof(Bits) - 1;
    const auto x = static_cast<Bits>(a);  // NOLINT(bugprone-signed-char-misuse): lanes are numbers
    const auto y = static_cast<Bits>(b);  // NOLINT(bugprone-signed-char-misuse)
    Lane unused = 0;
    switch (op) {
        case Op::add: return static_cast<Lane>(x + y);
        case Op::subtract: return static_cast<Lane>(x - y);
        case Op::multiply: return static_cast<Lane>(x * y);
        case Op::divide: return floor_quotient(a, b);
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::bit_xor: return a ^ b;
        case Op::xor_and: return static_cast<Lane>((a ^ detail) & b);
        case Op::shift_left: return static_cast<Lane>(x << (y & last_bit));
        case Op::shift_right: return a >> (y & last_bit);
        case Op::shift_left_by: return static_cast<Lane>(x << (detail & last_bit));
        case Op::extract: return static_cast<Lane>(x >> (detail & last_bit));
        case Op::shift_right_by: return a >> std::min(detail, last_bit);
        case Op::least: return a < b ? a : b;
        case Op::greatest: return a < b ? b : a;
        case Op::equal: return a == b;
        case Op::less: return a < b;
        case Op::add_overflows: return static_cast<Lane>((x ^ (x + y)) & (y ^ (x + y))) < 0;
        case Op::subtract_overflows: return static_cast<Lane>((x ^ y) & (x ^ (x - y))) < 0;
        case Op::multiply_overflows: return __builtin_mul_overflow(a, b, &unused);
        default: return a;
    }
}

namespace hn = hwy::HWY_NAMESPACE;

// Compilers widen lanes by a chain of shuffles, where the processor can widen them as it loads.
template <class Tag, class Lane>
HWY_INLINE hn::Vec<Tag> load_widened(Tag tag, const Lane* from) {
    constexpr std::size_t width = sizeof(hn::TFromD<Tag>);
    if constexpr (width == sizeof(Lane)) {
        return hn::LoadU(tag, from);
    } else if constexpr (width == 8 && sizeof(Lane) < 4) {
        return hn::PromoteTo(tag, load_widened(hn::Rebind<std::int32_t, Tag>(), from));
    } else {
        return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Lane, Tag>(), from));
    }
}

template <Op op, std::size_t lanes, class Result, class Lane>
void each_lane(Result* HWY_RESTRICT result, const Lane* HWY_RESTRICT first, const Lane* HWY_RESTRICT second,
               const std::int8_t* HWY_RESTRICT third, int detail) {
    if constexpr (op == Op::select || (op == Op::convert && sizeof(Result) > sizeof(Lane))) {
        const hn::CappedTag<Result, short_batch> tag;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
            auto chosen = load_widened(tag, first + lane);
            if constexpr (op == Op::select) {
                chosen = hn::IfThenElse(hn::Eq(load_widened(tag, third + lane), hn::Zero(tag)),
                                        hn::LoadU(tag, second + lane), chosen);
            }
            hn::StoreU(chosen, tag, result + lane);
        }
    } else if constexpr (op == Op::and_and || op == Op::and_or || op == Op::or_or) {
        constexpr Op inner = op == Op::or_or ? Op::bit_or : Op::bit_and;
        constexpr Op outer = op == Op::and_and ? Op::bit_and : Op::bit_or;
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane)
            result[lane] = compute<outer>(compute<inner>(first[lane], second[lane], 0), third[lane], 0);
    } else {
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            // NOLINTNEXTLINE(bugprone-signed-char-misuse)
            result[lane] = static_cast<Result>(compute<op>(first[lane], second[lane], detail));
        }
    }
}

template <Op op, class Result, class Lane>
void kernel(const Arguments& arguments, bool is_short) {
    // With a count known at compile time the loop needs no tail, and narrow lanes need no loop at all.
    (is_short ? each_lane<op, short_batch, Result, Lane>
              : each_lane<op, batch_lanes, Result, Lane>)(static_cast<Result*>(arguments.result),
                                                          static_cast<const Lane*>(arguments.first),
                                                          static_cast<const Lane*>(arguments.second),
                                                          static_cast<const std::int8_t*>(arguments.third),
                                                          static_cast<int>(arguments.detail));
}

template <Op op, std::size_t lanes, class Result, class Lane>
void each_lane_with(Result* HWY_RESTRICT result, const Lane* HWY_RESTRICT first, Lane constant) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; ++lane)
        result[lane] = static_cast<Result>(compute<op>(first[lane], constant, 0));
}

template <Op op, class Result, class Lane>
void kernel_with_constant(const Arguments& arguments, bool is_short) {
    (is_short ? each_lane_with<op, short_batch, Result, Lane>
              : each_lane_with<op, batch_lanes, Result, Lane>)(static_cast<Result*>(arguments.result),
                                                               static_cast<const Lane*>(arguments.first),
                                                               static_cast<Lane>(arguments.detail));
}

template <class Lane>
void deposit(const Arguments& arguments, bool is_short) {
    const hn::CappedTag<std::int64_t, short_batch> tag;
    const auto* word = static_cast<const std::int64_t*>(arguments.first);
    const auto* part = static_cast<const Lane*>(arguments.second);
    auto* result = static_cast<std::int64_t*>(arguments.result);
    const auto shift = static_cast<int>(arguments.detail);
    const std::size_t lanes = is_short ? short_batch : batch_lanes;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
        const auto shifted = hn::ShiftLeftSame(load_widened(tag, part + lane), shift);
        hn::StoreU(hn::Add(hn::LoadU(tag, word + lane), shifted), tag, result + lane);
    }
}

template <class Lane, class ToReal>
HWY_INLINE void divide_as(const Arguments& arguments, bool is_short, const ToReal& to_real) {
    const auto* HWY_RESTRICT top = static_cast<const Lane*>(arguments.first);
    const auto* HWY_RESTRICT bottom = static_cast<const Lane*>(arguments.second);
    auto* HWY_RESTRICT result = static_cast<double*>(arguments.result);
    for (std::size_t lane = 0; lane < (is_short ? short_batch : batch_lanes); ++lane)
        result[lane] = to_real(top[lane]) / to_real(bottom[lane]);
}

template <class Lane>
void ratio(const Arguments& arguments, bool is_short) {
    if (sizeof(Lane) == 4 || arguments.detail == 0)
        return divide_as<Lane>(arguments, is_short, [](Lane whole) { return static_cast<double>(whole); });
    static constexpr double pivot = 0x1.8p52;  // Its last digit counts ones.
    divide_as<Lane>(arguments, is_short, [](Lane whole) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(pivot) +
                                     static_cast<std::uint64_t>(whole)) -
               pivot;
    });
}

LaneBits bits_of(const void* truths) {
    const hn::CappedTag<std::uint8_t, 64> tag;
    LaneBits bits{};
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(tag)) {
        std::array<std::uint8_t, 8> bytes{};
        const auto some = hn::LoadU(tag, static_cast<const std::uint8_t*>(truths) + lane);
        hn::StoreMaskBits(tag, hn::TestBit(some, hn::Set(tag, 1)), bytes.data());
        bits[lane / 64] |= std::bit_cast<std::uint64_t>(bytes) << lane % 64;
    }
    return bits;
}

// `third` is the table and `detail` its last index.
template <class Result>
void lookup(const Arguments& arguments, bool is_short) {
    const auto* table = static_cast<const std::int64_t*>(arguments.third);
    const auto* index = static_cast<const std::uint32_t*>(arguments.first);
    auto* result = static_cast<Result*>(arguments.result);
    const auto last = static_cast<std::uint32_t>(arguments.detail);
    for (std::size_t lane = 0; lane < (is_short ? short_batch : batch_lanes); ++lane) {
        result[lane] = static_cast<Result>(table[std::min(index[lane], last)]);
    }
}

template <class Choose>
Kernel by_width(int width, const Choose& choose) {
    return width == 1   ? choose(std::int8_t{})
           : width == 2 ? choose(std::int16_t{})
           : width == 4 ? choose(std::int32_t{})
                        : choose(std::int64_t{});
}

template <Op op>
Kernel same_width(int width) {
    return by_width(width, []<class Lane>(Lane) -> Kernel { return kernel<op, Lane, Lane>; });
}

template <Op op, class Result>
Kernel into(int width) {
    return by_width(width, []<class Lane>(Lane) -> Kernel { return kernel<op, Result, Lane>; });
}

template <Op op>
Kernel with_constant(int width) {
    return by_width(width, []<class Lane>(Lane) -> Kernel {
        return kernel_with_constant<op, std::conditional_t<op >= Op::equal, std::int8_t, Lane>, Lane>;
    });
}

Kernel choose_with_constant(Op op, int width) {
    switch (op) {
        case Op::add: return with_constant<Op::add>(width);
        case Op::multiply: return with_constant<Op::multiply>(width);
        case Op::bit_and: return with_constant<Op::bit_and>(width);
        case Op::bit_xor: return with_constant<Op::bit_xor>(width);
        case Op::equal: return with_constant<Op::equal>(width);
        default: return with_constant<Op::less>(width);
    }
}

}  // namespace

BitKernel choose_bit_kernel() { return bits_of; }

Kernel choose_kernel(Op op, int result_width, int width, bool has_constant) {
    if (has_constant) return choose_with_constant(op, width);
    switch (op) {
        case Op::extract:
            return by_width(result_width, []<class Result>(Result) -> Kernel {
                return kernel<Op::extract, Result, std::int64_t>;
            });
        case Op::deposit: return by_width(width, []<class Lane>(Lane) -> Kernel { return deposit<Lane>; });
        case Op::ratio: return width == 4 ? ratio<std::int32_t> : ratio<std::int64_t>;
        case Op::add: return same_width<Op::add>(width);
        case Op::subtract: return same_width<Op::subtract>(width);
        case Op::multiply: return same_width<Op::multiply>(width);
        case Op::divide: return same_width<Op::divide>(width);
        case Op::bit_and: return same_width<Op::bit_and>(width);
        case Op::bit_or: return same_width<Op::bit_or>(width);
        case Op::bit_xor: return same_width<Op::bit_xor>(width);
        case Op::shift_left: return same_width<Op::shift_left>(width);
        case Op::shift_right: return same_width<Op::shift_right>(width);
        case Op::shift_left_by: return same_width<Op::shift_left_by>(width);
        case Op::shift_right_by: return same_width<Op::shift_right_by>(width);
        case Op::least: return same_width<Op::least>(width);
        case Op::greatest: return same_width<Op::greatest>(width);
        case Op::select: return same_width<Op::select>(width);
        case Op::equal: return into<Op::equal, std::int8_t>(width);
        case Op::less: return into<Op::less, std::int8_t>(width);
        case Op::add_overflows: return kernel<Op::add_overflows, std::int8_t, std::int64_t>;
        case Op::subtract_overflows: return kernel<Op::subtract_overflows, std::int8_t, std::int64_t>;
        case Op::multiply_overflows: return kernel<Op::multiply_overflows, std::int8_t, std::int64_t>;
        case Op::xor_and: return kernel<Op::xor_and, std::int8_t, std::int8_t>;
        case Op::and_and: return kernel<Op::and_and, std::int8_t, std::int8_t>;
        case Op::and_or: return kernel<Op::and_or, std::int8_t, std::int8_t>;
        case Op::or_or: return kernel<Op::or_or, std::int8_t, std::int8_t>;
        case Op::lookup:
            return by_width(result_width, []<class Result>(Result) -> Kernel { return lookup<Result>; });
        default:
            return by_width(result_width,
                            [&]<class Result>(Result) { return into<Op::convert, Result>(width); });
    }
}

}  // namespace whowins::rules::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::rules::batch {

HWY_EXPORT(choose_kernel);
HWY_EXPORT(choose_bit_kernel);

Kernel find_kernel(Op op, int result_width, int operand_width, bool has_constant) {
    return HWY_DYNAMIC_DISPATCH(choose_kernel)(op, result_width, operand_width, has_constant);
}

BitKernel find_bit_kernel() { return HWY_DYNAMIC_DISPATCH(choose_bit_kernel)(); }

}  // namespace whowins::rules::batch
#endif
