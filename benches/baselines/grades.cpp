// The grades desk as a competent C++ programmer would write it, with no validation and whole marks.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <string>

// The sum of the next `count` marks, without the lowest if it is dropped.
static long read_sum(int count, bool drop_lowest) {
    int sum = 0, lowest = 100;
    for (int i = 0; i < count; i++) {
        int mark;
        std::cin >> mark;
        sum += mark;
        lowest = std::min(lowest, mark);
    }
    return drop_lowest ? sum - lowest : sum;
}

static void write_grade(long hundredths) {
    std::cout << ' ' << hundredths / 100 << '.' << std::setw(2) << hundredths % 100;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cout << std::setfill('0');

    int groups;
    std::cin >> groups;
    std::string id;
    for (int group = 0; group < groups; group++) {
        int number, students;
        std::cin >> number >> students;
        std::cout << (group > 0 ? "\n" : "") << "Grupo " << number << ":\n";
        while (students-- > 0) {
            std::cin >> id;
            const long labs = read_sum(10, true), quizzes = read_sum(10, true), exams = read_sum(3, false);
            double figure;
            std::cin >> figure;

            const long ninths = 30 * labs + 20 * quizzes + 150 * exams;
            const long correct = (2 * ninths + 9) / 18, reported = std::lround(figure * 100);
            if (correct != reported) {
                std::cout << id;
                write_grade(reported);
                write_grade(correct);
                std::cout << '\n';
            }
        }
    }
}
