#include <limits.h>

int fee(int amount);
int fits(int balance);

int main(void) { return fee(500) == 5 && fits(0) && !fits(INT_MAX) ? 0 : 1; }
