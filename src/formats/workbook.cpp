// An .xlsx file is a zip archive of XML parts (ECMA-376). A sheet is turned into the text that copying it
// would give, but with the stored values in place of the shown ones, and then read like any table.
#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <locale>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <sstream>

#include "base/source.hpp"
#include "base/text.hpp"
#include "formats/cell.hpp"

#include "formats/strategic_files.hpp"

namespace whowins::formats {
namespace {

constexpr std::string_view zip_mark = "PK\x03\x04";
constexpr std::string_view old_office_mark = "\xD0\xCF\x11\xE0";
constexpr std::size_t most_sheet_rows = 1 << 20;  // Excel's own limits.
constexpr std::size_t most_sheet_columns = 1 << 14;

// Programs differ in the prefixes that they give XML's names.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node node : parent.children()) {
        if (local_name(node.name()) == name) found.push_back(node);
    }
    return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

// Text with several fonts comes in runs.
std::string text_of(pugi::xml_node string) {
    std::string text = child(string, "t").text().get();
    for (const pugi::xml_node run : children(string, "r")) text += child(run, "t").text().get();
    return text;
}

// Words go in quotes, so that none is taken for markup. Numbers that were typed as text stay numbers.
std::string as_cell(std::string_view text) {
    const std::string plain = replace_all(printable(trim(text)), "\n", " ");
    return plain.empty() || looks_numeric(plain) ? plain : '"' + replace_all(plain, "\"", "\"\"") + '"';
}

std::optional<double> as_double(const std::string& stored) {
    std::istringstream stream(stored);
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

// What was typed as 0.58 is stored as 0.57999999999999996. Up to 15 digits, a double keeps what was typed.
std::string shortest_decimal(const std::string& stored) {
    const bool is_shortest = stored.size() <= 15 && (stored.find('.') == nowhere || !stored.ends_with('0'));
    const std::optional<double> value = is_shortest ? std::nullopt : as_double(stored);
    return value ? fmt::format("{}", *value) : as_cell(stored);
}

bool shows_a_date(unsigned format, std::string_view code) {
    if ((format >= 14 && format <= 22) || (format >= 45 && format <= 47)) return true;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[')
            at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
        else if (code[at] == '\\' || code[at] == '_' || code[at] == '*')
            ++at;
        else if (std::string_view("dDyYhH").find(code[at]) != nowhere)
            return true;
    }
    return false;
}

class Workbook {
public:
    Workbook(const std::string& file, std::string_view bytes, Watch& watch) : file_(file), watch_(watch) {
        if (bytes.starts_with(old_office_mark)) refuse("this is an .xls workbook, or one with a password");
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        archive_.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
        if (!archive_) {
            zip_source_free(source);
            refuse("this workbook is damaged");
        }
        if (!load("xl/workbook.xml", index_)) {
            refuse(zip_name_locate(archive_.get(), "content.xml", 0) >= 0
                       ? "this is an .ods workbook"
                       : "this zip archive is no .xlsx workbook");
        }
        load("xl/_rels/workbook.xml.rels", links_);
        if (pugi::xml_document strings; load("xl/sharedStrings.xml", strings)) {
            for (const pugi::xml_node string : children(strings.document_element(), "si"))
                strings_.push_back(as_cell(text_of(string)));
        }
        if (pugi::xml_document styles; load("xl/styles.xml", styles)) find_dates(styles.document_element());
    }

    Sheet choose(const std::optional<std::string>& wanted) {
        Strings names;
        for (const pugi::xml_node sheet : children(child(index_.document_element(), "sheets"), "sheet")) {
            const std::string& name = names.emplace_back(sheet.attribute("name").value());
            const bool is_shown =
                std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
            // Excel does not tell names apart by their case.
            if (wanted ? lower_case(name) != lower_case(*wanted) : !is_shown) continue;
            std::string text = text_of_sheet(sheet);
            if (!text.empty()) return {name, std::move(text)};
            if (wanted)
                refuse(fmt::format("the sheet '{}' is empty", shorten(name)), "choose another with --sheet");
        }
        if (!wanted || names.empty()) refuse("this workbook is empty", "put a table of payoffs on a sheet");
        refuse(fmt::format("this workbook has no sheet '{}'", shorten(*wanted)), "it has " + in_words(names));
    }

private:
    [[noreturn]] void refuse(std::string message,
                             std::string hint = "in the spreadsheet, save it as .xlsx or .csv") const {
        throw Error(ErrorCode::bad_input, std::move(message), std::move(hint), {.file = file_});
    }

    void require_room(std::size_t bytes) const {
        if (bytes <= most_file_bytes) return;
        throw Error(ErrorCode::limit,
                    fmt::format("unpacked, the workbook is larger than the limit of {}",
                                bytes_in_words(most_file_bytes)),
                    "save the table alone", {.file = file_});
    }

    // False if there is no such part. The size that the archive states is checked first, but not trusted.
    bool load(const std::string& part, pugi::xml_document& document) {
        zip_stat_t stated{};
        if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0) return false;
        require_room(unpacked_ + std::min<std::size_t>(stated.size, most_file_bytes + 1));
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
            zip_fopen_index(archive_.get(), stated.index, 0), zip_fclose);
        std::string xml;
        std::array<char, 1 << 16> block;
        for (zip_int64_t count = 1; count > 0;) {
            count = stream ? zip_fread(stream.get(), block.data(), block.size()) : -1;
            if (count < 0) refuse("this workbook is damaged");
            xml.append(block.data(), static_cast<std::size_t>(count));
            require_room(unpacked_ += static_cast<std::size_t>(count));
            watch_.advance();
        }
        constexpr std::size_t bytes_for_each_tag = 128;  // Its node and attributes.
        watch_.expect(xml.size() + bytes_for_each_tag * std::count(xml.begin(), xml.end(), '<'));
        if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
            refuse("this workbook is damaged");
        return true;
    }

