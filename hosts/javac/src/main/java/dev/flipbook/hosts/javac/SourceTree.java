package dev.flipbook.hosts.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** One source file as javac has it now. javac rewrites the tree in place. */
final class SourceTree {
  private final CompilationUnitTree file;
  private final List<ClassTree> nested = new ArrayList<>();
  private boolean hoisted;

  SourceTree(CompilationUnitTree file) {
    this.file = file;
  }

  /** Remembers the classes within a top-level one, which lowering is about to cut out of it. */
  void noteClassesInside(Name topLevel) {
    TreeScanner<@Nullable Void, @Nullable Void> scanner =
        new TreeScanner<>() {
          @Override
          public @Nullable Void visitClass(ClassTree inner, @Nullable Void unused) {
            nested.add(inner);
            return super.visitClass(inner, null);
          }
        };
    for (Tree tree : file.getTypeDecls()) {
      if (tree instanceof ClassTree type && type.getSimpleName().equals(topLevel)) {
        scanner.scan(type.getMembers(), null);
      }
    }
  }

  /** Says that lowering is done, so that the nested classes now stand by themselves. */
  SourceTree withHoistedClasses() {
    hoisted = true;
    return this;
  }

  CompilationUnitTree file() {
    return file;
  }

  /**
   * Returns the classes to print. Once a class is generated javac drops its members, and can no
   * longer print it.
   */
  List<Tree> types() {
    List<Tree> types = new ArrayList<>(file.getTypeDecls());
    types.addAll(hoisted ? nested : List.of());
    types.removeIf(tree -> !(tree instanceof ClassTree type && type.getMembers() != null));
    return types;
  }

  String print() {
    return Temporaries.renumber(raw());
  }

  /** Returns the text with javac's own names for its temporaries. */
  String raw() {
    StringBuilder text = new StringBuilder();
    if (file.getPackage() != null) {
      text.append(file.getPackage()).append('\n');
    }
    file.getImports().forEach(text::append);
    if (file.getModule() != null) {
      text.append(file.getModule()).append('\n');
    }
    types().forEach(type -> text.append(type).append('\n'));
    return text.toString().replace(System.lineSeparator(), "\n");
  }
}
