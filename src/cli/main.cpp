#include "cli/program.hpp"

int main(int count, char** words) { return whowins::cli::run({words + 1, words + count}); }
