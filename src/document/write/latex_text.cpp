#include <fmt/format.h>

#include <map>
#include <optional>

#include "base/text.hpp"

#include "document/write/writers.hpp"

namespace whowins {
namespace {

// Each entry is a character, and then its name in a formula.
constexpr std::string_view symbols =
    R"(≈\approx ×\times ÷\div ·\cdot ≤\le ≥\ge ≠\ne ±\pm −- ∞\infty →\to ←\gets ↑\uparrow ↓\downarrow ⊕\oplus •\bullet °^\circ )"
    R"(²^2 ³^3 ½\frac12 ¼\frac14 ¾\frac34 ♠\spadesuit ♥\heartsuit ♦\diamondsuit ♣\clubsuit …\ldots µ\mu )"
    R"(α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu )"
    R"(ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega ά\acute\alpha )"
    R"(έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o} ύ\acute\upsilon ώ\acute\omega ΑA ΒB Γ\Gamma )"
    R"(Δ\Delta ΕE ΖZ ΗH Θ\Theta ΙI ΚK Λ\Lambda ΜM ΝN Ξ\Xi ΟO Π\Pi ΡP Σ\Sigma ΤT Υ\Upsilon Φ\Phi ΧX Ψ\Psi )"
    R"(●\bullet Ω\Omega £\mathsterling)";

const std::map<char32_t, std::string>& spellings() {
    static const std::map<char32_t, std::string> all = [] {
        // Braces separate the pairs that TeX would join, and keep [ and * from being read as options.
        std::map<char32_t, std::string> known{
            {'#', "\\#"},     {'%', "\\%"},   {'&', "\\&"},    {'$', "{\\char36}"}, {'-', "-{}"},
            {'\'', "'{}"},    {'`', "{}`{}"}, {'[', "{[}"},    {']', "{]}"},        {'*', "{*}"},
            {0xA0, "~"},      {U'–', "--{}"}, {U'—', "---{}"}, {U'‘', "{}`{}"},     {U'’', "'{}"},
            {U'“', "{}``{}"}, {U'”', "''{}"}, {U'€', "EUR"}};
        // Only the typewriter font has all of ASCII.
        for (const char letter : std::string_view("\\{}_^~\"<>|"))
            known[letter] = fmt::format("\\ascii{{{}}}", static_cast<int>(letter));
        for (const std::string_view entry : split(symbols, ' ')) {
            std::size_t offset = 0;
            const char32_t character = next_character(entry, offset);
            known[character] = fmt::format("${}$", entry.substr(offset));
        }
        return known;
    }();
    return all;
}

// Nothing if the fonts lack it.
std::optional<std::string> spell(char32_t character) {
    if (const auto found = spellings().find(character); found != spellings().end()) return found->second;
    if (character == '\n' || character == '\t') return " ";
    const bool is_accented =
        character >= U'À' && character <= U'ž' &&
        std::u32string_view(U"ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų").find(character) == std::u32string_view::npos;
    if (character < ' ' || (character > '~' && !is_accented)) return std::nullopt;
    std::string text;
    append_character(text, character);
    return text;
}

}  // namespace

std::string escape_latex(std::string_view text) {
    constexpr std::size_t longest_word = 14;
    std::string escaped;
    std::size_t line_start = 0;
    for (const std::string_view word : split(text, ' ')) {
        if (word.data() != text.data()) escaped += word.empty() || escaped.empty() ? "\\ " : " ";
        const bool is_long = latex_width(word) > longest_word * 0.6;
        for (std::size_t offset = 0; offset < word.size();) {
            // TeX cannot read a line of any length.
            if (escaped.size() > line_start + (offset == 0 ? 90 : 400)) {
                escaped += "%\n";
                line_start = escaped.size();
            }
            if (is_long && offset > 0) escaped += "\\cut{}";
            const char32_t character = next_character(word, offset);
            escaped += spell(character).value_or(
                fmt::format("\\codepoint{{{:04X}}}", static_cast<std::uint32_t>(character)));
        }
    }
    return escaped;
}

double latex_width(std::string_view text) {
    double width = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t character = next_character(text, offset);
        const auto is_among = [&](std::u32string_view some) {
            return some.find(character) != std::u32string_view::npos;
        };
        width += !spell(character)                                                      ? 4.2
                 : character == U'€'                                                    ? 2.2
                 : is_among(U" .,:;'!()[]fijlrt")                                       ? 0.4
                 : is_among(U"mwMW%—")                                                  ? 1
                 : (character >= 'a' && character <= 'z') || is_among(U"0123456789/$_") ? 0.55
                                                                                        : 0.8;
    }
    return width;
}

}  // namespace whowins
