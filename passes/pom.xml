<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>flipbook-passes</artifactId>
  <description>Optimizations for the small IR, and the -O pipelines.</description>

  <dependencies>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-pipeline</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-trace</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-frontend</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
