#!/bin/sh
# Plays the number game with the retrobgi on PATH, and prints the textbook's banner for a cheat.
retrobgi adivina "$@"
code=$?
if [ "$code" -eq 1 ]; then
    cat <<'BANNER'
╔════════════════════════════════════════════════════════╗
║ *****   ***    ***   *   *   ***    ***    ***    ***  ║
║   !    !   !  !   !  !! !!  !   !  !   !  !      !   ! ║
║   !    !***   !***!  ! * !  !***   !   !  ****   !   ! ║
║   !    !  *   !   !  !   !  !      !   !      !  !   ! ║
║   !    !   *  !   !  !   !  !       ***    ***    ***  ║
╚════════════════════════════════════════════════════════╝
BANNER
fi
exit "$code"
