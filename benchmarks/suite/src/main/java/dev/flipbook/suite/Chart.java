package dev.flipbook.suite;

import java.util.List;
import java.util.Locale;

/** Draws the ratios as bars on a logarithmic axis. */
final class Chart {
  private static final int LEFT = 370;
  private static final int DECADE = 120;
  private static final int ROW = 30;
  private static final int TOP = 44;

  private Chart() {}

  static String svg(List<Row> rows) {
    int bottom = TOP + ROW * rows.size();
    StringBuilder svg =
        new StringBuilder(
            format(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 840 %d' font-family='sans-serif' font-size='13'>\n",
                bottom + 30));
    svg.append("<rect width='100%' height='100%' fill='#fff'/>\n");
    svg.append(
        "<text x='12' y='24' font-weight='bold'>Times faster than the faster of LLVM and MLIR</text>\n");
    for (int power = 0; power <= 3; power++) {
      int x = LEFT + power * DECADE;
      svg.append(
          format(
              "<path d='M%d %dV%d' stroke='#ddd'/><text x='%d' y='%d' text-anchor='middle' fill='#666'>%,.0f×</text>\n",
              x, TOP - 4, bottom, x, bottom + 18, Math.pow(10, power)));
    }
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      int y = TOP + ROW * i;
      double end = x(row.ratio());

      svg.append(
          format(
              "<text x='%d' y='%d' text-anchor='end'>%s</text>",
              LEFT - 20, y + 15, row.work().title.replace("`", "")));
      svg.append(
          format(
              "<rect x='%.1f' y='%d' width='%.1f' height='20' fill='#3b76c0'/>",
              Math.min(LEFT, end), y, Math.abs(end - LEFT)));
      svg.append(
          format(
              "<text x='%.1f' y='%d'>%s</text>\n",
              Math.max(end, LEFT) + 8, y + 15, row.ratioText()));
    }
    return svg.append("</svg>\n").toString();
  }

  private static double x(double ratio) {
    return LEFT + DECADE * Math.log10(Math.min(ratio, Row.LARGEST_RATIO));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
