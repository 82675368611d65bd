#include <algorithm>
#include <map>
#include <string>
#include <vector>

// The most frequent words of a text, the most frequent first.
std::vector<std::string> frequent(const std::string &text, size_t count) {
  std::map<std::string, int> seen;
  for (size_t from = 0, to; from < text.size(); from = to + 1) {
    to = std::min(text.find(' ', from), text.size());
    if (to > from) seen[text.substr(from, to - from)]++;
  }
  std::vector<std::pair<int, std::string>> ranked;
  for (const auto &[word, times] : seen) ranked.emplace_back(-times, word);
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> best;
  for (size_t i = 0; i < std::min(count, ranked.size()); i++) best.push_back(ranked[i].second);
  return best;
}
