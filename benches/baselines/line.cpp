// The usual solution to the line's text format: sort the arrivals, then serve from a heap of small keys.
#include <algorithm>
#include <functional>
#include <iostream>
#include <queue>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    int count, closes, service;
    std::vector<int> arrivals;  // minute * 2, plus 1 unless a senior
    while (std::cin >> count >> closes >> service) {
        arrivals.resize(count);
        for (int& arrival : arrivals) {
            int minute;
            char letter;
            std::cin >> minute >> letter;
            arrival = minute * 2 + (letter != 'R');
        }
        std::sort(arrivals.begin(), arrivals.end());

        std::priority_queue<int, std::vector<int>, std::greater<int>> waiting;  // class, then minute
        int now = 0, arrived = 0, served = 0;
        for (; served < count; served++) {
            if (waiting.empty()) now = std::max(now, arrivals[arrived] / 2);
            if (now + service > closes) break;
            for (; arrived < count && arrivals[arrived] / 2 <= now; arrived++) {
                waiting.push(arrivals[arrived] % 2 << 16 | arrivals[arrived] / 2);
            }
            waiting.pop();
            now += service;
            std::cout << now << '\n';
        }
        for (; served < count; served++) std::cout << "Mil disculpas, regrese mañana\n";
    }
}
