@ECHO OFF
REM Plays the number game with the retrobgi on PATH, and prints the textbook's banner for a cheat.
REM The banner's letters have exclamation marks, which delayed expansion would eat.
SETLOCAL DisableDelayedExpansion
CALL retrobgi adivina %*
SET CODE=%ERRORLEVEL%
REM "IF ERRORLEVEL 1" means 1 or more, so the higher codes go first.
IF ERRORLEVEL 2 GOTO SALIR
IF ERRORLEVEL 1 GOTO MENSAJE
GOTO SALIR

:MENSAJE
CLS
REM This file is saved in UTF-8. The console's own code page is put back afterwards.
FOR /F "tokens=2 delims=:." %%P IN ('CHCP') DO SET PAGE=%%P
CHCP 65001 >NUL
ECHO ╔════════════════════════════════════════════════════════╗
ECHO ║ *****   ***    ***   *   *   ***    ***    ***    ***  ║
ECHO ║   !    !   !  !   !  !! !!  !   !  !   !  !      !   ! ║
ECHO ║   !    !***   !***!  ! * !  !***   !   !  ****   !   ! ║
ECHO ║   !    !  *   !   !  !   !  !      !   !      !  !   ! ║
ECHO ║   !    !   *  !   !  !   !  !       ***    ***    ***  ║
ECHO ╚════════════════════════════════════════════════════════╝
IF DEFINED PAGE CHCP %PAGE% >NUL

:SALIR
EXIT /B %CODE%
