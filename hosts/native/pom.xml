<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>flipbook-native</artifactId>
  <description>Watches and bisects clang, GCC, rustc and the tools of LLVM and MLIR.</description>

  <properties>
    <no.api>true</no.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-pipeline</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-text</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-listing</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-instruments</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-read</artifactId>
    </dependency>
    <dependency>
      <groupId>com.grack</groupId>
      <artifactId>nanojson</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
