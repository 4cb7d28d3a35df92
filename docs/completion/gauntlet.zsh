#compdef gauntlet
# Completion for zsh. Commands and options come from the program's own help.

local command=${${words[2,CURRENT-1]:#-*}[1]}
local -a choices
if [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($words[1] $command --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\) [A-Za-z/]*  */\2:/p')"})
    _describe option choices
elif [[ -z $command ]]; then
    choices=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z][a-z]*\) .*  /\1:/p')"})
    _describe command choices
elif [[ $words[CURRENT-1] == $command && -d cases && $($words[1] $command --help 2>/dev/null | head -n 1) == *PROBLEM* ]]; then
    choices=(cases/*(N-/:t))
    compadd -a choices
else
    _files
fi
