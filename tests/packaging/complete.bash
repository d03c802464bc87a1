# complete.bash FILE PORCH LINE: prints what the completion in FILE offers at the end of the line.
# shellcheck shell=bash disable=SC1090,SC2034
source "$1"
mapfile -t -d ' ' COMP_WORDS < <(printf 'porch %s ' "$3")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_porch "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf ' %s ' "${COMPREPLY[*]}"
