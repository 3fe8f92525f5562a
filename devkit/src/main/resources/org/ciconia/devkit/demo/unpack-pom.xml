<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.ciconia</groupId>
  <artifactId>unpack</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
</project>
