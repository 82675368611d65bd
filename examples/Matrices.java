/** Square matrices in flat arrays: index arithmetic for licm, cse and strength-reduce. */
public class Matrices {
  static int at(int row, int column, int size) {
    return row * size + column;
  }

  static int sizeOf(double[] matrix) {
    return (int) Math.sqrt(matrix.length);
  }

  static double[] multiply(double[] a, double[] b) {
    int size = sizeOf(a);
    double[] product = new double[size * size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        for (int k = 0; k < size; k++) {
          product[at(row, column, size)] += a[at(row, k, size)] * b[at(k, column, size)];
        }
      }
    }
    return product;
  }

  /** Replaces a matrix with the mean of itself and its transpose. */
  static void symmetrize(double[] a) {
    for (int row = 0; row < sizeOf(a); row++) {
      for (int column = 0; column < row; column++) {
        double mean = (a[at(row, column, sizeOf(a))] + a[at(column, row, sizeOf(a))]) / 2;
        a[at(row, column, sizeOf(a))] = mean;
        a[at(column, row, sizeOf(a))] = mean;
      }
    }
  }
}
