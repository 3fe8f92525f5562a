@echo off
rem Runs the ciconia command. In a checkout it first builds what is missing or stale.
setlocal
set "home=%~dp0."
if defined JAVA_HOME set "PATH=%JAVA_HOME%\bin;%PATH%"
set "jar=%home%\lib\cli-app.jar"
if exist "%jar%" goto run
where /q javac
if errorlevel 1 (
  echo ciconia: no JDK found. Install JDK 17 or later, and put it on the PATH or in JAVA_HOME. 1>&2
  exit /b 1
)
java -XX:TieredStopAtLevel=1 "%home%\cli\src\launcher\Build.java" "%home%" %* || exit /b 1
set "jar=%home%\cli\target\cli-app.jar"
:run
java -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED "-Dciconia.home=%home%" -jar "%jar%" %*
