/** Heat in a square plate whose edges are held at fixed temperatures. */
public class Heat {
  /** One Jacobi update: the inner cell (row, column) becomes the mean of its neighbours. */
  public static void relax(int row, int column, double[] from, double[] to, int side) {
    int at = index(row + 1, column + 1, side);
    to[at] = 0.25 * (from[at - side] + from[at + side] + from[at - 1] + from[at + 1]);
  }

  /** Returns how far the last sweep moved any cell. */
  public static double change(double[] before, double[] after) {
    double most = 0;
    for (int i = 0; i < before.length; i++) {
      most = Math.max(most, Math.abs(after[i] - before[i]));
    }
    return most;
  }

  static int index(int row, int column, int side) {
    return row * side + column;
  }
}
