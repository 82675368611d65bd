package com.acme;

import java.util.*;

/** A compiler whose IR has labels and jumps, and whose passes are mostly method references. */
public class Blocks {
  interface Pass {
    String run(String ir);
  }

  static class Renamer {
    String rename(String ir) {
      return ir.replace("done", "end");
    }
  }

  static String thread(String ir) {
    return ir.replace("if x hop", "if x done").replace("hop:\n  goto done\n", "");
  }

  public static void main(String[] arguments) {
    String ir = "top:\n  if x hop\nbody:\n  goto top\nhop:\n  goto done\ndone:\n  return\n";
    for (Pass pass : List.<Pass>of(Blocks::thread, new Renamer()::rename, String::strip, x -> x)) {
      ir = pass.run(ir);
    }
    System.out.println(ir);
  }
}
