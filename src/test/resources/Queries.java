package com.acme;

import java.util.*;

/** A planner with runs, groups, a wrapper around each rule, and stages that share no method. */
public class Queries {
  static final String SEPARATOR = "+";

  interface Rule {
    List<String> apply(List<String> plan);
  }

  record Named(String name, Rule rule) implements Rule {
    public List<String> apply(List<String> plan) {
      return rule.apply(plan);
    }
  }

  record Timed(Named inner) implements Rule {
    public List<String> apply(List<String> plan) {
      return inner.apply(plan);
    }
  }

  static class Planner {
    void plan(String query) {
      List<String> plan = new ArrayList<>(List.of(query.split(" ")));
      optimize(plan);
      emitHead(plan);
      emitTail(plan);
      System.out.println(plan);
    }

    void optimize(List<String> plan) {
      Rule sort = new Timed(new Named("sort", Queries::sorted));
      sort.apply(plan);
    }

    void emitHead(List<String> plan) {
      plan.add(0, "begin");
    }

    void emitTail(List<String> plan) {
      plan.add("end");
    }
  }

  static List<String> sorted(List<String> plan) {
    Collections.sort(plan);
    return plan;
  }

  public static void main(String[] arguments) {
    new Planner().plan("b a");
    new Planner().plan("d c");
  }
}
