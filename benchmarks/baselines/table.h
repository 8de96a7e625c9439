// The hash table of the second opinions: from states to counts modulo 1000000007. An insertion
// waits a few turns while its slot is fetched from memory.
#include <cstdint>
#include <cstdio>
#include <utility>
#include <vector>

constexpr uint32_t MOD = 1000000007;

template <class State> class Table {
    static constexpr State EMPTY = ~State{0};
    static constexpr size_t DELAY = 16;
    struct __attribute__((packed)) Entry { State state; uint32_t ways; };
    std::vector<Entry> slots;
    Entry waiting[DELAY];
    size_t used = 0, turn = 0;

    size_t home(State state) const {
        uint64_t bits = uint64_t(state) + uint64_t(state >> 32 >> 32) * 0xC2B2AE3D27D4EB4F;
        bits *= 0x9E3779B97F4A7C15;
        return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93 >> 24 & (slots.size() - 1);
    }
    void insert(Entry entry) {
        size_t at = home(entry.state);
        while (slots[at].state != EMPTY && slots[at].state != entry.state) at = (at + 1) & (slots.size() - 1);
        used += slots[at].state == EMPTY;
        slots[at] = {entry.state, (slots[at].ways + entry.ways) % MOD};
        if (4 * used <= 3 * slots.size()) return;
        std::vector<Entry> old(2 * slots.size(), {EMPTY, 0});
        old.swap(slots);
        used = 0;
        for (Entry one : old)
            if (one.state != EMPTY) insert(one);
    }

  public:
    Table() : slots(16, {EMPTY, 0}) {}

    void add(State state, uint32_t ways) {
        Entry &oldest = waiting[turn % DELAY];
        if (turn++ >= DELAY) insert(oldest);
        oldest = {state, ways};
        __builtin_prefetch(&slots[home(state)]);
    }

    // Gives `each` every state and its count, and leaves the table empty.
    template <class Each> void drain(Each each) {
        for (size_t index = 0; index < DELAY && index < turn; index++) insert(waiting[index]);
        for (Entry &entry : slots) {
            if (entry.state != EMPTY) each(State{entry.state}, uint32_t{entry.ways});
            entry = {EMPTY, 0};
        }
        used = turn = 0;
    }
};

inline int next_number() {
    int number;
    return std::scanf("%d", &number) == 1 ? number : -1;
}
