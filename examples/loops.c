static int square(int x) { return x * x; }

float sum(float *a, int n) {
  float s = 0;
  for (int i = 0; i < n; i++)
    s += a[i];
  return s;
}

void scale(float *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] *= square(n);
}
