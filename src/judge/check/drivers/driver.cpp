// Calls a bare `class Solution` as LeetCode does. The checker fills in the call.
// With an argument, each line is an input of its own.
#include <bits/stdc++.h>
#include <sys/wait.h>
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

template <class Solution>
int answer_each_line() {
    // A copy of this process gives the solution fresh globals, at a small part of a start's cost.
    for (const string& line : vector<string>(lines)) {
        if (fork() == 0) {
            lines[0] = line;
            answer<Solution>();
            exit(0);
        }
        int status;
        if (wait(&status) < 0 || status != 0) return 1;
    }
    return 0;
}
}  // namespace gridcount_driver

#define main main_of_the_solution
#include "solution.cpp"
#undef main

signed main(signed gridcount_words, char**) {
    if (gridcount_words > 1) return gridcount_driver::answer_each_line<Solution>();
    gridcount_driver::answer<Solution>();
}
