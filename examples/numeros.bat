@ECHO OFF
REM Plays the number game with the retrobgi on PATH, and prints the textbook's banner for a cheat.
REM The banner's letters have exclamation marks, which delayed expansion would eat.
SETLOCAL DisableDelayedExpansion
retrobgi adivina %*
REM "IF ERRORLEVEL 1" means 1 or more, so the higher codes go first.
IF ERRORLEVEL 2 GOTO SALIR
IF ERRORLEVEL 1 GOTO MENSAJE
:SALIR
EXIT /B %ERRORLEVEL%

:MENSAJE
REM This file is saved in code page 437. The console's own code page is put back afterwards.
FOR /F "tokens=2 delims=:." %%P IN ('CHCP') DO SET PAGE=%%P
CHCP 437 >NUL
ECHO ษออออออออออออออออออออออออออออออออออออออออออออออออออออออออป
ECHO บ *****   ***    ***   *   *   ***    ***    ***    ***  บ
ECHO บ   !    !   !  !   !  !! !!  !   !  !   !  !      !   ! บ
ECHO บ   !    !***   !***!  ! * !  !***   !   !  ****   !   ! บ
ECHO บ   !    !  *   !   !  !   !  !      !   !      !  !   ! บ
ECHO บ   !    !   *  !   !  !   !  !       ***    ***    ***  บ
ECHO ศออออออออออออออออออออออออออออออออออออออออออออออออออออออออผ
IF DEFINED PAGE CHCP %PAGE% >NUL
EXIT /B 1
