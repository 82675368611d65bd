package dev.flipbook.hosts.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Labels;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Turns Flipbook's errors into javac's. An exception from a plugin would be shown as a crash of the
 * compiler. javac's one public way to report needs a tree, so an error waits for the first.
 */
final class ErrorReporter implements TaskListener {
  private final JavacTask task;
  private final List<String> waiting = new ArrayList<>();
  private @Nullable Tree anyTree;

  ErrorReporter(JavacTask task) {
    this.task = task;
  }

  void report(FlipbookException error) {
    waiting.add(Labels.visible("Flipbook: " + error.getMessage()));
    flush();
  }

  @Override
  public void finished(TaskEvent event) {
    if (anyTree == null) {
      anyTree = event.getCompilationUnit();
      flush();
    }
    if (event.getKind() == TaskEvent.Kind.COMPILATION) {
      waiting.forEach(message -> System.err.println("error: " + message));
    }
  }

  private void flush() {
    if (anyTree == null) {
      return;
    }
    for (String message : waiting) {
      Trees.instance(task).printMessage(Diagnostic.Kind.ERROR, message, anyTree, noFile());
    }
    waiting.clear();
  }

  /** Returns a unit that has no source file, so that the error blames no line of the user's. */
  private static CompilationUnitTree noFile() {
    return (CompilationUnitTree)
        Proxy.newProxyInstance(
            ErrorReporter.class.getClassLoader(),
            new Class<?>[] {CompilationUnitTree.class},
            (proxy, method, arguments) -> null);
  }
}
