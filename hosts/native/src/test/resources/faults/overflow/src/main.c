#include <limits.h>
#include <stdio.h>
unsigned mix(unsigned h, unsigned c);
int will_overflow(int x);
int total(const int *items, int count);
int main(void) {
  int items[] = {20, 22};
  printf("%d %u %d\n", total(items, 2), mix(0, 1), will_overflow(INT_MAX - 5));
}
