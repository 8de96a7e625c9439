// Calls a bare `class Solution` as LeetCode does. The checker fills in the call.
#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;

// All of this stands before the solution, so that its macros and its statics come too late.
namespace gridcount_driver {
FILE* output = fdopen(dup(1), "w");
FILE* discarded = freopen("/dev/null", "w", stdout);

vector<string> lines = [] {
    vector<string> lines;
    for (string line; getline(cin, line);) lines.push_back(line);
    return lines;
}();

int number(int line) { return stoi(lines[line]); }

vector<string>& strings(int line) {
    static vector<string> rows;
    istringstream list(lines[line]);
    rows.clear();
    for (string row; getline(list, row, '"') && getline(list, row, '"');) rows.push_back(row);
    return rows;
}

template <class Solution>
void answer() {
    // On the heap, since its members may be large tables.
    Solution* solution = new Solution();
    fprintf(output, "%lld\n", static_cast<long long>(solution->CALL));
}
}  // namespace gridcount_driver

#define main main_of_the_solution
#include "solution.cpp"
#undef main

signed main() { gridcount_driver::answer<Solution>(); }
