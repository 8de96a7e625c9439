// A second opinion that shares nothing with gridcount: counts the connected sets of cells of a
// square, modulo 1000000007. A state has three bits for each column: whether its last cell is in,
// and whether that cell's block goes on to the left and to the right. Blocks nest like brackets.
// Usage: regions SIDE    for a side up to 21.
#include <string>

#include "table.h"

constexpr uint64_t IN = 1, LEFT = 2, RIGHT = 4;

uint64_t at(int column, uint64_t mark) { return mark << 3 * column; }
uint64_t mark(uint64_t state, int column) { return column < 0 ? 0 : state >> 3 * column & 7; }

// The next column of the same block in a direction in which it goes on.
int neighbour(uint64_t state, int column, uint64_t onward) {
    for (int depth = 1;;) {
        column += onward == RIGHT ? 1 : -1;
        if (mark(state, column) & (onward ^ LEFT ^ RIGHT) && --depth == 0) return column;
        depth += (mark(state, column) & onward) != 0;
    }
}

int far_end(uint64_t state, int column, uint64_t onward) {
    while (mark(state, column) & onward) column = neighbour(state, column, onward);
    return column;
}

int main(int argc, char **argv) {
    if (argc != 2) return std::fputs("usage: regions SIDE\n", stderr), 2;
    int side = std::stoi(argv[1]);
    Table<uint64_t> now, next;
    now.add(0, 1);
    uint64_t total = 0;
    // One more row, all of it out, finishes every region.
    for (int cell = 0; cell < side * (side + 1); cell++) {
        int column = cell % side;
        now.drain([&](uint64_t state, uint32_t ways) {
            uint64_t up = mark(state, column), left = mark(state, column - 1);
            uint64_t without = state & ~at(column, 7), with = state | at(column, IN);
            if (up == (IN | RIGHT)) without ^= at(neighbour(state, column, RIGHT), LEFT);
            if (up == (IN | LEFT)) without ^= at(neighbour(state, column, LEFT), RIGHT);
            if (up != IN) next.add(without, ways);
            else if (without == 0) total += ways;

            if (left & RIGHT && !(up & LEFT)) with |= at(far_end(state, column, RIGHT), RIGHT);
            if (left && up & LEFT && !(left & RIGHT)) with |= at(far_end(state, column - 1, LEFT), LEFT);
            if (left) with |= at(column - 1, RIGHT) | at(column, LEFT);
            if (cell < side * side) next.add(with, ways);
        });
        total %= MOD;
        std::swap(now, next);
    }
    std::printf("%u\n", uint32_t(total));
}
