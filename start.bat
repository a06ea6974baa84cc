@echo off
rem Double-click on Windows: gets uv if need be, then Python and the libraries, starts the daemon and opens the desk.
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
where uv >nul 2>nul || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv run mafia-host run %*
if errorlevel 1 pause
