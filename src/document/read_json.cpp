#include "document/read_json.hpp"

#include <nlohmann/json.hpp>

namespace whowins {
namespace {

using Parser = nlohmann::json;

class Builder final : public nlohmann::json_sax<Parser> {
public:
    Builder(const Source& source, Watch& watch) : source_(source), watch_(watch) {}

    bool null() override { return add({}); }
    bool boolean(bool truth) override { return add(truth); }
    bool number_integer(number_integer_t whole) override { return add(std::to_string(whole)); }
    bool number_unsigned(number_unsigned_t whole) override { return add(std::to_string(whole)); }
    bool number_float(number_float_t /*rounded*/, const string_t& written) override { return add(written); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return add({}); }
    bool start_object(std::size_t /*size*/) override { return open(Facts::Record()); }
    bool start_array(std::size_t /*size*/) override { return open(Facts::List()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        open_.back().add(std::move(name), {});
        return true;
    }
    bool parse_error(std::size_t after, const std::string& /*token*/,
                     const Parser::exception& /*failure*/) override {
        const auto place =
            static_cast<std::uint32_t>(std::min(after > 0 ? after - 1 : 0, source_.text().size()));
        source_.fail({place, place}, "this is not JSON", "check the quotes, commas and brackets up to here");
    }

    Facts whole;

private:
    bool add(Facts facts) {
        watch_.advance();
        if (open_.empty()) {
            whole = std::move(facts);
        } else if (auto* list = std::get_if<Facts::List>(&open_.back().content)) {
            list->push_back(std::move(facts));
        } else {
            std::get<Facts::Record>(open_.back().content).back().second = std::move(facts);
        }
        return true;
    }

    bool open(Facts empty) {
        constexpr std::size_t deepest = 64;
        if (open_.size() == deepest)
            source_.fail({}, "the JSON is nested more than 64 deep", "give a plain list of strategies");
        open_.push_back(std::move(empty));
        return true;
    }

    bool close() {
        Facts done = std::move(open_.back());
        open_.pop_back();
        return add(std::move(done));
    }

    const Source& source_;
    Watch& watch_;
    std::vector<Facts> open_;
};

}  // namespace

Facts read_json(const Source& source, Watch& watch) {
    Builder builder(source, watch);
    Parser::sax_parse(source.text(), &builder);
    return std::move(builder.whole);
}

}  // namespace whowins
