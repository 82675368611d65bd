int twice(int x) { return x + x; }

/* Undefined: both pointers lead to the same bytes. */
int pun(int *i, float *f) {
  *i = 1;
  *f = 0.0f;
  return *i;
}
