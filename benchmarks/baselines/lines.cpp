// A second opinion that shares nothing with gridcount: counts the paths or cycles of any graph,
// modulo 1000000007, edge by edge. As in Knuth's SIMPATH, a state has the mate of each vertex.
// Usage: lines cycles | lines paths [FROM TO]    Input: the edges, as pairs of vertices.
#include <algorithm>
#include <map>
#include <string>

#include "table.h"

using State = unsigned __int128;

// Five bits a slot: no edge yet, two edges, one whose line has ended, or MATE plus the slot of the
// line's other end. The bits above them count the ends so far.
constexpr int UNUSED = 0, FULL = 1, LOOSE = 2, MATE = 3, SLOTS = 24;

int get(State state, int slot) { return int(state >> 5 * slot) & 31; }
void set(State &state, int slot, int mark) { state ^= State(get(state, slot) ^ mark) << 5 * slot; }

bool is_finished(State state) {
    for (int slot = 0; slot < SLOTS; slot++)
        if (get(state, slot) > FULL) return false;
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 4) return std::fputs("usage: lines cycles|paths [FROM TO]\n", stderr), 2;
    bool cycles = std::string(argv[1]) == "cycles";
    std::vector<std::pair<int, int>> edges;
    std::map<int, size_t> last_edge;
    for (int one; (one = next_number()) >= 0;) {
        edges.push_back({one, next_number()});
        last_edge[one] = last_edge[edges.back().second] = edges.size() - 1;
    }
    auto is_named = [&](int vertex) { return argc == 4 && (vertex == std::stoi(argv[2]) || vertex == std::stoi(argv[3])); };
    Table<State> now, next;
    now.add(0, 1);
    std::vector<int> holder(SLOTS, -1);
    uint64_t total = 0;
    for (size_t index = 0; index < edges.size(); index++) {
        struct Side { int slot; bool leaves, may_end, must_end; } sides[2];
        for (int side : {0, 1}) {
            int vertex = side ? edges[index].second : edges[index].first;
            auto place = std::find(holder.begin(), holder.end(), vertex);
            if (place == holder.end()) place = std::find(holder.begin(), holder.end(), -1);
            if (place == holder.end()) return std::fputs("too wide\n", stderr), 2;
            *place = vertex;
            bool named = is_named(vertex);
            sides[side] = {int(place - holder.begin()), last_edge[vertex] == index, !cycles && (argc == 2 || named), named};
        }
        // A vertex that leaves with one edge is an end of the path.
        auto keep = [&](State state, uint32_t ways) {
            for (Side side : sides) {
                if (!side.leaves) continue;
                int mark = get(state, side.slot), ends = get(state, SLOTS);
                set(state, side.slot, UNUSED);
                if (mark <= FULL ? side.must_end : !side.may_end || ends == 2) return;
                if (mark == LOOSE) return void(total += is_finished(state) ? ways : 0);
                if (mark >= MATE) set(state, mark - MATE, LOOSE), set(state, SLOTS, ends + 1);
            }
            next.add(state, ways);
        };
        now.drain([&](State state, uint32_t ways) {
            keep(state, ways);
            int one = sides[0].slot, other = sides[1].slot;
            int far = get(state, one), other_far = get(state, other);
            if (far == FULL || other_far == FULL) return;
            set(state, one, FULL), set(state, other, FULL);
            if (far == MATE + other) return void(total += cycles && is_finished(state) ? ways : 0);
            if (far == LOOSE && other_far == LOOSE) return void(total += is_finished(state) ? ways : 0);
            if (far == UNUSED) far = MATE + one;
            if (other_far == UNUSED) other_far = MATE + other;
            if (far >= MATE) set(state, far - MATE, other_far);
            if (other_far >= MATE) set(state, other_far - MATE, far);
            keep(state, ways);
        });
        total %= MOD;
        for (Side side : sides)
            if (side.leaves) holder[side.slot] = -1;
        std::swap(now, next);
    }
    std::printf("%u\n", uint32_t(total));
}
