<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>flipbook-suite</artifactId>
  <description>Measures Flipbook beside LLVM and MLIR. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <no.api>true</no.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-benchmarks</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-dump</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-trace</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-passes</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-frontend</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
