require "socket"

TCPSocket.new("127.0.0.1", 9)
