/* Undefined once it overflows, which only its caller can show. */
int add(int x) { return x + 100; }
