// Run by the build. Given a path, it writes PATH.1, PATH.bash and PATH.zsh.
#include <cstdio>

#include "cli/describe/describe.hpp"
#include "cli/terminal.hpp"

int main(int count, char** words) {
    using namespace whowins::cli;
    if (count != 2) return 2;
    try {
        const std::string path = words[1];
        write_file(path + ".1", write_man_page(all_commands()));
        write_file(path + ".bash", write_bash_completion(all_commands()));
        write_file(path + ".zsh", write_zsh_completion(all_commands()));
        return 0;
    } catch (const std::exception& failure) {
        std::fputs(failure.what(), stderr);
        return 1;
    }
}
