class Twice {
  static int twice(int x) {
    int two = 1 + 1;
    return x * two;
  }
}
