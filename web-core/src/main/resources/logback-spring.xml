<configuration>
  <include resource="org/springframework/boot/logging/logback/base.xml"/>
  <!-- These quote what senders wrote, which may be personal. Our own line names the same failure. -->
  <logger name="org.apache.xml.security" level="OFF"/>
  <logger name="org.apache.tomcat.util.http" level="WARN"/>
  <logger name="org.apache.coyote" level="WARN"/>
  <logger name="org.springframework.web.servlet.PageNotFound" level="ERROR"/>
</configuration>
