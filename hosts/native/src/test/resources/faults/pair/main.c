int left(int *i, float *f), right(int *i, float *f);
int main(void) {
  int x, y;
  return left(&x, (float *)&x) && right(&y, (float *)&y);
}
