package dev.flipbook.dump.read.internal.format;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.SourceLocation;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A file of remarks alone: LLVM's optimization record in YAML, or a compiler's lines of text. */
public final class RemarkFile {
  private static final String DOCUMENT = "--- !";

  private RemarkFile() {}

  /** Returns the remarks of a file, in order. */
  public static List<PassRemark> read(Source file, Input input) {
    LineCursor line = new LineCursor(file);
    boolean more = line.advance();
    if (more && line.startsWith(DOCUMENT)) {
      return readRecord(line, file.origin());
    }
    StrayLines lines = new StrayLines(other -> false);
    for (; more; more = line.advance()) {
      if (line.last() != 0) {
        lines.read(line, file);
      }
    }
    lines.leftOver().ifPresent(notice -> input.notice(file.origin() + ": " + notice));
    return lines.takeRemarks();
  }

  /** Drops the remarks that the run has already, as it does if the compiler printed them too. */
  public static List<PassRemark> without(List<PassRemark> remarks, History run) {
    Function<Remark, List<Object>> key = remark -> List.of(remark.message(), remark.location());
    Multiset<List<Object>> known = HashMultiset.create();
    run.steps().forEach(step -> step.details().remarks().forEach(own -> known.add(key.apply(own))));
    run.remarks().forEach(said -> known.add(key.apply(said.remark())));
    return remarks.stream().filter(said -> !known.remove(key.apply(said.remark()))).toList();
  }

  /** A record can be larger than the heap, so its documents are parsed one by one. */
  private static List<PassRemark> readRecord(LineCursor line, String origin) {
    Yaml yaml = new Yaml(new LoaderOptions());
    List<PassRemark> remarks = new ArrayList<>();
    for (boolean more = true; more; ) {
      long start = line.number();
      StringBuilder document = new StringBuilder();
      do {
        document.append(line).append('\n');
        more = line.advance();
      } while (more && !line.startsWith(DOCUMENT));
      try {
        remarks.add(remarkOf(yaml.compose(new StringReader(document.toString()))));
      } catch (YAMLException e) {
        String cause =
            e instanceof MarkedYAMLException marked ? marked.getProblem() : e.getMessage();
        throw InputException.at(origin, "", (int) start, 1, "this remark is damaged: " + cause);
      }
    }
    return remarks;
  }

  /** The message is the values of the arguments, in a row. */
  private static PassRemark remarkOf(Node document) {
    StringBuilder message = new StringBuilder();
    if (member(document, "Args") instanceof SequenceNode arguments) {
      for (Node argument : arguments.getValue()) {
        members(argument).stream()
            .filter(part -> !textOf(part.getKeyNode()).equals("DebugLoc"))
            .forEach(part -> message.append(textOf(part.getValueNode())));
      }
    }
    Node place = member(document, "DebugLoc");
    SourceLocation location =
        SourceLocation.parse(
                textOf(member(place, "File"))
                    + ":"
                    + textOf(member(place, "Line"))
                    + ":"
                    + textOf(member(place, "Column")))
            .filter(known -> known.line() > 0)
            .orElse(null);
    String text =
        message.length() == 0 ? textOf(member(document, "Name")) : message.toString().strip();
    return new PassRemark(
        textOf(member(document, "Pass")),
        document.getTag().getValue().equals("!Passed"),
        true,
        Remark.of(textOf(member(document, "Function")), text).at(location));
  }

  private static List<NodeTuple> members(@Nullable Node node) {
    return node instanceof MappingNode mapping ? mapping.getValue() : List.of();
  }

  private static @Nullable Node member(@Nullable Node node, String key) {
    return members(node).stream()
        .filter(member -> textOf(member.getKeyNode()).equals(key))
        .map(NodeTuple::getValueNode)
        .findFirst()
        .orElse(null);
  }

  private static String textOf(@Nullable Node node) {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }
}
