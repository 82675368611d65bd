package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.reach.Programs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names in the source of some symbols of C++ and Rust, if {@code c++filt} is installed. */
final class Symbols {
  private final Map<String, String> names = new HashMap<>();

  Symbols(List<String> symbols) {
    List<String> mangled =
        symbols.stream().filter(name -> name.matches("_[ZR]\\S+")).distinct().toList();
    if (mangled.isEmpty()) {
      return;
    }
    List<String> plain =
        Programs.run(
                List.of("c++filt", "--no-params", "--no-verbose"),
                String.join("\n", mangled) + "\n")
            .out()
            .lines()
            .toList();
    for (int i = 0; plain.size() == mangled.size() && i < plain.size(); i++) {
      names.put(mangled.get(i), plain.get(i));
    }
  }

  /** A path in MIR has a hash after its crate. */
  String readable(String symbol) {
    return names.getOrDefault(symbol, symbol.replaceFirst("^(\\w+)\\[\\p{XDigit}+]::", "$1::"));
  }
}
