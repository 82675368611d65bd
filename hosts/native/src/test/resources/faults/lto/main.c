#include <limits.h>
int add(int x);
volatile int big = INT_MAX - 5;
__attribute__((noinline)) int wraps(int x) { return add(x) < x; }
int main(void) { return !wraps(big); }
