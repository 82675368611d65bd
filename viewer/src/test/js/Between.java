import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import java.nio.file.Path;

/**
 * Prints what {@code flipbook diff RUN A B} does for many pairs, since a JVM for each would be too
 * slow. It takes the run, and then each pair as {@code A,B,UNIT,exact} or {@code A,B,UNIT,}. It
 * prints a question mark where the command refuses, and after each diff the input of B.
 */
final class Between {
  public static void main(String[] arguments) {
    try (Run whole = Run.open(Path.of(arguments[0]))) {
      for (int i = 1; i < arguments.length; i++) {
        String[] pair = arguments[i].split(",", -1);
        Run some = pair[2].isEmpty() ? whole : whole.onlyUnits(pair[2]::equals);
        Run run = pair[3].isEmpty() ? some.ignoringRenames() : some;
        RunStep first = run.select(pair[0]).get(0);
        RunStep second = run.select(pair[1]).get(0);
        System.out.print(
            run.between(first, second).map(change -> change.unified("", "", false)).orElse("?"));
        System.out.print('\0');
        System.out.print(run.textBefore(second).orElse("?"));
        System.out.print('\0');
      }
    }
  }
}
