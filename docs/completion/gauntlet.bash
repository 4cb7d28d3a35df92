# shellcheck shell=bash
# Completion for bash. Commands and options come from the program's own help.

_gauntlet() {
    local word=${COMP_WORDS[COMP_CWORD]} command='' workspace=. operands=0 choices='' i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        -C) workspace=${COMP_WORDS[++i]} ;;
        -j) ((++i)) ;;
        -*) ;;
        *) if [[ $command ]]; then ((++operands)); else command=${COMP_WORDS[i]}; fi ;;
        esac
    done
    if [[ $word == -* ]]; then
        choices=$("$1" ${command:+"$command"} --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == -C ]]; then
        return
    elif [[ ! $command ]]; then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif ((operands == 0)) && "$1" "$command" --help 2>/dev/null | head -n 1 | grep -q PROBLEM; then
        choices=$(command ls "$workspace/cases" 2>/dev/null)
    fi
    # Not compgen -W, which would run what a folder's name holds.
    COMPREPLY=()
    while IFS= read -r i; do
        [[ $i && $i == "$word"* ]] && COMPREPLY+=("$(printf %q "$i")")
    done <<<"$choices"
    return 0
}

complete -o default -F _gauntlet gauntlet
