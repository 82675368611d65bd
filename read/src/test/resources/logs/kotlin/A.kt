fun f(a: Int) = a + 2 * 3
