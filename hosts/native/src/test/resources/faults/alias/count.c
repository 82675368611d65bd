int ones(unsigned x) {
  int count = 0;
  for (; x; x >>= 1) count += x & 1;
  return count;
}