    void find_dates(pugi::xml_node styles) {
        std::map<unsigned, std::string_view> codes;
        for (const pugi::xml_node format : children(child(styles, "numFmts"), "numFmt"))
            codes[format.attribute("numFmtId").as_uint()] = format.attribute("formatCode").value();
        for (const pugi::xml_node style : children(child(styles, "cellXfs"), "xf")) {
            const unsigned format = style.attribute("numFmtId").as_uint();
            is_date_.push_back(shows_a_date(format, codes[format]));
        }
        counts_from_1904_ = child(index_.document_element(), "workbookPr").attribute("date1904").as_bool();
    }

    // A spreadsheet makes a date of "1/2", and stores it as a count of days that must not pass for a payoff.
    [[nodiscard]] std::string date_of(const std::string& stored) const {
        using namespace std::chrono;
        constexpr double last_day = 3e6;  // In the year 10113.
        const sys_days start =
            counts_from_1904_ ? sys_days(year(1904) / 1 / 1) : sys_days(year(1899) / 12 / 30);
        const year_month_day date(
            start + days(static_cast<int>(std::clamp(as_double(stored).value_or(0), 0.0, last_day))));
        return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                           static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    }

    [[nodiscard]] std::string value_of(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_text stored = child(cell, "v").text();
        if (type == "inlineStr") return as_cell(text_of(child(cell, "is")));
        if (*stored.get() == '\0') {
            if (child(cell, "f").empty() || type == "str") return "";
            refuse(fmt::format("the formula in cell {} has no stored value",
                               shorten(cell.attribute("r").value())),
                   "open the workbook in a spreadsheet, and save it again");
        }
        if (type == "s") {
            if (stored.as_ullong() >= strings_.size()) refuse("this workbook is damaged");
            return strings_[stored.as_ullong()];
        }
        if (type == "b") return stored.as_bool() ? "TRUE" : "FALSE";
        if (type == "e" && is_spreadsheet_error(stored.get())) return printable(stored.get());
        if (!type.empty() && type != "n") return as_cell(stored.get());
        const std::size_t style = cell.attribute("s").as_uint();
        return style < is_date_.size() && is_date_[style] ? date_of(stored.get())
                                                          : shortest_decimal(stored.get());
    }

    [[nodiscard]] std::string part_of(pugi::xml_node sheet) const {
        const std::string_view id =
            sheet.find_attribute([](pugi::xml_attribute some) { return local_name(some.name()) == "id"; })
                .value();
        const std::string target =
            links_.document_element()
                .find_child([&](pugi::xml_node link) { return link.attribute("Id").value() == id; })
                .attribute("Target")
                .value();
        return target.starts_with('/') ? target.substr(1) : "xl/" + target;
    }

    // Counted from 1, as in "AB7"; a cell without a place follows the one before it.
    [[nodiscard]] std::size_t column_of(pugi::xml_node cell, std::size_t previous) const {
        std::size_t column = 0;
        for (const char* letter = cell.attribute("r").value();
             is_letter(*letter) && column <= most_sheet_columns; ++letter)
            column = 26 * column + static_cast<std::size_t>(*letter & 31);
        if (column == 0) column = previous + 1;
        if (column <= previous || column > most_sheet_columns) refuse("this workbook is damaged");
        return column;
    }

    std::string text_of_sheet(pugi::xml_node sheet) {
        pugi::xml_document document;
        if (!load(part_of(sheet), document)) refuse("this workbook is damaged");
        struct Row {
            std::size_t number;
            std::size_t width = 1;
            std::string text{};
        };
        std::vector<Row> rows;
        std::size_t number = 0;
        std::size_t width = 0;
        std::size_t bytes = 0;
        for (const pugi::xml_node cells : children(child(document.document_element(), "sheetData"), "row")) {
            Row row{static_cast<std::size_t>(cells.attribute("r").as_ullong(number + 1))};
            if (row.number <= number || row.number > most_sheet_rows) refuse("this workbook is damaged");
            number = row.number;
            for (std::size_t column = 0; const pugi::xml_node cell : children(cells, "c")) {
                column = column_of(cell, column);
                const std::string value = value_of(cell);
                if (value.empty()) continue;
                row.text.append(column - std::exchange(row.width, column), '\t').append(value);
                require_room(bytes += value.size());
            }
            watch_.advance(1);
            if (row.text.empty()) continue;
            width = std::max(width, row.width);
            require_room(bytes + (rows.size() + 1) * width);
            rows.push_back(std::move(row));
        }
        std::string text;
        for (std::size_t line = 1; const Row& row : rows)
            text.append(row.number - std::exchange(line, row.number), '\n')
                .append(row.text)
                .append(width - row.width, '\t');
        return text;
    }

    const std::string& file_;
    Watch& watch_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
    std::size_t unpacked_ = 0;
    pugi::xml_document index_;
    pugi::xml_document links_;
    Strings strings_;
    std::vector<bool> is_date_;  // For each style.
    bool counts_from_1904_ = false;
};

}  // namespace

bool is_workbook(std::string_view bytes) {
    return bytes.starts_with(zip_mark) || bytes.starts_with(old_office_mark);
}

Sheet read_sheet(const std::string& file, std::string_view bytes, const std::optional<std::string>& wanted,
                 Watch& watch) {
    return Workbook(file, bytes, watch).choose(wanted);
}

}  // namespace whowins::formats
