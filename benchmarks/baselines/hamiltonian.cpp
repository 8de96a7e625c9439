// A second opinion that shares nothing with gridcount: counts, modulo 1000000007, the Hamiltonian
// paths of a square that start in its first cell. A plug has two bits: no line, an opening or a
// closing bracket, or a line whose other end is an end of the path.
// Usage: hamiltonian SIDE [LAST]    LAST is the other end, numbered row by row from 0.
#include <string>

#include "table.h"

constexpr uint64_t OPEN = 1, CLOSE = 2, LOOSE = 3;

// Gives `mark` to the partner of the bracket at `at`.
uint64_t mark_partner(uint64_t plugs, int at, uint64_t mark) {
    uint64_t bracket = plugs >> 2 * at & 3;
    for (int depth = 1; depth;) {
        at += bracket == OPEN ? 1 : -1;
        uint64_t plug = plugs >> 2 * at & 3;
        depth += (plug == bracket) - (plug == 3 - bracket);
    }
    return (plugs & ~(uint64_t{3} << 2 * at)) | mark << 2 * at;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) return std::fputs("usage: hamiltonian SIDE [LAST]\n", stderr), 2;
    int side = std::stoi(argv[1]), named_end = argc == 3 ? std::stoi(argv[2]) : -1;
    Table<uint64_t> now, next;
    now.add(LOOSE, 1);
    uint64_t total = 0;
    for (int cell = 0; cell < side * side; cell++) {
        int at = cell % side, shift = 2 * at;
        bool down = cell / side + 1 < side, right = at + 1 < side, must_end = cell == named_end;
        now.drain([&](uint64_t plugs, uint32_t ways) {
            uint64_t left = plugs >> shift & 3, up = plugs >> (shift + 2) & 3;
            int ends = __builtin_popcountll(plugs & plugs >> 1 & 0x5555555555555555);
            bool may_end = must_end || (named_end < 0 && ends == 1);
            auto keep = [&](uint64_t state, uint64_t below = 0, uint64_t beside = 0) {
                if ((below && !down) || (beside && !right)) return;
                state = (state & ~(uint64_t{15} << shift)) | (below | beside << 2) << shift;
                next.add(right ? state : state << 2, ways);
            };
            // A loose line or an end of the path meets `plug`.
            auto loosen = [&](uint64_t plug, int place) {
                if (plug != LOOSE) keep(mark_partner(plugs, place, LOOSE));
                else if (!down && !right) total += ways;
            };
            if (!left && !up) {
                if (!must_end) keep(plugs, OPEN, CLOSE);
                if (may_end) keep(plugs, LOOSE, 0), keep(plugs, 0, LOOSE);
            } else if (!left || !up) {
                if (!must_end) keep(plugs, left | up, 0), keep(plugs, 0, left | up);
                if (may_end) loosen(left | up, left ? at : at + 1);
            } else if (must_end) {
                return;
            } else if (left == LOOSE || up == LOOSE) {
                left == LOOSE ? loosen(up, at + 1) : loosen(left, at);
            } else if (left == up) {
                keep(mark_partner(plugs, left == OPEN ? at + 1 : at, left));
            } else if (left == CLOSE) {
                keep(plugs);
            }
        });
        std::swap(now, next);
    }
    std::printf("%u\n", uint32_t(total % MOD));
}
