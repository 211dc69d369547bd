module Main where

import Prelude

import Effect (Effect)
import Node.ChildProcess (execSync)

main :: Effect Unit
main = void (execSync "git status")
