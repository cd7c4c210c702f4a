<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shardbench</groupId>
    <artifactId>shardbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>shardbench-ci</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.shardbench</groupId>
      <artifactId>shardbench-workloads</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.shardbench</groupId>
      <artifactId>shardbench-reports</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <recompressZippedFiles>false</recompressZippedFiles>
        </configuration>
        <executions>
          <execution>
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>shardbench</finalName>
              <descriptors>
                <descriptor>src/main/assembly/folder.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>zip</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>shardbench-${project.version}</finalName>
              <descriptors>
                <descriptor>src/main/assembly/zip.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>bench</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${project.build.directory}/shardbench/bin/shardbench</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <commandlineArgs>run "${suites}" ${options}</commandlineArgs>
                  <environmentVariables>
                    <JAVA_HOME>${java.home}</JAVA_HOME>
                    <SHARDBENCH_MAVEN_SETTINGS>${session.request.userSettingsFile.path}</SHARDBENCH_MAVEN_SETTINGS>
                    <SHARDBENCH_MAVEN_REPOSITORY>${settings.localRepository}</SHARDBENCH_MAVEN_REPOSITORY>
                    <!-- The space makes Maven hand on text and not a boolean. -->
                    <SHARDBENCH_MAVEN_OFFLINE xml:space="preserve">${session.offline} </SHARDBENCH_MAVEN_OFFLINE>
                  </environmentVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
