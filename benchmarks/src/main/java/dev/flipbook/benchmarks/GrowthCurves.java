package dev.flipbook.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each pass's time against the size of its input, on logarithmic axes. */
final class GrowthCurves {
  private final Map<String, List<Point>> curves = new LinkedHashMap<>();

  private record Point(double x, double y) {}

  void add(String pass, int size, double nanos) {
    curves
        .computeIfAbsent(pass, unused -> new ArrayList<>())
        .add(new Point(Math.log(size), Math.log(nanos)));
  }

  /** Returns the slope of each least-squares line. One point makes no line. */
  Map<String, Double> exponents() {
    Map<String, Double> exponents = new LinkedHashMap<>();
    curves.forEach(
        (pass, points) -> {
          if (points.size() > 1) {
            exponents.put(pass, slope(points));
          }
        });
    return Collections.unmodifiableMap(exponents);
  }

  private static double slope(List<Point> points) {
    double mean = points.stream().mapToDouble(Point::x).average().orElseThrow();
    return points.stream().mapToDouble(point -> (point.x - mean) * point.y).sum()
        / points.stream().mapToDouble(point -> (point.x - mean) * (point.x - mean)).sum();
  }
}
