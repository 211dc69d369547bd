puts `git status`
