// The seats desk as a competent C++ programmer would write it: a heap of small keys, and unsynced streams.
// It validates nothing and flushes only at the end.

#include <cstdint>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Key {
    std::int32_t tenths, credits, index;

    bool operator<(const Key& other) const {
        const auto mine = std::int64_t{tenths} * other.credits, theirs = std::int64_t{other.tenths} * credits;
        if (mine != theirs) return mine < theirs;
        if (credits != other.credits) return credits < other.credits;
        return index > other.index;
    }
};

// A number's digits, without its decimal point.
static std::int32_t digits(const std::string& text) {
    std::int32_t value = 0;
    for (const char c : text) {
        if (c != '.') value = value * 10 + (c - '0');
    }
    return value;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    std::priority_queue<Key> pending;
    std::vector<std::string> answers;
    std::string operation, document, course, reason, credits, sum;
    while (std::getline(std::cin, operation)) {
        if (operation == "sobrecupo") {
            for (auto* line : {&document, &course, &reason, &credits, &sum}) std::getline(std::cin, *line);
            pending.push({digits(sum), digits(credits), static_cast<std::int32_t>(answers.size())});
            answers.push_back(document + ',' + reason + ',' + course);
        } else if (pending.empty()) {
            std::cout << "Todos tienen cupo\n";
        } else {
            std::cout << answers[pending.top().index] << '\n';
            pending.pop();
        }
    }
}
