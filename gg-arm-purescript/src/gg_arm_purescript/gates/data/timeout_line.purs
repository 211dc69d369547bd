module Main where

import Prelude

import Effect (Effect)
import Gg.Views as Views

spin :: Int -> Int
spin count = if count < 0 then count else spin (count * 1) -- FAULT

main :: Effect Unit
main = do
  Views.openText "before" "the fault"
  Views.openText "after" (show (spin 0)) -- CALLER
