int fee(int amount) { return amount / 100; }

/* The planted fault: a signed sum that overflows is undefined, so the optimizer drops the test. */
int fits(int balance) {
  int sum = balance + 1000;
  return sum > balance;
}
