@echo off
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseParallelGC %FLIPBOOK_JAVA_OPTS% -jar "%~dp0..\lib\flipbook.jar" %*
exit /b %ERRORLEVEL%
