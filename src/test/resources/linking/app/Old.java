package app;

import core.Api;

/** Has nothing that Java 1.4 lacked, so that it runs under any version of class file. */
public class Old {
  public static void main(String[] arguments) {
    for (int i = 0; i < 2; i++) {
      System.out.println(Api.pass().go("x"));
    }
  }
}
