<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ciconia</groupId>
    <artifactId>ciconia</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>loadtest</artifactId>
  <description>Gatling simulations, knee analysis and report</description>

  <properties>
    <!-- The simulated queues compute for long enough to gain from the optimising compiler. -->
    <test.jvm>-XX:+UseSerialGC -Xms256m</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ciconia</groupId>
      <artifactId>devkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.gatling</groupId>
      <artifactId>gatling-app</artifactId>
      <version>${gatling.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>gg.jte</groupId>
      <artifactId>jte-runtime</artifactId>
      <version>${jte.version}</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.cyclonedx</groupId>
        <artifactId>cyclonedx-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <configuration>
          <mainClass>io.gatling.app.Gatling</mainClass>
        </configuration>
      </plugin>
      <plugin>
        <groupId>io.gatling</groupId>
        <artifactId>gatling-maven-plugin</artifactId>
        <configuration>
          <skip>false</skip>
          <simulationClass>org.ciconia.loadtest.KneeSimulation</simulationClass>
          <noReports>true</noReports>
          <jvmArgs>
            <jvmArg>-Dciconia.home=${maven.multiModuleProjectDirectory}</jvmArg>
            <jvmArg>-Dciconia.cwd=${session.executionRootDirectory}</jvmArg>
            <jvmArg>-Dciconia.work=${project.build.directory}</jvmArg>
            <jvmArg>--enable-native-access=ALL-UNNAMED</jvmArg>
            <jvmArg>-XX:+UseSerialGC</jvmArg>
            <jvmArg>-Xmx1G</jvmArg>
            <!-- KneeSimulation says why. -->
            <jvmArg>-Dhttps.proxyHost=none</jvmArg>
            <jvmArg>-Dhttps.proxyPort=65536</jvmArg>
            <jvmArg>-Dciconia.maven=${maven.home}</jvmArg>
          </jvmArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
