case class Point(x: Int, y: Int)
object Sum {
  lazy val origin = Point(0, 0)
  def sum(n: Int, acc: Int): Int = if (n == 0) acc else sum(n - 1, acc + n)
  def norm(p: Any): Int = p match {
    case Point(x, y) => List(x, y).map(v => v * v).sum
    case _ => 0
  }
}
