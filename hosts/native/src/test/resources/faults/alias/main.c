#include <stdio.h>
int twice(int x), ones(unsigned x), pun(int *i, float *f);
int main(void) {
  int x;
  printf("%d %d %d\n", twice(21), ones(7), pun(&x, (float *)&x));
}
