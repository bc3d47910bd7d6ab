// N plates hold three pieces each. A plate is picked at random, and a piece eaten if it has one.
// Prints the expected number of picks until all is eaten.
// usage: plates N
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    const int n = argc == 2 ? std::atoi(argv[1]) : 0;
    if (n < 1) return std::fputs("usage: plates N\n", stderr), 2;
    // [plates with two][plates with one], for this number of plates with three and for one fewer.
    std::vector<std::vector<double>> now(n + 2, std::vector<double>(n + 2)), fewer = now;
    for (int three = 0; three <= n; three++) {
        for (int two = 0; two + three <= n; two++)
            for (int one = 0; one + two + three <= n; one++) {
                if (one + two + three == 0) continue;
                double sum = n + three * fewer[two + 1][one];
                if (two) sum += two * now[two - 1][one + 1];
                if (one) sum += one * now[two][one - 1];
                now[two][one] = sum / (one + two + three);
            }
        now.swap(fewer);
    }
    std::printf("value %.12f\n", fewer[0][0]);
}
