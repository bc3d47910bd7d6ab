// The one way between 64-bit words and GMP. GMP's own conversions speak of `long`, which is another type than
// `std::int64_t` on macOS and in WebAssembly, and a narrower one on Windows.
#pragma once

#include <gmpxx.h>

#include <cassert>
#include <concepts>
#include <cstdint>

namespace whowins {

static_assert(GMP_NUMB_BITS == 64, "whowins needs a GMP with 64-bit limbs");

template <std::integral Word>
[[nodiscard]] mpz_class from_word(Word word) {
    static_assert(sizeof word <= sizeof(mp_limb_t));
    const auto bits = static_cast<mp_limb_t>(word);
    const mp_limb_t size = word > 0 ? bits : -bits;
    mpz_t view;
    return mpz_class(mpz_roinit_n(view, &size, word > 0 ? 1 : -1));
}

/// The number must fit a `Word`.
template <std::integral Word = std::uint64_t>
[[nodiscard]] Word to_word(const mpz_class& whole) {
    const mp_limb_t size = mpz_getlimbn(whole.get_mpz_t(), 0);
    const auto word = static_cast<Word>(sgn(whole) < 0 ? -size : size);
    assert(from_word(word) == whole);
    return word;
}

}  // namespace whowins
