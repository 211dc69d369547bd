module Main where

import Prelude

import Effect (Effect)
import NoSuchPackage (help)

main :: Effect Unit
main = help
