package com.acme;

import java.util.*;

/** A compiler whose passes change the type of the IR, share a supertype, or say only what they did. */
public class Mixed {
  interface Stage<A, B> {
    B run(A ir);
  }

  interface Task {
    boolean go(List<String> words);
  }

  static class Fold implements Task {
    public boolean go(List<String> words) {
      return words.remove("b");
    }
  }

  static class Emit implements Task {
    public boolean go(List<String> words) {
      return words.add("end");
    }
  }

  static class Shorten {
    String run(String ir) {
      return run(ir, 2);
    }

    String run(String ir, int length) {
      return ir.length() > length ? run(ir.substring(1), length) : ir;
    }
  }

  static class Tree {
    int size;

    public String toString() {
      return "ROOT";
    }
  }

  static class Grow {
    void process(Tree tree) {
      tree.size++;
    }
  }

  public static void main(String[] arguments) {
    Stage<String, List<String>> parse = text -> new ArrayList<>(List.of(text.split(" ")));
    List<String> words = parse.run("a b");
    for (Task task : List.of(new Fold(), new Emit())) {
      task.go(words);
    }
    System.out.println(words);
    new Shorten().run("abc");
    List.of(new Tree(), new Tree()).forEach(new Grow()::process);
  }
}
