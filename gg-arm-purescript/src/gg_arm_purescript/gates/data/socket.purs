module Main where

import Prelude

import Effect (Effect)
import Node.Net.Socket (createConnectionTCP)

main :: Effect Unit
main = void (createConnectionTCP { host: "127.0.0.1", port: 9 })
