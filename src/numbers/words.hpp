// The one way between 64-bit words and GMP. GMP's own conversions speak of `long`, which is another type than
// `std::int64_t` on macOS and in WebAssembly, and a narrower one on Windows.
#pragma once

#include <gmpxx.h>

#include <cassert>
#include <concepts>
#include <cstdint>

namespace whowins {

static_assert(GMP_NUMB_BITS == 64, "whowins needs a GMP with 64-bit limbs");

/// Shows a word to GMP, without allocating.
class WordView {
public:
    template <std::integral Word>
    explicit WordView(Word word)
        : size_(word > 0 ? static_cast<mp_limb_t>(word) : -static_cast<mp_limb_t>(word)) {
        static_assert(sizeof word <= sizeof size_);
        view_._mp_size = word == 0 ? 0 : word > 0 ? 1 : -1;
        view_._mp_d = &size_;
    }
    WordView(const WordView&) = delete;

    [[nodiscard]] mpz_srcptr get() const { return &view_; }

private:
    mp_limb_t size_;
    __mpz_struct view_{};
};

template <std::integral Word>
[[nodiscard]] mpz_class from_word(Word word) {
    return mpz_class(WordView(word).get());
}

/// The number must fit a `Word`.
template <std::integral Word = std::uint64_t>
[[nodiscard]] Word to_word(const mpz_class& whole) {
    const mp_limb_t size = mpz_getlimbn(whole.get_mpz_t(), 0);
    const auto word = static_cast<Word>(sgn(whole) < 0 ? -size : size);
    assert(from_word(word) == whole);
    return word;
}

[[nodiscard]] inline bool is_below(const mpz_class& whole, std::uint64_t word) {
    return mpz_cmp(whole.get_mpz_t(), WordView(word).get()) < 0;
}

template <std::integral Word>
void add_product(mpz_class& sum, const mpz_class& whole, Word factor) {
    mpz_addmul(sum.get_mpz_t(), whole.get_mpz_t(), WordView(factor).get());
}

/// From 0 to just below the divisor, for a negative number too.
[[nodiscard]] inline std::uint64_t remainder_of(const mpz_class& whole, std::uint64_t divisor) {
    const std::uint64_t rest = mpn_mod_1(mpz_limbs_read(whole.get_mpz_t()),
                                         static_cast<mp_size_t>(mpz_size(whole.get_mpz_t())), divisor);
    return sgn(whole) < 0 && rest != 0 ? divisor - rest : rest;
}

}  // namespace whowins
