module Main where

import Prelude

import Effect (Effect)
import Effect.Exception (throw)
import Gg.Files as Files
import Gg.Shell as Shell
import Gg.Views as Views

main :: Effect Unit
main = do
  Files.editFile "stats.py" "    return ordered[middle]\n"
    """    if len(ordered) % 2:
        return ordered[middle]
    return mean(ordered[middle - 1 : middle + 1])
"""
    {}
  tests <- Shell.run "python3 -m unittest" {}
  unless (tests.exitCode == 0) (throw tests.stderr)
  Views.openText "tests" tests.stderr
