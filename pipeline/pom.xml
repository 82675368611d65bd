<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>flipbook-pipeline</artifactId>
  <description>Passes, groups, the context and the instrument interface. Knows no IR.</description>
</project>
