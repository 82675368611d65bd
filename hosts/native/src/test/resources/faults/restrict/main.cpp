#include <cstdio>
#include <vector>
namespace row {
int first(const int *cells);
int exchange(int *to, int *from);
}  // namespace row
int main() {
  std::vector<int> cells{1, 2, 3};
  int was = row::first(cells.data());
  std::printf("%d %d\n", was, row::exchange(&cells[0], &cells[0]));
}
