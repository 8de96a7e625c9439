// A second opinion that shares nothing with gridcount: counts, modulo 1000000007, the ways to give
// bits to variables under local constraints. A state has the bits that a later constraint reads.
// Usage: constraints table|array    An array is quicker where most strings of bits are states.
// Input: the number of variables, then for each constraint its size k, its k variables, and 2^k
// verdicts, in which the first variable is the lowest bit of the index.
#include <algorithm>
#include <string>

#include "table.h"

struct Constraint {
    std::vector<int> variables;
    std::vector<char> verdicts;
    // What each quarter of a state gives to the index of its verdict.
    std::vector<uint8_t> quarters;

    void place(const std::vector<int> &slot) {
        quarters.resize(4 << 16);
        for (size_t read = 0; read < variables.size(); read++)
            for (int bits = 0, at = slot[variables[read]]; bits < 1 << 16; bits++)
                quarters[at / 16 << 16 | bits] |= (bits >> at % 16 & 1) << read;
    }
    bool allows(uint64_t bits) const {
        auto part = [&](int quarter) { return quarters[quarter << 16 | uint16_t(bits >> 16 * quarter)]; };
        return verdicts[part(0) | part(1) | part(2) | part(3)];
    }
};

class Array {
    std::vector<uint32_t> counts;

  public:
    void add(uint64_t state, uint32_t ways) {
        if (state >= counts.size()) counts.resize(state + state / 8 + 1);
        uint32_t sum = counts[state] + ways;
        counts[state] = std::min(sum, sum - MOD);
    }
    template <class Each> void drain(Each each) {
        for (uint64_t state = 0; state < counts.size(); state++)
            if (counts[state]) each(state, std::exchange(counts[state], 0));
    }
};

template <class Counts> int count() {
    int variables = next_number();
    std::vector<std::vector<Constraint>> complete_at(variables);
    std::vector<int> last_read(variables, -1), slot(variables);
    for (int size; (size = next_number()) > 0;) {
        if (size > 8) return std::fputs("a constraint is too large\n", stderr), 2;
        Constraint one{std::vector<int>(size), std::vector<char>(size_t{1} << size), {}};
        for (int &variable : one.variables) variable = next_number();
        for (char &verdict : one.verdicts) verdict = next_number();
        int last = *std::max_element(one.variables.begin(), one.variables.end());
        for (int variable : one.variables) last_read[variable] = std::max(last_read[variable], last);
        complete_at[last].push_back(one);
    }
    Counts now, next;
    now.add(0, 1);
    uint64_t taken = 0;
    for (int variable = 0; variable < variables; variable++) {
        slot[variable] = __builtin_ctzll(~taken);
        if (slot[variable] == 63) return std::fputs("too wide\n", stderr), 2;
        uint64_t fresh = uint64_t{1} << slot[variable];
        taken |= fresh;
        for (int earlier = 0; earlier <= variable; earlier++)
            if (std::max(last_read[earlier], earlier) == variable) taken &= ~(uint64_t{1} << slot[earlier]);
        std::vector<Constraint> due = std::move(complete_at[variable]);
        for (Constraint &one : due) one.place(slot);
        auto keep = [&](uint64_t bits, uint32_t ways) {
            for (const Constraint &one : due)
                if (!one.allows(bits)) return;
            next.add(bits & taken, ways);
        };
        now.drain([&](uint64_t bits, uint32_t ways) { keep(bits, ways), keep(bits | fresh, ways); });
        std::swap(now, next);
    }
    uint32_t total = 0;
    now.drain([&](uint64_t, uint32_t ways) { total = ways; });
    return std::printf("%u\n", total), 0;
}

int main(int argc, char **argv) {
    if (argc != 2) return std::fputs("usage: constraints table|array\n", stderr), 2;
    return std::string(argv[1]) == "array" ? count<Array>() : count<Table<uint64_t>>();
}
