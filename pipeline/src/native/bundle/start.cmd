@echo off
rem Written by semipure. Runs the probes and tests of this project, and leaves results.log to bring back.
rem Usage: start.cmd [INSTALLATION], such as C:\Siemens\Automation\WinCC_OA\3.19. By default, that of the WCCOActrl in PATH.
setlocal

set "installation=%~f1"
if not defined installation for %%m in (WCCOActrl.exe) do if not "%%~$PATH:m"=="" set "installation=%%~dp$PATH:m.."
if not exist "%installation%\bin\WCCOActrl.exe" (
  echo WCCOActrl is not found. Give the folder of WinCC OA, as in: start.cmd C:\Siemens\Automation\WinCC_OA\3.19
  exit /b 2
)
for %%i in ("%installation%\.") do set "installation=%%~fi"
for %%i in ("%installation%") do set "version=%%~nxi"
cd /d "%~dp0" || exit /b 2

set "project=%CD%"
set "PVSS_II=%project%\config\config"
if not exist log mkdir log
> "%PVSS_II%" echo [general]
>> "%PVSS_II%" echo pvss_path = "%installation:\=/%"
>> "%PVSS_II%" echo proj_path = "%project:\=/%"
>> "%PVSS_II%" echo proj_version = "%version%"
>> "%PVSS_II%" echo langs = "en_US.utf8"

rem With -n the manager connects to no running system.
set ctrl="%installation%\bin\WCCOActrl.exe" -config "%PVSS_II%" -autoreg -n -log +stderr

> results.log echo @sp bundle 0 0  @bundle
echo checking the syntax
for %%s in (scripts\native\*.ctl) do %ctrl% -syntax "%%~fs" < nul >> results.log 2>&1
findstr /i /c:"syntax error" results.log
rem The first script asks whether each built-in exists.
for %%s in (scripts\native\*.ctl) do call :run %%~nxs
echo Bring back results.log, and run: semipure check --native --import results.log
exit /b 0

rem After a crash the script starts again, behind the probes or tests that it has begun.
:run
echo running %1
set skip=0
:again
%ctrl% "%project%\scripts\native\%1" %skip% < nul > log\last.txt 2>&1
type log\last.txt >> results.log
>> results.log echo.
findstr /c:"@sp done " log\last.txt > nul && exit /b
for /f %%n in ('find /c "@sp begin " ^< log\last.txt') do set begun=%%n
if %begun%==0 exit /b
set /a skip+=begun
goto again
