<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ciconia</groupId>
    <artifactId>ciconia</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>devkit</artifactId>
  <description>The demo, the benchmark, and the browser that walks a login</description>

  <dependencies>
    <dependency>
      <groupId>org.ciconia</groupId>
      <artifactId>cli-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ciconia</groupId>
      <artifactId>saml-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../infra/apache</directory>
        <targetPath>org/ciconia/devkit/demo/apache</targetPath>
      </resource>
      <resource>
        <directory>../infra/keycloak</directory>
        <targetPath>org/ciconia/devkit/demo/keycloak</targetPath>
      </resource>
    </resources>
  </build>
</project>
