package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Call;
import java.util.List;
import java.util.Optional;

/** The table of native compilers, or those of them that a user attached to. */
public record Compilers(List<Compiler> all) {
  /** Returns each of them afresh, since a compiler remembers what its programs support. */
  public static Compilers known() {
    return new Compilers(List.of(new Clang(), new Gcc(), new Rustc(), new LlvmTools(), new Mlir()));
  }

  public Compilers named(List<String> names) {
    return new Compilers(all.stream().filter(each -> names.contains(each.name())).toList());
  }

  public List<String> names() {
    return all.stream().map(Compiler::name).toList();
  }

  public List<String> programs() {
    return all.stream().flatMap(each -> each.programs().stream()).toList();
  }

  public Optional<Compiler> of(Call call) {
    return all.stream().filter(each -> call.isOf(each.programs())).findFirst();
  }
}
