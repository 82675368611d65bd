package dev.flipbook.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.flipbook.testing.Checkout;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each module may use, and the rules of design that hold in all of them. */
class ArchitectureTest {
  /** Importing a module takes up to a second, and each is asked for by several tests. */
  private static final Map<String, JavaClasses> IMPORTED = new HashMap<>();

  /** Each module's folder, and the packages that it may use beside the JDK's and the pipeline's. */
  private static final Map<String, String> USES =
      new TreeMap<>(
          Map.ofEntries(
              entry("pipeline", ""),
              entry("text", "com.github.difflib org.apache.commons.io"),
              entry("instruments", "text listing"),
              entry("listing", "text"),
              entry("dump", "text instruments com.grack.nanojson"),
              entry("read", "text listing dump com.fasterxml.jackson com.google.common org.yaml"),
              entry("viewer", "text listing read com.google.common"),
              entry(
                  "trace",
                  "text com.sun.jna com.google.common org.apache.commons.csv de.siegmar.fastcsv"),
              entry("ir", ""),
              entry("frontend", "text ir com.github.javaparser com.google.common"),
              entry("passes", "ir trace com.google.common"),
              entry("targets", "text ir trace com.sun.jna com.google.common com.fasterxml.jackson"),
              entry("hosts/native", "text listing instruments read com.grack.nanojson"),
              entry("hosts/javac", "text com.sun.source"),
              entry("hosts/calcite", "org.apache.calcite"),
              entry("hosts/agent", "text org.objectweb.asm"),
              entry("hosts/soot", "soot"),
              entry("benchmarks", "text instruments org.openjdk.jmh com.fasterxml.jackson"),
              entry("driver", "text picocli"),
              entry(
                  "junit",
                  "text instruments dump read viewer driver org.junit.jupiter org.opentest4j"),
              entry(
                  "cli",
                  "text instruments dump read viewer trace ir frontend passes targets benchmarks driver hosts/native picocli com.google.common")));

  private static final int MOST_INTERNAL_IMPORTS = 20;

  static Set<String> modules() {
    return USES.keySet();
  }

  @Test
  void everyModuleIsCovered() {
    Matcher module =
        Pattern.compile("<module>(.*)</module>").matcher(TextFiles.read(Checkout.path("pom.xml")));
    assertThat(module.results().map(found -> found.group(1)))
        .filteredOn(folder -> !USES.containsKey(folder))
        .as("modules that users don't get")
        .containsExactlyInAnyOrder("bom", "testing", "benchmarks/suite", "src/test");
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyWhatItMay(String folder) {
    String allowed =
        "java javax jdk com.sun.management org.w3c org.xml org.jspecify pipeline "
            + folder
            + " "
            + USES.get(folder);
    JavaClasses classes = module(folder);
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(allowed.strip().split(" ", -1))
                .map(name -> (USES.containsKey(name) ? packageOf(name) : name) + "..")
                .toArray(String[]::new))
        .check(classes);
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..common..", "..helper..", "..impl..")
        .check(classes);
  }

  private static String packageOf(String folder) {
    return "dev.flipbook."
        + switch (folder) {
          case "read" -> "dump.read";
          case "hosts/native" -> "hosts.natives";
          default -> folder.replace('/', '.');
        };
  }

  /** A class and those nested in it count as one. */
  @ParameterizedTest
  @MethodSource("modules")
  void noFieldIsChangedFromOutsideItsClass(String folder) {
    assertThat(
            module(folder).stream()
                .flatMap(type -> type.getFieldAccessesFromSelf().stream())
                .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET)
                .filter(access -> !access.getOriginOwner().getName().contains("jmh_generated"))
                .filter(access -> access.getTargetOwner().getName().startsWith("dev.flipbook"))
                .filter(
                    access ->
                        !outermost(access.getOriginOwner())
                            .equals(outermost(access.getTargetOwner())))
                .map(JavaFieldAccess::getDescription))
        .isEmpty();
  }

  private static String outermost(JavaClass type) {
    return type.getName().split("\\$", 2)[0];
  }

  /** The pipeline's public types start its engine, which extends them, so they are left out. */
  @ParameterizedTest
  @MethodSource("modules")
  void packagesFormNoCycle(String folder) {
    slices()
        .matching(folder.equals("pipeline") ? "dev.flipbook.pipeline.(**)" : "dev.flipbook.(**)")
        .should()
        .beFreeOfCycles()
        .check(module(folder));
  }

  /** The module system makes each of them a qualified export, beside which its reason stands. */
  @Test
  void fewImportsReachIntoAnotherModule() throws IOException {
    List<String> imports = new ArrayList<>();
    for (String folder : modules()) {
      try (Stream<Path> files = Files.walk(Checkout.path(folder + "/src/main/java"))) {
        files
            .filter(Files::isRegularFile)
            .flatMap(file -> TextFiles.read(file).lines())
            .filter(line -> line.matches("import (static )?dev\\.flipbook\\..*\\.internal\\..*"))
            .filter(line -> !line.contains(packageOf(folder) + "."))
            // The reader shares the layout of a dump, and the viewer draws the readers' model.
            .filter(line -> !(folder.equals("read") && line.contains(packageOf("dump"))))
            .filter(line -> !(folder.equals("viewer") && line.contains(packageOf("read"))))
            // The command line lays out the comparison of two builds.
            .filter(line -> !(folder.equals("cli") && line.contains(".internal.build.")))
            .forEach(line -> imports.add(folder + ": " + line));
      }
    }
    assertThat(imports).hasSizeLessThanOrEqualTo(MOST_INTERNAL_IMPORTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipeline", "instruments", "dump", "read", "viewer", "trace"})
  void noForeignOrInternalTypeIsInAPublicSignature(String folder) {
    Set<String> used = new TreeSet<>();
    for (JavaClass type : module(folder)) {
      if (type.getModifiers().contains(JavaModifier.PUBLIC)
          && !type.getPackageName().contains(".internal")) {
        type.getMembers().stream()
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .filter(each -> !each.isPrimitive())
            .forEach(each -> used.add(each.getPackageName()));
      }
    }
    assertThat(used)
        .isNotEmpty()
        .allMatch(
            name -> name.matches("(java|dev\\.flipbook)\\..*") && !name.contains(".internal"));
  }

  /** Java infers a hidden superclass as the common type of two subclasses, and then refuses it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pipeline",
        "instruments",
        "dump",
        "read",
        "viewer",
        "trace",
        "ir",
        "passes",
        "targets",
        "benchmarks"
      })
  void noPublicTypeExtendsAHiddenOne(String folder) {
    assertThat(module(folder).stream().filter(ArchitectureTest::isVisible))
        .isNotEmpty()
        .allMatch(
            type -> type.getAllRawSuperclasses().stream().allMatch(ArchitectureTest::isVisible));
  }

  private static JavaClasses module(String folder) {
    return IMPORTED.computeIfAbsent(
        folder,
        unused ->
            new ClassFileImporter()
                .withImportOption(location -> !location.contains("module-info"))
                .importPath(Checkout.path(folder + "/target/classes")));
  }

  private static boolean isVisible(JavaClass type) {
    return !type.getName().startsWith("dev.flipbook")
        || (type.getModifiers().contains(JavaModifier.PUBLIC)
            && !type.getPackageName().contains(".internal")
            && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true));
  }
}
