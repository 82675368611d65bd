package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Runs the real compilers that {@code hosts/fetch} has downloaded, in a test's directory. */
record Hosts(Path directory) {
  static String classPath(String host) {
    String hosts = System.getenv("FLIPBOOK_HOSTS");
    Installed.require(
        hosts != null, "FLIPBOOK_HOSTS does not name what hosts/fetch has downloaded");
    return TextFiles.read(Path.of(hosts, host)).strip();
  }

  /** Returns the command that runs a program of the tests with a compiler, and no Flipbook. */
  List<String> program(String host, String main, String... arguments) {
    String source = Checkout.path("src/test/resources/" + main + ".java").toString();
    String[] javac = {
      "-proc:none", "-nowarn", "-cp", classPath(host), "-d", directory.toString(), source
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    List<String> command =
        Shell.java(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-cp",
            directory + File.pathSeparator + classPath(host),
            main);
    command.addAll(List.of(arguments));
    return command;
  }

  /** Returns the command of a small compile, whose files, if it writes any, go to {@code out}. */
  List<String> compile(String host, String out) {
    directory.resolve(out).toFile().mkdirs();
    String scala = "-usejavacp -d " + out + " Sum.scala";
    return switch (host) {
      case "scala3" -> main(host, "dotty.tools.dotc.Main " + scala, sum());
      case "scala2" -> main(host, "scala.tools.nsc.Main " + scala, sum());
      case "closure" ->
          main(
              host,
              "com.google.javascript.jscomp.CommandLineRunner -O ADVANCED --env CUSTOM --js a.js",
              "function twice(x) { return x * 2; }\nthrow twice(21);\n");
      case "groovy" ->
          main(
              host,
              "org.codehaus.groovy.tools.FileSystemCompiler -d " + out + " G.groovy",
              "println((1..3).collect { it * 2 }.sum())\n");
      case "kotlin", "kotlin-old" ->
          main(
              host,
              "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect -cp CLASSES -d "
                  + out
                  + " Sum.kt",
              "fun sum(n: Int): Int { var s = 0; for (i in 0..n) s += i; return s }\n");
      case "ecj" ->
          main(
              host,
              "org.eclipse.jdt.internal.compiler.batch.Main -17 -proc:none -d " + out + " J.java",
              "class J { int f(java.util.List<Integer> a) { int s = 0; for (int x : a) s += x; return s; } }\n");
      case "proguard" -> {
        program(host, "Acme");
        yield main(
            host,
            "proguard.ProGuard @acme.pro",
            "-injars com\n-outjars "
                + out
                + "/acme.jar\n-libraryjars <java.home>/jmods/java.base.jmod(!module-info.class)\n-keep class **Acme { *; }\n-dontwarn\n");
      }
      case "trino" ->
          program(
              host,
              "Tpch",
              "select max(n.name) from nation n join region r on n.regionkey = r.regionkey where r.name = 'ASIA'",
              "select name from region order by 1 limit 1");
      default -> program(host, "Sql", "select count(*) from range(9) where id > 2");
    };
  }

  private static String sum() {
    return TextFiles.read(Checkout.path("src/test/resources/Sum.scala"));
  }

  /** The last word names the file that gets the source. */
  private List<String> main(String host, String words, String source) {
    String file = words.substring(words.lastIndexOf(' ') + 1).replace("@", "");
    TextFiles.write(directory.resolve(file), source);
    List<String> command = Shell.java("-cp", classPath(host));
    for (String word : words.split(" ", -1)) {
      command.add(word.equals("CLASSES") ? classPath(host) : word);
    }
    return command;
  }

  Shell shell() {
    return Shell.in(directory).with("SPARK_LOCAL_IP", "127.0.0.1");
  }

  Shell.Result flipbook(String flags, List<String> command) {
    return shell()
        .flipbook(
            Stream.concat(Stream.of((flags + " --").split(" ", -1)), command.stream())
                .toArray(String[]::new));
  }
}
