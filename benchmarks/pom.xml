<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.flipbook</groupId>
    <artifactId>flipbook-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>flipbook-benchmarks</artifactId>
  <description>Runs forked JMH on each step of a pipeline, with the input that the step really gets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.flipbook</groupId>
      <artifactId>flipbook-text</artifactId>
    </dependency>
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
      <artifactId>jackson-databind</artifactId>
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
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- What JmhModule does at run time. -->
                <arg>--add-reads=dev.flipbook.benchmarks=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>--add-reads=dev.flipbook.benchmarks=ALL-UNNAMED</additionalOptions>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <!-- No test asserts a time, so another JMH on the machine need not fail the build. -->
            <jmh.ignoreLock>true</jmh.ignoreLock>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
