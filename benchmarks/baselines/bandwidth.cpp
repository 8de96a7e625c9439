// Prints how many 64-bit words a second all cores can copy between two arrays far larger than
// the cache. The best of five passes counts.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <thread>
#include <vector>

int main() {
    const size_t words = size_t{1} << 26, cores = std::thread::hardware_concurrency();
    std::vector<uint64_t> source(words, 1), target(words);
    double best = 0;
    for (int pass = 0; pass < 5; pass++) {
        auto start = std::chrono::steady_clock::now();
        std::vector<std::thread> threads;
        for (size_t core = 0; core < cores; core++)
            threads.emplace_back([&, core] {
                for (size_t at = core * words / cores; at < (core + 1) * words / cores; at++)
                    target[at] = source[at] + pass;
            });
        for (std::thread &thread : threads) thread.join();
        std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        best = std::max(best, words / time.count());
    }
    std::printf("%.0f\n", best);
    return target[words - 1] != 5;
}
