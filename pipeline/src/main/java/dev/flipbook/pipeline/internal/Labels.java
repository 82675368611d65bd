package dev.flipbook.pipeline.internal;

/** How steps and users' names are spelt in reports. */
public final class Labels {
  private Labels() {}

  /** Returns a step's number and name, as in {@code 007_dce}; with no number, the name. */
  public static String step(long number, String pass) {
    return number < 0 ? pass : (number < 10 ? "00" : number < 100 ? "0" : "") + number + "_" + pass;
  }

  /** Keeps a user's text on its own line of a report, and out of the terminal's control. */
  public static String oneLine(String text) {
    char[] line = text.toCharArray();
    for (int i = 0; i < line.length; i++) {
      line[i] = Character.isISOControl(line[i]) ? ' ' : line[i];
    }
    return new String(line);
  }
}
