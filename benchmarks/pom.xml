<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>flipbook-benchmarks</artifactId>
  <description>Runs forked JMH on each step of a pipeline, with the input that the step really gets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-pipeline</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-instruments</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-testing</artifactId>
      <scope>test</scope>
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
