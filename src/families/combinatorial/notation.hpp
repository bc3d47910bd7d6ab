#pragma once

#include <optional>
#include <string>

#include "families/combinatorial/forms.hpp"

namespace whowins::combinatorial {

// Written out, a form can be exponentially longer than it is in memory.
constexpr std::size_t most_form_characters = 100'000;

/// For programs: "1/2v*" or "{0,{2|0}|-1/2}". Nothing if that takes more than `most` characters.
std::optional<std::string> write_form(const Forms& forms, FormId form,
                                      std::size_t most = most_form_characters);
/// For people, with arrows for ups and downs; "{...}" if it takes more than `most` characters.
std::string show_form(const Forms& forms, FormId form, std::size_t most = 60);
std::string with_arrows(std::string_view written);
/// "L", "R", "N" or "P".
const char* outcome_class(const Form& form);

}  // namespace whowins::combinatorial
