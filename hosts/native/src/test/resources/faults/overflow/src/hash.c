unsigned mix(unsigned h, unsigned c) { return (h ^ c) * 16777619u; }

/* Undefined: the sum overflows. */
int will_overflow(int x) {
  int sum = x + 100;
  return sum < x;
}
